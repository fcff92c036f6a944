#include "tree.h"
#include "desk.h"
#include <stdio.h>

constexpr int MANY = 10000;
constexpr int ROWS_IN_VIEW = 20;
constexpr int MADE_UP_PARTS = 1000;

BOOL isKind(HWND window, const WCHAR *kind) {
  WCHAR name[64] = L"";
  GetClassNameW(window, name, ARRAYSIZE(name));
  return !_wcsicmp(name, kind);
}

static Node *add(Node *parent, CONTROLTYPEID type, int part, const WCHAR *name) {
  Node *node = calloc(1, sizeof *node);
  *node = (Node){.type = type, .part = part, .parent = parent};
  lstrcpynW(node->name, name, ARRAYSIZE(node->name));
  if (!parent) return node;
  node->window = parent->window;
  node->box = parent->box;
  *(parent->last ? &parent->last->next : &parent->first) = node;
  return parent->last = node;
}

static void addItems(Node *list, BOOL ofCombo) {
  HWND window = list->window;
  int count = SendMessageW(window, ofCombo ? CB_GETCOUNT : LB_GETCOUNT, 0, 0);
  int chosen = SendMessageW(window, ofCombo ? CB_GETCURSEL : LB_GETCURSEL, 0, 0);
  for (int index = 0; index < count; index++) {
    Node *item = add(list, UIA_ListItemControlTypeId, index + 1, L"");
    SendMessageW(window, ofCombo ? CB_GETLBTEXT : LB_GETTEXT, index, (LPARAM)item->name);
    item->patterns = PATTERN(SelectionItem) | (ofCombo ? 0 : PATTERN(ScrollItem));
    item->selected = index == chosen;
    SetRectEmpty(&item->box);
    if (!ofCombo) SendMessageW(window, LB_GETITEMRECT, index, (LPARAM)&item->box);
    if (!ofCombo) MapWindowPoints(window, nullptr, (POINT *)&item->box, 2);
    item->offscreen = !PtInRect(&list->box, (POINT){item->box.left + 1, (item->box.top + item->box.bottom) / 2});
  }
}

/** It comes before the window's other controls. Only a list that tells its length has rows out of view. */
static void addLongList(Node *desk, BOOL tellsLength) {
  Node *list = add(desk, UIA_ListControlTypeId, MADE_UP_PARTS, L"Archive");
  GetWindowRect(GetDlgItem(desk->window, idOf(L"page")), &list->box);
  if (tellsLength) list->patterns = PATTERN(Grid), list->rows = MANY;
  for (int row = 1; row <= MANY; row++) {
    Node *item = add(list, UIA_ListItemControlTypeId, MADE_UP_PARTS + row, L"");
    _snwprintf(item->name, ARRAYSIZE(item->name), L"Archived order %d", row);
    item->offscreen = tellsLength && row > ROWS_IN_VIEW;
  }
}

/** As in Chromium, the first answer has no page, and what is in a background tab does not say that it is hidden. */
static void addTabs(Node *host) {
  static int timesAsked;
  if (!timesAsked++) return;
  add(add(host, UIA_DocumentControlTypeId, 1, L"Front tab"), UIA_HyperlinkControlTypeId, 2, L"Track the parcel");
  Node *behind = add(host, UIA_DocumentControlTypeId, 3, L"Background tab");
  behind->offscreen = TRUE;
  add(behind, UIA_TextControlTypeId, 4, L"Private letter");
}

static void become(Node *node, CONTROLTYPEID type, unsigned patterns) {
  node->type = type;
  node->patterns = patterns;
}

/** What no control of the desk has. */
static void addGallery(Node *desk) {
  int part = 2 * MANY;
  Node *gallery = add(desk, UIA_GroupControlTypeId, part++, L"Gallery");
  Node *bar = add(gallery, UIA_MenuBarControlTypeId, part++, L"");
  add(bar, UIA_MenuItemControlTypeId, part++, L"R&D\tCtrl+R");
  add(gallery, UIA_SliderControlTypeId, part++, L"Volume")->patterns = PATTERN(RangeValue);
  Node *radio = add(gallery, UIA_RadioButtonControlTypeId, part++, L"By post");
  radio->patterns = PATTERN(SelectionItem), radio->selected = TRUE;
  Node *box = add(gallery, UIA_CheckBoxControlTypeId, part++, L"Some");
  box->patterns = PATTERN(Toggle), box->checked = ToggleState_Indeterminate, box->disabled = TRUE;
  Node *scrolledAway = add(gallery, UIA_TreeItemControlTypeId, part++, L"Folders");
  scrolledAway->offscreen = TRUE;
  add(scrolledAway, UIA_TreeItemControlTypeId, part++, L"Inbox");
  add(gallery, UIA_SeparatorControlTypeId, part++, L"");
  Node *row = add(gallery, UIA_DataItemControlTypeId, part++, L"Account");
  Node *cell = add(row, UIA_CustomControlTypeId, part++, L"Secret");
  cell->patterns = PATTERN(GridItem) | PATTERN(Value), cell->password = TRUE;
  add(cell, UIA_TextControlTypeId, part++, L"hunter2");
  add(gallery, UIA_ButtonControlTypeId, part, L"Twice");
  add(gallery, UIA_ButtonControlTypeId, part, L"Twice");
}

