// All that we take from Windows' COM and UI Automation headers, under their names. A test compiles it against them.

const ELEMENT = 'IUIAutomationElement *';
const ELEMENT_OUT = 'IUIAutomationElement **';
const ELEMENTS_OUT = 'IUIAutomationElementArray **';
const CONDITION = 'IUIAutomationCondition *';
const CONDITION_OUT = 'IUIAutomationCondition **';
const REQUEST = 'IUIAutomationCacheRequest *';
const SCOPE = 'enum TreeScope';

/** A method's slot in the vtable, then the C types of its parameters after `this`. */
export type Signature = readonly [slot: number, ...parameters: string[]];

export const RELEASE_SLOT = 2;

/** Every method returns an HRESULT. */
export const METHODS = {
  IUIAutomation2: {
    ElementFromHandleBuildCache: [10, 'UIA_HWND', REQUEST, ELEMENT_OUT],
    CreateTreeWalker: [13, CONDITION, 'IUIAutomationTreeWalker **'],
    get_ControlViewCondition: [18, CONDITION_OUT],
    CreateCacheRequest: [20, 'IUIAutomationCacheRequest **'],
    CreatePropertyCondition: [23, 'int', 'VARIANT', CONDITION_OUT],
    CreateAndCondition: [25, CONDITION, CONDITION, CONDITION_OUT],
    CreateOrCondition: [28, CONDITION, CONDITION, CONDITION_OUT],
    put_AutoSetFocus: [59, 'int'],
    put_ConnectionTimeout: [61, 'DWORD'],
    put_TransactionTimeout: [63, 'DWORD'],
  },
  IUIAutomationElement: {
    FindFirstBuildCache: [7, SCOPE, CONDITION, REQUEST, ELEMENT_OUT],
    FindAllBuildCache: [8, SCOPE, CONDITION, REQUEST, ELEMENTS_OUT],
    BuildUpdatedCache: [9, REQUEST, ELEMENT_OUT],
    GetCurrentPropertyValue: [10, 'int', 'VARIANT *'],
    GetCachedPropertyValue: [12, 'int', 'VARIANT *'],
    GetCurrentPatternAs: [14, 'int', 'const IID *', 'void **'],
    GetCachedChildren: [19, ELEMENTS_OUT],
  },
  IUIAutomationElementArray: { get_Length: [3, 'int *'], GetElement: [4, 'int', ELEMENT_OUT] },
  IUIAutomationCondition: {},
  IUIAutomationCacheRequest: {
    AddProperty: [3, 'int'],
    put_TreeScope: [7, SCOPE],
    put_TreeFilter: [9, CONDITION],
    put_AutomationElementMode: [11, 'enum AutomationElementMode'],
  },
  IUIAutomationTreeWalker: {
    GetFirstChildElementBuildCache: [10, ELEMENT, REQUEST, ELEMENT_OUT],
    GetNextSiblingElementBuildCache: [12, ELEMENT, REQUEST, ELEMENT_OUT],
  },
  IUIAutomationInvokePattern: { Invoke: [3] },
  IUIAutomationTogglePattern: { Toggle: [3] },
  IUIAutomationValuePattern: { SetValue: [3, 'BSTR'] },
  IUIAutomationSelectionItemPattern: { Select: [3] },
  IUIAutomationExpandCollapsePattern: { Expand: [3], Collapse: [4] },
  IUIAutomationScrollItemPattern: { ScrollIntoView: [3] },
  IUIAutomationGridPattern: { GetItem: [3, 'int', 'int', ELEMENT_OUT] },
  IUIAutomationTextPattern: { get_DocumentRange: [7, 'IUIAutomationTextRange **'] },
  IUIAutomationTextRange: { GetText: [12, 'int', 'BSTR *'] },
  IUIAutomationLegacyIAccessiblePattern: { Select: [3, 'LONG'], DoDefaultAction: [4], SetValue: [5, 'LPCWSTR'] },
} as const satisfies Record<string, Record<string, Signature>>;

export const GUIDS = {
  CLSID_CUIAutomation8: 'e22ad333-b25f-460c-83d0-0581107395c9',
  IID_IUIAutomation2: '34723aff-0c9d-49d0-9896-7ab52df8cd8a',
  IID_IUIAutomationInvokePattern: 'fb377fbe-8ea6-46d5-9c73-6499642d3059',
  IID_IUIAutomationTogglePattern: '94cf8058-9b8d-4ab9-8bfd-4cd0a33c8c70',
  IID_IUIAutomationValuePattern: 'a94cd8b1-0844-4cd6-9d2d-640537ab39e9',
  IID_IUIAutomationSelectionItemPattern: 'a8efa66a-0fda-421a-9194-38021f3578ea',
  IID_IUIAutomationExpandCollapsePattern: '619be086-1f4e-4ee4-bafa-210128738730',
  IID_IUIAutomationScrollItemPattern: 'b488300f-d015-4f19-9c29-bb595e3645ef',
  IID_IUIAutomationGridPattern: '414c3cdc-856b-4f5b-8538-3131c6302550',
  IID_IUIAutomationTextPattern: '32eba289-3583-42c9-9c59-3b6d9a1e9b6a',
  IID_IUIAutomationLegacyIAccessiblePattern: '828055ad-355b-4435-86d5-3b51c14a9b1b',
} as const;

