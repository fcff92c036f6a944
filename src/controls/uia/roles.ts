import type { ControlRole } from '../../core/control.js';
import { CONSTANTS } from '../../platform/win32/com/abi.js';
import { classOf } from '../../platform/win32/windows.js';
import type { ControlType, Element } from './element.js';

const ROLES: Partial<Record<ControlType, ControlRole>> = {
  AppBar: 'toolbar',
  Button: 'button',
  Calendar: 'table',
  CheckBox: 'checkbox',
  ComboBox: 'combobox',
  DataGrid: 'table',
  Document: 'document',
  Edit: 'edit',
  Group: 'group',
  Header: 'row',
  HeaderItem: 'header',
  Hyperlink: 'link',
  Image: 'image',
  List: 'list',
  ListItem: 'listitem',
  Menu: 'menu',
  MenuBar: 'menubar',
  MenuItem: 'menuitem',
  ProgressBar: 'progress',
  RadioButton: 'radio',
  ScrollBar: 'scrollbar',
  Slider: 'slider',
  Spinner: 'spinner',
  SplitButton: 'button',
  StatusBar: 'statusbar',
  Tab: 'tablist',
  TabItem: 'tab',
  Table: 'table',
  Text: 'text',
  ToolBar: 'toolbar',
  Tree: 'tree',
  TreeItem: 'treeitem',
};

export function roleOf(element: Element): ControlRole {
  const legacyRole = element.number('LegacyIAccessibleRole');
  if (legacyRole === CONSTANTS.ROLE_SYSTEM_DIALOG || element.is('WindowIsModal')) return 'dialog';
  // Windows calls its own edit controls documents once they have several lines.
  if (element.type === 'Document' && /edit/i.test(classOf(element.window))) return 'edit';
  const role = element.type && ROLES[element.type];
  if (role) return role;
  // Toolkits give rows and cells alike as data items, or as custom controls.
  if (legacyRole === CONSTANTS.ROLE_SYSTEM_ROW) return 'row';
  if (legacyRole === CONSTANTS.ROLE_SYSTEM_CELL || element.is('IsGridItemPatternAvailable')) return 'cell';
  return element.type === 'DataItem' ? 'row' : 'pane';
}
