import type { ControlRole, Operation } from '../../core/control.js';
import { CONSTANTS } from '../../platform/win32/com/abi.js';
import { withString } from '../../platform/win32/com/variant.js';
import type { Element, Pattern, PatternName } from './element.js';

type Kind = Operation['kind'];

/** Sends the operation. Until it is called, nothing has been done. */
type Delivery = (text: string) => void;

interface Way {
  suits(element: Element, role: ControlRole): boolean;
  prepare(element: Element): Delivery | undefined;
}

function way<Name extends PatternName>(
  name: Name,
  suits: Way['suits'],
  deliver: (pattern: Pattern<Name>, text: string) => void,
): Way {
  const prepare: Way['prepare'] = (element) => {
    const pattern = element.pattern(name);
    return pattern && ((text) => deliver(pattern, text));
  };
  return { suits, prepare };
}

const defaultAction = (suits: Way['suits']): Way =>
  way(
    'LegacyIAccessible',
    (element, role) => element.text('LegacyIAccessibleDefaultAction') !== '' && suits(element, role),
    (legacy) => legacy.call('DoDefaultAction'),
  );

const expansion = (method: 'Expand' | 'Collapse'): Way =>
  way(
    'ExpandCollapse',
    (element) =>
      element.is('IsExpandCollapsePatternAvailable') &&
      element.number('ExpandCollapseExpandCollapseState') !== CONSTANTS.ExpandCollapseState_LeafNode,
    (pattern) => pattern.call(method),
  );

const has =
  (pattern: 'Invoke' | 'Toggle' | 'SelectionItem' | 'ScrollItem'): Way['suits'] =>
  (element) =>
    element.is(`Is${pattern}PatternAvailable`);

/** The first that suits is the only one tried: a second could do the thing twice. */
const WAYS: Record<Kind, readonly Way[]> = {
  invoke: [way('Invoke', has('Invoke'), (pattern) => pattern.call('Invoke')), defaultAction(() => true)],
  toggle: [
    way('Toggle', has('Toggle'), (pattern) => pattern.call('Toggle')),
    defaultAction((_, role) => role === 'checkbox'),
  ],
  select: [
    way('SelectionItem', has('SelectionItem'), (pattern) => pattern.call('Select')),
    defaultAction((_, role) => role === 'radio' || role === 'tab'),
    way(
      'LegacyIAccessible',
      (element) => element.hasLegacyState('SELECTABLE'),
      (legacy) => legacy.call('Select', CONSTANTS.SELFLAG_TAKESELECTION),
    ),
  ],
  expand: [expansion('Expand')],
  collapse: [expansion('Collapse')],
  reveal: [way('ScrollItem', has('ScrollItem'), (pattern) => pattern.call('ScrollIntoView'))],
  set: [
    way(
      'Value',
      (element) => element.is('IsValuePatternAvailable') && !element.is('ValueIsReadOnly'),
      (pattern, text) => withString(text, (bstr) => pattern.call('SetValue', bstr)),
    ),
    way(
      'LegacyIAccessible',
      (element, role) =>
        role === 'edit' && !element.is('IsValuePatternAvailable') && !element.hasLegacyState('READONLY'),
      (legacy, text) => withString(text, (bstr) => legacy.call('SetValue', bstr)),
    ),
  ],
};

export const wayTo = (kind: Kind, element: Element, role: ControlRole): Way | undefined =>
  WAYS[kind].find((each) => each.suits(element, role));

export const operationsOf = (element: Element, role: ControlRole): Kind[] =>
  (Object.keys(WAYS) as Kind[]).filter((kind) => wayTo(kind, element, role));