/** `UIA_…PatternId` */
export const PATTERNS = {
  Invoke: 10000,
  Value: 10002,
  ExpandCollapse: 10005,
  Grid: 10006,
  SelectionItem: 10010,
  Text: 10014,
  Toggle: 10015,
  ScrollItem: 10017,
  LegacyIAccessible: 10018,
} as const;

/** `UIA_…PropertyId` */
export const PROPERTIES = {
  RuntimeId: 30000,
  BoundingRectangle: 30001,
  ControlType: 30003,
  Name: 30005,
  HasKeyboardFocus: 30008,
  IsEnabled: 30010,
  AutomationId: 30011,
  IsPassword: 30019,
  NativeWindowHandle: 30020,
  IsOffscreen: 30022,
  IsExpandCollapsePatternAvailable: 30028,
  IsGridItemPatternAvailable: 30029,
  IsGridPatternAvailable: 30030,
  IsInvokePatternAvailable: 30031,
  IsRangeValuePatternAvailable: 30033,
  IsScrollPatternAvailable: 30034,
  IsScrollItemPatternAvailable: 30035,
  IsSelectionItemPatternAvailable: 30036,
  IsTogglePatternAvailable: 30041,
  IsValuePatternAvailable: 30043,
  ValueValue: 30045,
  ValueIsReadOnly: 30046,
  RangeValueValue: 30047,
  ScrollVerticalViewSize: 30056,
  GridRowCount: 30062,
  ExpandCollapseExpandCollapseState: 30070,
  WindowIsModal: 30077,
  SelectionItemIsSelected: 30079,
  ToggleToggleState: 30086,
  LegacyIAccessibleValue: 30093,
  LegacyIAccessibleRole: 30095,
  LegacyIAccessibleState: 30096,
  LegacyIAccessibleDefaultAction: 30100,
} as const;

/** `UIA_…ControlTypeId` */
export const CONTROL_TYPES = {
  Button: 50000,
  Calendar: 50001,
  CheckBox: 50002,
  ComboBox: 50003,
  Edit: 50004,
  Hyperlink: 50005,
  Image: 50006,
  ListItem: 50007,
  List: 50008,
  Menu: 50009,
  MenuBar: 50010,
  MenuItem: 50011,
  ProgressBar: 50012,
  RadioButton: 50013,
  ScrollBar: 50014,
  Slider: 50015,
  Spinner: 50016,
  StatusBar: 50017,
  Tab: 50018,
  TabItem: 50019,
  Text: 50020,
  ToolBar: 50021,
  ToolTip: 50022,
  Tree: 50023,
  TreeItem: 50024,
  Group: 50026,
  Thumb: 50027,
  DataGrid: 50028,
  DataItem: 50029,
  Document: 50030,
  SplitButton: 50031,
  Window: 50032,
  Header: 50034,
  HeaderItem: 50035,
  Table: 50036,
  TitleBar: 50037,
  Separator: 50038,
  AppBar: 50040,
} as const;

/** `STATE_SYSTEM_…` */
export const LEGACY_STATES = {
  SELECTED: 0x2,
  CHECKED: 0x10,
  MIXED: 0x20,
  READONLY: 0x40,
  EXPANDED: 0x200,
  COLLAPSED: 0x400,
  SELECTABLE: 0x200000,
  PROTECTED: 0x20000000,
} as const;

export const CONSTANTS = {
  COINIT_MULTITHREADED: 0,
  CLSCTX_INPROC_SERVER: 1,
  GA_ROOT: 2,
  E_NOTIMPL: 0x80004001,
  E_POINTER: 0x80004003,
  UIA_E_ELEMENTNOTENABLED: 0x80040200,
  UIA_E_ELEMENTNOTAVAILABLE: 0x80040201,
  UIA_E_NOTSUPPORTED: 0x80040204,
  UIA_E_TIMEOUT: 0x80131505,
  VT_I4: 3,
  VT_R8: 5,
  VT_BSTR: 8,
  VT_BOOL: 11,
  VT_ARRAY: 0x2000,
  VARIANT_TRUE: -1,
  TreeScope_Descendants: 4,
  TreeScope_Subtree: 7,
  AutomationElementMode_None: 0,
  ToggleState_On: 1,
  ToggleState_Indeterminate: 2,
  ExpandCollapseState_Collapsed: 0,
  ExpandCollapseState_LeafNode: 3,
  ROLE_SYSTEM_DIALOG: 18,
  ROLE_SYSTEM_ROW: 28,
  ROLE_SYSTEM_CELL: 29,
  SELFLAG_TAKESELECTION: 2,
} as const;

/** Sizes and offsets in bytes, on 64-bit Windows. */
export const LAYOUTS = {
  GUID: { size: 16, Data1: 0, Data2: 4, Data3: 6, Data4: 8 },
  VARIANT: { size: 24, vt: 0, llVal: 8 },
  SAFEARRAY: { size: 32, pvData: 16, 'rgsabound[0].cElements': 24 },
} as const;