/** A field is named by the label before it. */
static void becomeField(Node *node, CONTROLTYPEID type, unsigned patterns) {
  become(node, type, patterns);
  HWND before = GetWindow(node->window, GW_HWNDPREV);
  if (isKind(before, L"Static")) InternalGetWindowText(before, node->name, ARRAYSIZE(node->name));
}

static void classify(Node *node) {
  HWND window = node->window;
  DWORD style = GetWindowLongW(window, GWL_STYLE);
  if (isKind(GetParent(window), L"DeskGrid")) {
    int index = GetDlgCtrlID(window) - 1;
    become(node, UIA_DataItemControlTypeId, PATTERN(Value) | PATTERN(GridItem));
    _snwprintf(node->name, ARRAYSIZE(node->name), L"%c%d", 'A' + index % GRID_COLUMNS, 1 + index / GRID_COLUMNS);
  } else if (isKind(window, L"Edit")) {
    if (style & ES_MULTILINE)
      becomeField(node, UIA_DocumentControlTypeId, PATTERN(Text));
    else
      becomeField(node, UIA_EditControlTypeId, PATTERN(Value));
    node->password = (style & ES_PASSWORD) != 0;
  } else if (isKind(window, L"ComboBox")) {
    becomeField(node, UIA_ComboBoxControlTypeId, PATTERN(Value) | PATTERN(ExpandCollapse));
    node->expanded = SendMessageW(window, CB_GETDROPPEDSTATE, 0, 0);
    Node *list = add(node, UIA_ListControlTypeId, MADE_UP_PARTS, L"");
    list->offscreen = TRUE;
    addItems(list, TRUE);
  } else if (isKind(window, L"ListBox") || isKind(window, L"ComboLBox")) {
    becomeField(node, UIA_ListControlTypeId, PATTERN(Scroll));
    addItems(node, FALSE);
  } else if (isKind(window, L"DeskGrid")) {
    becomeField(node, UIA_DataGridControlTypeId, PATTERN(Grid));
    node->rows = GRID_ROWS;
  } else {
    WCHAR text[ARRAYSIZE(node->name)] = L"", *name = node->name;
    InternalGetWindowText(window, text, ARRAYSIZE(text));
    for (WCHAR *each = text; *each; each++)
      if (*each != L'&') *name++ = *each;
    if (isKind(window, L"Static")) become(node, UIA_TextControlTypeId, 0);
    if (isKind(window, L"Button")) become(node, UIA_ButtonControlTypeId, PATTERN(Invoke));
    if (isKind(window, L"Button") && (style & BS_TYPEMASK) == BS_AUTOCHECKBOX) {
      become(node, UIA_CheckBoxControlTypeId, PATTERN(Toggle));
      node->checked = SendMessageW(window, BM_GETCHECK, 0, 0);
    }
  }
}

static Node *addWindow(Node *parent, HWND window) {
  Node *node = add(parent, UIA_PaneControlTypeId, 0, L"");
  node->window = window;
  node->disabled = !IsWindowEnabled(window);
  GetWindowRect(window, &node->box);
  classify(node);

  if ((GetWindowLongW(window, GWL_STYLE) & WS_CAPTION) == WS_CAPTION) {
    HWND owner = GetWindow(window, GW_OWNER);
    node->type = UIA_WindowControlTypeId;
    node->modal = owner && !IsWindowEnabled(owner);
    add(add(node, UIA_TitleBarControlTypeId, 1, node->name), UIA_ButtonControlTypeId, 2, L"Close");
    // Windows hangs an owned window under its owner, whichever program it is of.
    for (HWND other = GetTopWindow(nullptr); other; other = GetWindow(other, GW_HWNDNEXT))
      if (GetWindow(other, GW_OWNER) == window && IsWindowVisible(other)) addWindow(node, other);
  } else if (isKind(GetParent(window), L"OrderDesk")) {
    wcscpy(node->automationId, DESK[GetDlgCtrlID(window) - FIRST_ID].automationId);
  }

  if (isKind(window, L"OrderDesk")) {
    if (isSwitchedOn("huge") || isSwitchedOn("long")) addLongList(node, isSwitchedOn("long"));
    if (isSwitchedOn("gallery")) addGallery(node);
    if (isSwitchedOn("browser")) addTabs(addWindow(node, GetDlgItem(window, idOf(L"page"))));
  }
  for (HWND child = GetWindow(window, GW_CHILD); child; child = GetWindow(child, GW_HWNDNEXT))
    if (IsWindowVisible(child)) addWindow(node, child);
  return node;
}

Node *buildTree(HWND window) {
  Node *root = addWindow(nullptr, GetAncestor(window, GA_ROOT));
  unsigned kept = isSwitchedOn("legacy") ? 0 : ~0u;
  for (Node *node = root; node; node = following(node, root))
    node->patterns = (node->patterns & kept) | PATTERN(LegacyIAccessible);
  return root;
}

Node *following(Node *node, Node *root) {
  if (node->first) return node->first;
  while (node != root && !node->next) node = node->parent;
  return node == root ? nullptr : node->next;
}

void freeTree(Node *root) {
  for (Node *child = root->first, *next; child; child = next) {
    next = child->next;
    freeTree(child);
  }
  free(root);
}
