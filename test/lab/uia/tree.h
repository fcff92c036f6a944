// A window's elements, as the test server finds them. What can change lives in the window's real controls.
#pragma once
#define CONST_VTABLE
#include <windows.h>
#include <uiautomation.h>

#define PATTERN(name) (1u << (UIA_##name##PatternId - UIA_InvokePatternId))

typedef struct Node {
  CONTROLTYPEID type;
  /** The window that it stands for, or that it is a part of. */
  HWND window;
  /** 0 for the window itself. An item of a list has its index plus 1. */
  int part;
  WCHAR name[80], automationId[24];
  RECT box;
  unsigned patterns;
  int rows;
  BOOL disabled, offscreen, password, checked, selected, expanded, modal;
  struct Node *parent, *first, *last, *next;
} Node;

BOOL isSwitchedOn(const char *name);
/** The tree of the top-level window that `window` is in. */
Node *buildTree(HWND window);
void freeTree(Node *root);
/** The node after `node` in depth-first order, within `root`. */
Node *following(Node *node, Node *root);
BOOL isKind(HWND window, const WCHAR *kind);
