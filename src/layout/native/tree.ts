import { isDeepStrictEqual } from 'node:util';
import type { Control, ControlRole, ControlTree } from '../../core/control.js';
import { area, centre, containsPoint, intersection, type Box } from '../../core/geometry.js';

export interface Node {
  readonly control: Control;
  readonly children: readonly Node[];
}

/** The controls of a window that a person could reach. */
export interface Native extends Omit<ControlTree, 'controls'> {
  readonly roots: readonly Node[];
  /** Depth first. */
  readonly nodes: readonly Node[];
  /** Those that say all that is drawn in their box. */
  readonly speaking: readonly Control[];
  /** Also those that cannot be reached, as long as any of them shows. */
  readonly passwords: readonly Control[];
}

/** They go by a label that stands outside them, and show a value. */
export const FIELDS: readonly ControlRole[] = ['edit', 'combobox', 'spinner', 'document'];
/** Their name need not be what is drawn on them, so the guards go by both. */
export const COMMANDS: readonly ControlRole[] = ['button', 'link', 'menuitem'];
const LABELLED: readonly ControlRole[] = [
  ...(['button', 'checkbox', 'radio', 'link', 'listitem', 'treeitem', 'tab', 'menuitem'] as const),
  ...(['cell', 'header', 'text'] as const),
];

export const has = ({ states }: Control, state: Control['states'][number]): boolean => states.includes(state);
export const isOverlay = ({ role, depth }: Control): boolean => depth === 0 && (role === 'dialog' || role === 'menu');
export const flattened = (nodes: readonly Node[]): Node[] =>
  nodes.flatMap((node) => [node, ...flattened(node.children)]);

/** What is written in its box, as far as the control tells. */
export function shownText({ role, name, value }: Pick<Control, 'role' | 'name' | 'value'>): string {
  if (FIELDS.includes(role)) return value ?? '';
  return (role === 'cell' ? (value ?? name) : LABELLED.includes(role) ? name : '').trim();
}

/** Leaves out what a modal dialog blocks, and what a dialog or a menu lies over. */
export function nativeOf({ controls, ...rest }: ControlTree): Native {
  const modalAt = controls.findLastIndex((control) => isOverlay(control) && has(control, 'modal'));
  const overlays = controls.flatMap((control, index) => (isOverlay(control) ? [{ index, box: control.box }] : []));
  const roots: Node[] = [];
  const path: { readonly control: Control; readonly children: Node[] }[] = [];
  controls.forEach((control, index) => {
    while ((path.at(-1)?.control.depth ?? -1) >= control.depth) path.pop();
    const parent = path.at(-1);
    const isUnder = overlays.some((over) => over.index > index && isMostlyIn(control.box, over.box));
    // A button of WPF or of a web page holds its own label as a child.
    const isEcho = control.role === 'text' && parent && shownText(parent.control) === control.name.trim();
    if (index < modalAt || isEcho || (isUnder && shownText(control) !== '')) return;
    const node = { control, children: [] };
    (parent?.children ?? roots).push(node);
    path.push(node);
  });
  const isClear = ({ box }: Control, index: number): boolean =>
    !overlays.some((over) => over.index > index && intersection(over.box, box));
  const clear = new Set(controls.filter(isClear));
  const nodes = flattened(roots);
  const speaking = nodes.filter((node) => speaks(node) && clear.has(node.control)).map(({ control }) => control);
  const shows = ({ box }: Control, index: number): boolean =>
    !overlays.some((over) => over.index > index && isDeepStrictEqual(intersection(over.box, box), box));
  const passwords = controls.filter((control, index) => has(control, 'password') && shows(control, index));
  return { ...rest, roots, nodes, speaking, passwords };
}

function isMostlyIn(box: Box, other: Box): boolean {
  const shared = intersection(box, other);
  return shared !== undefined && 2 * area(shared) > area(box);
}

/** Only pixels tell where the lines of a text area are, and what hint an empty field shows. */
function speaks({ control, children }: Node): boolean {
  if (area(control.box) === 0) return false;
  if (has(control, 'password')) return true;
  if (shownText(control) === '' || control.role === 'document' || has(control, 'multiline')) return false;
  const isInside = ({ control: part }: Node): boolean =>
    shownText(part) !== '' && containsPoint(control.box, centre(part.box));
  return FIELDS.includes(control.role)
    ? !children.some(({ control: part }) => part.role === 'edit')
    : !children.some(isInside);
}

export function nodeOf(native: Native | undefined, { source, key }: Control): Node | undefined {
  return native?.nodes.find(({ control }) => control.key === key && control.source === source);
}
