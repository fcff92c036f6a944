#include "provider.h"
#include "watch.h"

static HRESULT flag(VARIANT *out, BOOL value) {
  V_VT(out) = VT_BOOL, V_BOOL(out) = value ? VARIANT_TRUE : VARIANT_FALSE;
  return S_OK;
}

static HRESULT integer(VARIANT *out, LONG value) {
  V_VT(out) = VT_I4, V_I4(out) = value;
  return S_OK;
}

static HRESULT real(VARIANT *out, double value) {
  V_VT(out) = VT_R8, V_R8(out) = value;
  return S_OK;
}

/** An empty text goes as a null BSTR, which is allowed. */
static HRESULT text(VARIANT *out, const WCHAR *value) {
  V_VT(out) = VT_BSTR, V_BSTR(out) = *value ? SysAllocString(value) : nullptr;
  return S_OK;
}

static HRESULT array(VARIANT *out, VARTYPE type, int length, const void *values) {
  V_VT(out) = VT_ARRAY | type, V_ARRAY(out) = SafeArrayCreateVector(type, 0, length);
  memcpy(V_ARRAY(out)->pvData, values, length * V_ARRAY(out)->cbElements);
  return S_OK;
}

BOOL revealsValue(PROPERTYID property) {
  return property == UIA_ValueValuePropertyId || property == UIA_LegacyIAccessibleValuePropertyId;
}

BSTR readValue(Node *node) {
  WCHAR value[4000] = L"";
  if (node->password) record(L"read password", node, nullptr);
  if (!node->part) SendMessageW(node->window, WM_GETTEXT, ARRAYSIZE(value), (LPARAM)value);
  return SysAllocString(value);
}

static BOOL hasFocus(Node *node) {
  GUITHREADINFO thread = {.cbSize = sizeof thread};
  return !node->part && GetGUIThreadInfo(GetWindowThreadProcessId(node->window, nullptr), &thread) &&
         thread.hwndFocus == node->window;
}

static LONG legacyState(Node *node) {
  return (node->checked ? STATE_SYSTEM_CHECKED : 0) | (node->selected ? STATE_SYSTEM_SELECTED : 0) |
         (node->password ? STATE_SYSTEM_PROTECTED : 0) |
         (node->type == UIA_ListItemControlTypeId ? STATE_SYSTEM_SELECTABLE : 0);
}

#define HAS(name) (node->patterns & PATTERN(name))
#define AVAILABLE(name) \
  case UIA_Is##name##PatternAvailablePropertyId: return flag(out, HAS(name))

HRESULT readProperty(Node *node, PROPERTYID property, VARIANT *out) {
  RECT box = node->box;
  if (revealsValue(property) && isSwitchedOn("mute")) return E_FAIL;
  if (property == UIA_RuntimeIdPropertyId && isSwitchedOn("nameless")) return V_VT(out) = VT_EMPTY, S_OK;
  if (revealsValue(property)) return V_VT(out) = VT_BSTR, V_BSTR(out) = readValue(node), S_OK;
  switch (property) {
    AVAILABLE(Invoke);
    AVAILABLE(Toggle);
    AVAILABLE(Value);
    AVAILABLE(RangeValue);
    AVAILABLE(SelectionItem);
    AVAILABLE(ExpandCollapse);
    AVAILABLE(Scroll);
    AVAILABLE(ScrollItem);
    AVAILABLE(Grid);
    AVAILABLE(GridItem);
    case UIA_RuntimeIdPropertyId: return array(out, VT_I4, 3, (LONG[]){42, HandleToLong(node->window), -node->part});
    case UIA_BoundingRectanglePropertyId:
      return array(out, VT_R8, IsRectEmpty(&box) ? 0 : 4,
                   (double[]){box.left, box.top, box.right - box.left, box.bottom - box.top});
    case UIA_NativeWindowHandlePropertyId: return integer(out, node->part ? 0 : HandleToLong(node->window));
    case UIA_ControlTypePropertyId: return integer(out, node->type);
    case UIA_NamePropertyId: return text(out, node->name);
    case UIA_AutomationIdPropertyId: return text(out, node->automationId);
    case UIA_IsControlElementPropertyId: return flag(out, TRUE);
    case UIA_IsEnabledPropertyId: return flag(out, !node->disabled);
    case UIA_HasKeyboardFocusPropertyId: return flag(out, hasFocus(node));
    case UIA_IsOffscreenPropertyId: return flag(out, node->offscreen);
    case UIA_IsPasswordPropertyId: return flag(out, node->password && HAS(Value));
    case UIA_WindowIsModalPropertyId: return flag(out, node->modal);
    case UIA_ValueIsReadOnlyPropertyId: return flag(out, !HAS(Value) || node->type == UIA_ComboBoxControlTypeId);
    case UIA_SelectionItemIsSelectedPropertyId: return flag(out, HAS(SelectionItem) && node->selected);
    case UIA_ToggleToggleStatePropertyId: return integer(out, HAS(Toggle) ? node->checked : ToggleState_Indeterminate);
    case UIA_ExpandCollapseExpandCollapseStatePropertyId:
      return integer(out, HAS(ExpandCollapse) ? node->expanded : ExpandCollapseState_LeafNode);
    case UIA_GridRowCountPropertyId: return integer(out, node->rows);
    case UIA_RangeValueValuePropertyId: return real(out, 7.5);
    case UIA_ScrollVerticalViewSizePropertyId: return real(out, 100);
    case UIA_LegacyIAccessibleRolePropertyId:
      return integer(out, isKind(node->window, L"#32770") && !node->part ? ROLE_SYSTEM_DIALOG : 0);
    case UIA_LegacyIAccessibleStatePropertyId: return integer(out, legacyState(node));
    case UIA_LegacyIAccessibleDefaultActionPropertyId:
      return text(out, isKind(node->window, L"Button") ? L"Press" : L"");
    default: return E_INVALIDARG;
  }
}

static HRESULT notify(Node *node, WORD code) {
  HWND window = node->window;
  return PostMessageW(GetParent(window), WM_COMMAND, MAKEWPARAM(GetDlgCtrlID(window), code), (LPARAM)window) ? S_OK
                                                                                                             : E_FAIL;
}

HRESULT press(Node *node) {
  if (node->type == UIA_CheckBoxControlTypeId) SendMessageW(node->window, BM_SETCHECK, !node->checked, 0);
  return notify(node, BN_CLICKED);
}

HRESULT choose(Node *node) {
  SendMessageW(node->window, isKind(node->window, L"ComboBox") ? CB_SETCURSEL : LB_SETCURSEL, node->part - 1, 0);
  return notify(node, LBN_SELCHANGE);
}

HRESULT dropDown(Node *node, BOOL show) { return SendMessageW(node->window, CB_SHOWDROPDOWN, show, 0), S_OK; }
HRESULT scrollTo(Node *node) { return SendMessageW(node->window, LB_SETTOPINDEX, node->part - 1, 0), S_OK; }
HRESULT setValue(Node *node, const WCHAR *text) {
  return SendMessageW(node->window, WM_SETTEXT, 0, (LPARAM)text), S_OK;
}
