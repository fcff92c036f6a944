// Plays CUIAutomation8. The header lays out each vtable, and a slot that is not filled here crashes its caller.
#include <initguid.h>
#include "desk.h"
#include "provider.h"
#include "watch.h"

/** Every object, whatever its interface. */
typedef struct Object {
  const void *vtable;
  LONG references;
  /** What it keeps alive: a condition's operands; a filter, in `first`; an element's request, and the owner of its
   * tree. */
  struct Object *first, *second;
  Node *node, *ownedTree, **nodes;
  int length;
  enum { COMPARES, NEEDS_BOTH, NEEDS_EITHER } logic;
  PROPERTYID properties[64];
  VARIANT value;
  enum TreeScope scope;
} Object;

static BOOL setsFocus = TRUE;

static ULONG WINAPI addRef(Object *self) { return counts.references++, ++self->references; }

static ULONG WINAPI release(Object *self) {
  counts.references--;
  if (--self->references) return self->references;
  if (self->first) release(self->first);
  if (self->second) release(self->second);
  if (self->ownedTree) freeTree(self->ownedTree);
  VariantClear(&self->value);
  free(self->nodes);
  free(self);
  return 0;
}

static HRESULT make(void *out, Object made) {
  Object *object = *(Object **)out = malloc(sizeof made);
  *object = made;
  if (made.first) addRef(made.first);
  if (made.second) addRef(made.second);
  addRef(object);
  return S_OK;
}

#define SELF ((Object *)self)
#define UNKNOWN .AddRef = (void *)addRef, .Release = (void *)release
#define TRY(call) \
  do { \
    HRESULT result = (call); \
    if (FAILED(result)) return result; \
  } while (0)

// Conditions and cache requests

static const IUIAutomationConditionVtbl CONDITION = {UNKNOWN};

static BOOL matches(Object *condition, Node *node) {
  if (condition->logic == NEEDS_BOTH) return matches(condition->first, node) && matches(condition->second, node);
  if (condition->logic == NEEDS_EITHER) return matches(condition->first, node) || matches(condition->second, node);
  VARIANT actual = {0}, *sought = &condition->value;
  readProperty(node, condition->properties[0], &actual);
  BOOL isSame = V_VT(&actual) == V_VT(sought);
  if (isSame && V_ISARRAY(sought)) {
    ULONG length = V_ARRAY(sought)->rgsabound[0].cElements;
    isSame = length == V_ARRAY(&actual)->rgsabound[0].cElements &&
             !memcmp(V_ARRAY(&actual)->pvData, V_ARRAY(sought)->pvData, length * sizeof(LONG));
  } else if (isSame) {
    isSame = V_VT(sought) == VT_BOOL ? V_BOOL(&actual) == V_BOOL(sought) : V_I4(&actual) == V_I4(sought);
  }
  VariantClear(&actual);
  return isSame;
}

/** The first match among `node` and what follows it under `parent`. The children of a mismatch take its place. */
static Node *nextInView(Object *view, Node *node, Node *parent, int *visits) {
  for (; node && (++*visits, !matches(view, node)); node = following(node, parent)) {
  }
  return node;
}

static Node *pastSubtree(Node *node, Node *parent) {
  while (node != parent && !node->next) node = node->parent;
  return node == parent ? nullptr : node->next;
}

static HRESULT WINAPI addProperty(IUIAutomationCacheRequest *self, PROPERTYID id) {
  return SELF->properties[SELF->length++] = id, S_OK;
}
static HRESULT WINAPI putScope(IUIAutomationCacheRequest *self, enum TreeScope scope) {
  return SELF->scope = scope, S_OK;
}
static HRESULT WINAPI putMode(IUIAutomationCacheRequest *, enum AutomationElementMode) { return S_OK; }
static HRESULT WINAPI putFilter(IUIAutomationCacheRequest *self, IUIAutomationCondition *filter) {
  return addRef(SELF->first = (Object *)filter), S_OK;
}

