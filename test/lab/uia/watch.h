// What a test steers and observes, through the folder that PANEWRIGHT_TEST_UIA names.
#pragma once
#include "tree.h"

/** Of this process. `allocations` are the live blocks of COM's allocator, which holds every BSTR and SAFEARRAY. */
extern struct Counts {
  LONG references, allocations, visits, treeRequests;
} counts;

extern DWORD transactionTimeout;

BOOL startWatching();
/** Stands for a call to the window's program, in which it visits so many elements. */
HRESULT reach(int visits);
void record(const WCHAR *what, Node *node, const WCHAR *text);
