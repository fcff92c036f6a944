import { CONTROL_STATES, type Control, type ControlRole, type ControlState } from '../../core/control.js';
import { boxFromEdges, type Box, type Point } from '../../core/geometry.js';
import { CONSTANTS } from '../../platform/win32/com/abi.js';
import { takeString } from '../../platform/win32/com/variant.js';
import { labelOf } from '../win32/labels.js';
import type { Client } from './client.js';
import type { Element, Property } from './element.js';
import { holds, type Node } from './gather.js';
import { operationsOf } from './operations.js';

/** Each value costs a call to the program, and other roles only repeat their name, or give a link's address. */
const WITH_VALUE: readonly ControlRole[] = ['edit', 'document', 'combobox', 'cell', 'slider', 'spinner', 'progress'];
const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };

/** Depth first. `origin` is the corner of the client area on the screen. */
export function describe(client: Client, nodes: readonly Node[], origin: Point, depth = 0): Control[] {
  const siblings = nodes.map(({ element, role }) => ({
    role,
    name: nameOf(element, role),
    box: boxOf(element, origin),
  }));
  return nodes.flatMap((node, index) => {
    const { element, role, key, children } = node;
    const isReadable = WITH_VALUE.includes(role) && !holds(node, (each) => each.element.isPassword);
    const told = isReadable ? client.attempt(() => ({ value: valueOf(client, element, role) })) : { value: undefined };
    const { value } = told ?? {};
    const { name, box } = siblings[index];
    // Windows names a field's window after the static before it, wherever that lies.
    const isGuessed = !name || (element.window !== 0 && name === siblings[index - 1]?.name);
    const control: Control = {
      source: 'uia',
      key,
      depth,
      role,
      // A cell with no value shows its name. One whose value did not come is left to OCR.
      name: role === 'cell' && !told ? '' : ((isGuessed ? labelOf(siblings, index) : undefined) ?? name),
      id: element.text('AutomationId'),
      ...(value === undefined ? {} : { value }),
      box,
      states: statesOf(element, role, value),
      can: element.runtimeId ? operationsOf(element, role) : [],
    };
    return [control, ...describe(client, children, origin, depth + 1)];
  });
}

/** A menu item's shortcut follows a tab. */
const nameOf = (element: Element, role: ControlRole): string =>
  role === 'menuitem' ? element.text('Name').split('\t')[0] : element.text('Name');

function valueOf(client: Client, element: Element, role: ControlRole): string | undefined {
  const current = (property: Property): string => String(client.ask(() => element.current(property)) ?? '');
  if (element.is('IsValuePatternAvailable')) return current('ValueValue');
  if (element.is('IsRangeValuePatternAvailable')) return current('RangeValueValue');
  const text = role === 'edit' || role === 'document' ? documentText(client, element) : undefined;
  return text ?? (current('LegacyIAccessibleValue') || undefined);
}

function documentText(client: Client, element: Element): string | undefined {
  const range = client.ask(() => element.pattern('Text')?.find('get_DocumentRange'));
  const most = element.mostCharacters;
  return range && takeString(client.ask(() => range.output('GetText', most)).readBigUInt64LE(), most);
}

function boxOf(element: Element, origin: Point): Box {
  const [left = 0, top = 0, width = 0, height = 0] = element.numbers('BoundingRectangle');
  if (!(width > 0 && height > 0 && Number.isFinite(left + top + width + height))) return NOWHERE;
  const [x, y] = [left - origin.x, top - origin.y];
  return boxFromEdges(Math.round(x), Math.round(y), Math.round(x + width), Math.round(y + height));
}

/** A pattern's properties mean nothing without it: Windows then reports mixed, and read-only. */
function statesOf(element: Element, role: ControlRole, value = ''): ControlState[] {
  const toggle = element.is('IsTogglePatternAvailable') ? element.number('ToggleToggleState') : undefined;
  const expansion = element.is('IsExpandCollapsePatternAvailable')
    ? element.number('ExpandCollapseExpandCollapseState')
    : undefined;
  const isCollapsed = expansion === CONSTANTS.ExpandCollapseState_Collapsed;
  const isSelected = element.is('IsSelectionItemPatternAvailable')
    ? element.is('SelectionItemIsSelected')
    : element.hasLegacyState('SELECTED');
  const isReadOnly = element.is('IsValuePatternAvailable')
    ? element.is('ValueIsReadOnly')
    : element.hasLegacyState('READONLY');
  const isText = role === 'edit' || role === 'document';
  const has: Record<ControlState, boolean> = {
    disabled: !element.is('IsEnabled'),
    focused: element.is('HasKeyboardFocus'),
    checked:
      toggle === undefined
        ? element.hasLegacyState('CHECKED') || (role === 'radio' && isSelected)
        : toggle === CONSTANTS.ToggleState_On,
    mixed: toggle === undefined ? element.hasLegacyState('MIXED') : toggle === CONSTANTS.ToggleState_Indeterminate,
    selected: isSelected && role !== 'radio',
    expanded:
      expansion === undefined
        ? element.hasLegacyState('EXPANDED')
        : !isCollapsed && expansion !== CONSTANTS.ExpandCollapseState_LeafNode,
    collapsed: expansion === undefined ? element.hasLegacyState('COLLAPSED') : isCollapsed,
    readonly: isReadOnly && (isText || role === 'cell'),
    password: element.isPassword,
    multiline: isText && (/[\r\n]/.test(value) || (element.type === 'Document' && !isReadOnly)),
    modal: element.is('WindowIsModal'),
    offscreen: element.is('IsOffscreen'),
  };
  return CONTROL_STATES.filter((state) => has[state]);
}