static const IUIAutomationCacheRequestVtbl REQUEST = {UNKNOWN, .AddProperty = addProperty, .put_TreeScope = putScope,
                                                      .put_TreeFilter = putFilter,
                                                      .put_AutomationElementMode = putMode};

// Patterns

static const IUIAutomationElementVtbl ELEMENT;

/** Gives null for no node. `tree` keeps the node alive. */
static HRESULT makeElement(void *out, Node *node, Object *tree, void *cacheRequest) {
  Object *request = cacheRequest;
  *(void **)out = nullptr;
  if (!node) return S_OK;
  for (int at = 0; request && at < request->length; at++)
    if (revealsValue(request->properties[at])) record(L"cached a value with no care for passwords from", node, nullptr);
  return make(out, (Object){&ELEMENT, .node = node, .first = request, .second = tree});
}

static HRESULT begin(void *self, const WCHAR *what, const WCHAR *text) {
  if (setsFocus) record(L"focus", SELF->node, nullptr);
  record(what, SELF->node, text);
  return reach(1);
}

/** With `fail`, an operation takes effect and then reports that its element has gone. */
#define OPERATE(what, text, effect) \
  TRY(begin(self, what, text)); \
  TRY(effect); \
  return isSwitchedOn("fail") ? UIA_E_ELEMENTNOTAVAILABLE : S_OK

static HRESULT WINAPI invoke(IUIAutomationInvokePattern *self) { OPERATE(L"Invoke", nullptr, press(SELF->node)); }
static HRESULT WINAPI toggle(IUIAutomationTogglePattern *self) { OPERATE(L"Toggle", nullptr, press(SELF->node)); }
static HRESULT WINAPI set(IUIAutomationValuePattern *self, BSTR text) {
  OPERATE(L"SetValue", text, setValue(SELF->node, text));
}
static HRESULT WINAPI selectItem(IUIAutomationSelectionItemPattern *self) {
  OPERATE(L"Select", nullptr, choose(SELF->node));
}
static HRESULT WINAPI expand(IUIAutomationExpandCollapsePattern *self) {
  OPERATE(L"Expand", nullptr, dropDown(SELF->node, TRUE));
}
static HRESULT WINAPI collapse(IUIAutomationExpandCollapsePattern *self) {
  OPERATE(L"Collapse", nullptr, dropDown(SELF->node, FALSE));
}
static HRESULT WINAPI reveal(IUIAutomationScrollItemPattern *self) {
  OPERATE(L"ScrollIntoView", nullptr, scrollTo(SELF->node));
}
static HRESULT WINAPI doDefault(IUIAutomationLegacyIAccessiblePattern *self) {
  OPERATE(L"DoDefaultAction", nullptr, press(SELF->node));
}
static HRESULT WINAPI legacySelect(IUIAutomationLegacyIAccessiblePattern *self, LONG flags) {
  OPERATE(L"Legacy Select", nullptr, flags == SELFLAG_TAKESELECTION ? choose(SELF->node) : E_INVALIDARG);
}
static HRESULT WINAPI legacySet(IUIAutomationLegacyIAccessiblePattern *self, LPCWSTR text) {
  OPERATE(L"Legacy SetValue", text, setValue(SELF->node, text));
}

static HRESULT WINAPI getItem(IUIAutomationGridPattern *self, int row, int column, IUIAutomationElement **out) {
  TRY(reach(1));
  int columns = SELF->node->type == UIA_ListControlTypeId ? 1 : GRID_COLUMNS;
  if (row < 0 || row >= SELF->node->rows || column < 0 || column >= columns) return E_INVALIDARG;
  Node *cell = SELF->node->first;
  for (int index = row * columns + column; index; index--) cell = cell->next;
  return makeElement(out, cell, SELF->second, nullptr);
}

static HRESULT WINAPI getText(IUIAutomationTextRange *self, int most, BSTR *out) {
  TRY(reach(1));
  BSTR whole = readValue(SELF->node);
  *out = SysAllocStringLen(whole, min(SysStringLen(whole), (UINT)most));
  SysFreeString(whole);
  return S_OK;
}

static HRESULT WINAPI documentRange(IUIAutomationTextPattern *self, IUIAutomationTextRange **out) {
  static const IUIAutomationTextRangeVtbl RANGE = {UNKNOWN, .GetText = getText};
  return make(out, (Object){&RANGE, .node = SELF->node, .second = SELF->second});
}

#define OFFER(name, ...) \
  { \
    UIA_##name##PatternId, &IID_IUIAutomation##name##Pattern, &(const IUIAutomation##name##PatternVtbl) { \
      UNKNOWN, __VA_ARGS__ \
    } \
  }

static const struct {
  PATTERNID id;
  const IID *iid;
  const void *vtable;
} PATTERNS[] = {
    OFFER(Invoke, .Invoke = invoke),
    OFFER(Toggle, .Toggle = toggle),
    OFFER(Value, .SetValue = set),
    OFFER(SelectionItem, .Select = selectItem),
    OFFER(ExpandCollapse, .Expand = expand, .Collapse = collapse),
    OFFER(ScrollItem, .ScrollIntoView = reveal),
    OFFER(Grid, .GetItem = getItem),
    OFFER(Text, .get_DocumentRange = documentRange),
    OFFER(LegacyIAccessible, .DoDefaultAction = doDefault, .Select = legacySelect, .SetValue = legacySet),
};

// Elements

static HRESULT WINAPI getLength(IUIAutomationElementArray *self, int *out) { return *out = SELF->length, S_OK; }
static HRESULT WINAPI getElement(IUIAutomationElementArray *self, int index, IUIAutomationElement **out) {
  return index < SELF->length ? makeElement(out, SELF->nodes[index], SELF->second, SELF->first) : E_INVALIDARG;
}

static int sizeOf(Node *root) {
  int size = 0;
  for (Node *node = root; node; node = following(node, root)) size++;
  return size;
}

/** The descendants of `element` that match, and with `step` as `pastSubtree`, only the uppermost. Null for none. */
static HRESULT makeArray(void *out, Object *element, Object *view, void *request, Node *step(Node *, Node *)) {
  static const IUIAutomationElementArrayVtbl ARRAY = {UNKNOWN, .get_Length = getLength, .GetElement = getElement};
  Node *root = element->node, **nodes = malloc(sizeOf(root) * sizeof *nodes);
  int length = 0, visits = 0;
  for (Node *node = root->first; (node = nextInView(view, node, root, &visits)); node = step(node, root))
    nodes[length++] = node;
  if (length)
    return make(out, (Object){&ARRAY, .nodes = nodes, .length = length, .first = request, .second = element->second});
  free(nodes);
  return *(void **)out = nullptr, S_OK;
}

static HRESULT WINAPI findFirst(IUIAutomationElement *self, enum TreeScope scope, IUIAutomationCondition *condition,
                                IUIAutomationCacheRequest *request, IUIAutomationElement **out) {
  if (scope != TreeScope_Descendants) return E_INVALIDARG;
  int visits = 0;
  Node *found = nextInView((Object *)condition, SELF->node->first, SELF->node, &visits);
  TRY(reach(visits));
  return makeElement(out, found, SELF->second, request);
}

static HRESULT WINAPI findAll(IUIAutomationElement *self, enum TreeScope scope, IUIAutomationCondition *condition,
                              IUIAutomationCacheRequest *request, IUIAutomationElementArray **out) {
  if (scope != TreeScope_Descendants) return E_INVALIDARG;
  TRY(reach(sizeOf(SELF->node)));
  return makeArray(out, SELF, (Object *)condition, request, following);
}

static HRESULT WINAPI updateCache(IUIAutomationElement *self, IUIAutomationCacheRequest *request,
                                  IUIAutomationElement **out) {
  BOOL isWhole = ((Object *)request)->scope == TreeScope_Subtree;
  counts.treeRequests += isWhole;
  TRY(reach(isWhole ? sizeOf(SELF->node) : 1));
  return makeElement(out, SELF->node, SELF->second, request);
}

static HRESULT WINAPI currentValue(IUIAutomationElement *self, PROPERTYID property, VARIANT *out) {
  TRY(reach(1));
  return readProperty(SELF->node, property, out);
}

static HRESULT WINAPI cachedValue(IUIAutomationElement *self, PROPERTYID property, VARIANT *out) {
  for (int at = 0; SELF->first && at < SELF->first->length; at++)
    if (SELF->first->properties[at] == property) return readProperty(SELF->node, property, out);
  return record(L"asked for what was not cached of", SELF->node, nullptr), E_INVALIDARG;
}

static HRESULT WINAPI cachedChildren(IUIAutomationElement *self, IUIAutomationElementArray **out) {
  if (!SELF->first || SELF->first->scope != TreeScope_Subtree) return E_INVALIDARG;
  return makeArray(out, SELF, SELF->first->first, SELF->first, pastSubtree);
}

static HRESULT WINAPI currentPattern(IUIAutomationElement *self, PATTERNID id, REFIID iid, void **out) {
  TRY(reach(1));
  *out = nullptr;
  if (!(SELF->node->patterns & 1u << (id - UIA_InvokePatternId))) return S_OK;
  for (size_t at = 0; at < ARRAYSIZE(PATTERNS); at++)
    if (PATTERNS[at].id == id && IsEqualIID(PATTERNS[at].iid, iid))
      return make(out, (Object){PATTERNS[at].vtable, .node = SELF->node, .second = SELF->second});
  return E_NOINTERFACE;
}

static const IUIAutomationElementVtbl ELEMENT = {UNKNOWN,
                                                 .FindFirstBuildCache = findFirst,
                                                 .FindAllBuildCache = findAll,
                                                 .BuildUpdatedCache = updateCache,
                                                 .GetCurrentPropertyValue = currentValue,
                                                 .GetCachedPropertyValue = cachedValue,
                                                 .GetCachedChildren = cachedChildren,
                                                 .GetCurrentPatternAs = currentPattern};

// Walkers

static HRESULT stepTo(Object *walker, Object *from, Node *start, Node *parent, void *request, void *out) {
  int visits = 0;
  Node *found = nextInView(walker->first, start, parent, &visits);
  TRY(reach(visits));
  if (found && found->offscreen && isSwitchedOn("fail")) return UIA_E_ELEMENTNOTAVAILABLE;
  return makeElement(out, found, from->second, request);
}

static HRESULT WINAPI firstChild(IUIAutomationTreeWalker *self, IUIAutomationElement *element,
                                 IUIAutomationCacheRequest *request, IUIAutomationElement **out) {
  Object *from = (Object *)element;
  return stepTo(SELF, from, from->node->first, from->node, request, out);
}

static HRESULT WINAPI nextSibling(IUIAutomationTreeWalker *self, IUIAutomationElement *element,
                                  IUIAutomationCacheRequest *request, IUIAutomationElement **out) {
  Object *from = (Object *)element;
  Node *parent = from->node->parent;
  while (parent && !matches(SELF->first, parent)) parent = parent->parent;
  if (!parent) return record(L"walked out of the window from", from->node, nullptr), E_FAIL;
  return stepTo(SELF, from, pastSubtree(from->node, parent), parent, request, out);
}

// The automation object

static HRESULT WINAPI fromHandle(IUIAutomation2 *, UIA_HWND window, IUIAutomationCacheRequest *request,
                                 IUIAutomationElement **out) {
  TRY(reach(1));
  if (!IsWindow(window)) return UIA_E_ELEMENTNOTAVAILABLE;
  Object *tree;
  make(&tree, (Object){.ownedTree = buildTree(window)});
  Node *node = tree->ownedTree;
  while (node && (node->window != window || node->part)) node = following(node, tree->ownedTree);
  makeElement(out, node, tree, request);
  return release(tree), S_OK;
}

static HRESULT WINAPI createWalker(IUIAutomation2 *, IUIAutomationCondition *view, IUIAutomationTreeWalker **out) {
  static const IUIAutomationTreeWalkerVtbl WALKER = {UNKNOWN, .GetFirstChildElementBuildCache = firstChild,
                                                     .GetNextSiblingElementBuildCache = nextSibling};
  return make(out, (Object){&WALKER, .first = (Object *)view});
}

static HRESULT WINAPI createRequest(IUIAutomation2 *, IUIAutomationCacheRequest **out) {
  return make(out, (Object){&REQUEST, .scope = TreeScope_Element});
}

static HRESULT WINAPI createCondition(IUIAutomation2 *, PROPERTYID property, VARIANT value,
                                      IUIAutomationCondition **out) {
  Object condition = {&CONDITION, .properties = {property}};
  TRY(VariantCopy(&condition.value, &value));
  return make(out, condition);
}

static HRESULT WINAPI controlView(IUIAutomation2 *self, IUIAutomationCondition **out) {
  VARIANT yes;
  V_VT(&yes) = VT_BOOL, V_BOOL(&yes) = VARIANT_TRUE;
  return createCondition(self, UIA_IsControlElementPropertyId, yes, out);
}

static HRESULT WINAPI createAnd(IUIAutomation2 *, IUIAutomationCondition *a, IUIAutomationCondition *b,
                                IUIAutomationCondition **out) {
  return make(out, (Object){&CONDITION, .logic = NEEDS_BOTH, .first = (Object *)a, .second = (Object *)b});
}

static HRESULT WINAPI createOr(IUIAutomation2 *, IUIAutomationCondition *a, IUIAutomationCondition *b,
                               IUIAutomationCondition **out) {
  return make(out, (Object){&CONDITION, .logic = NEEDS_EITHER, .first = (Object *)a, .second = (Object *)b});
}

static HRESULT WINAPI putAutoSetFocus(IUIAutomation2 *, BOOL value) { return setsFocus = value, S_OK; }
static HRESULT WINAPI putConnectionTimeout(IUIAutomation2 *, DWORD ms) { return ms < 50 ? E_INVALIDARG : S_OK; }
static HRESULT WINAPI putTransactionTimeout(IUIAutomation2 *, DWORD ms) { return transactionTimeout = ms, S_OK; }

static HRESULT WINAPI createInstance(IClassFactory *, IUnknown *, REFIID iid, void **out) {
  static const IUIAutomation2Vtbl AUTOMATION = {UNKNOWN,
                                                .ElementFromHandleBuildCache = fromHandle,
                                                .CreateTreeWalker = createWalker,
                                                .CreateCacheRequest = createRequest,
                                                .get_ControlViewCondition = controlView,
                                                .CreatePropertyCondition = createCondition,
                                                .CreateAndCondition = createAnd,
                                                .CreateOrCondition = createOr,
                                                .put_AutoSetFocus = putAutoSetFocus,
                                                .put_ConnectionTimeout = putConnectionTimeout,
                                                .put_TransactionTimeout = putTransactionTimeout};
  APTTYPE apartment;
  APTTYPEQUALIFIER qualifier;
  TRY(CoGetApartmentType(&apartment, &qualifier));
  if (apartment != APTTYPE_MTA) return RPC_E_WRONG_THREAD;
  return IsEqualIID(iid, &IID_IUIAutomation2) ? make(out, (Object){&AUTOMATION}) : E_NOINTERFACE;
}

__declspec(dllexport) HRESULT WINAPI DllGetClassObject(REFCLSID clsid, REFIID, void **out) {
  static const IClassFactoryVtbl FACTORY = {UNKNOWN, .CreateInstance = createInstance};
  if (!IsEqualCLSID(clsid, &CLSID_CUIAutomation8) || !startWatching()) return CLASS_E_CLASSNOTAVAILABLE;
  return make(out, (Object){&FACTORY});
}
