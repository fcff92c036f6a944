/** A native window in words: its controls, and between them the text that only OCR saw. */
import { MOST_CHARACTERS, type Control } from '../../core/control.js';
import { area, boundsOf, centre, containsPoint, intersection, type Box } from '../../core/geometry.js';
import { boxAround, groupRows, smallestAt } from '../lines.js';
import { boxText } from '../region.js';
import type { Screen } from '../screen.js';
import { rowText, withDoubts } from '../text.js';
import { plainName } from './search.js';
import { FIELDS, has, isOverlay, shownText, type Native, type Node } from './tree.js';

interface Entry {
  readonly box: Box;
  readonly lines: readonly string[];
}

/** A pane takes its place in the order by where it begins. */
const TALLEST_ROW = 24;

/** With `asTree`, every control has a line, with its id and its box, indented under its parent. */
export function outline(screen: Screen, native: Native, region: Box, asTree: boolean): string[] {
  const isWhole = area(region) === area(screen);
  const loose = looseText(screen, native, region);
  const describe = (node: Node, labelled: ReadonlySet<string>): Entry[] => {
    const { control, children } = node;
    const inner = entriesIn(children, control);
    const isWanted = isWhole || inner.length > 0 || containsPoint(region, centre(control.box));
    if (!isWanted) return [];
    const value = children.length === 0 ? valueLines(control) : [];
    const head = controlText(control, asTree, value.length === 0);
    const lines = asTree
      ? [head, ...[...value, ...inOrder(inner, false)].map((line) => `  ${line}`)]
      : control.role === 'row' && children.length > 0
        ? [
            [
              `| ${children.map((cell) => shownText(cell.control).replaceAll('|', '\\|')).join(' | ')} |`,
              ...control.states,
            ].join(' '),
          ]
        : [...(isImplied(control, labelled) ? [] : [head]), ...value, ...inOrder(inner, true)];
    return lines.length > 0 ? [{ box: control.box, lines }] : [];
  };
  const entriesIn = (nodes: readonly Node[], parent?: Control): Entry[] => {
    const labelled = new Set(nodes.flatMap(({ control }) => (control.role === 'text' ? [] : plainName(control.name))));
    return [...nodes.flatMap((node) => describe(node, labelled)), ...(loose.get(parent) ?? [])];
  };
  const [own, overlays] = [false, true].map((wanted) =>
    native.roots.filter(({ control }) => isOverlay(control) === wanted),
  );
  return [
    ...overlays.toReversed().flatMap((node) => describe(node, new Set()).flatMap(({ lines }) => lines)),
    ...inOrder(entriesIn(own), !asTree),
  ];
}

/** Short things that stand side by side share a line. What has no place, as a menu bar has none, comes first. */
function inOrder(entries: readonly Entry[], sharesLines: boolean): string[] {
  const placed = entries
    .filter(({ box }) => area(box) > 0)
    .map((entry) => ({ ...entry, box: { ...entry.box, height: Math.min(entry.box.height, TALLEST_ROW) } }));
  return [entries.filter(({ box }) => area(box) === 0), ...groupRows(placed)].flatMap((row) => {
    const lines = row.flatMap((entry) => entry.lines);
    return sharesLines && lines.length === row.length && row.length > 0 ? [lines.join('  ')] : lines;
  });
}

/** The rows that no control tells, by the smallest control that they lie in. */
function looseText(screen: Screen, { nodes, speaking }: Native, region: Box): Map<Control | undefined, Entry[]> {
  const valued = nodes.filter(
    ({ control, children }) => children.length === 0 && FIELDS.includes(control.role) && control.value,
  );
  const told = new Set([...speaking, ...valued.map(({ control }) => control)]);
  const holders = nodes.map(({ control }) => control).filter(({ box }) => intersection(box, boundsOf(screen)));
  const overlays = holders.filter(isOverlay);
  const modal = overlays.findLast((control) => has(control, 'modal'));
  const isLoose = (box: Box): boolean => {
    const covers = (control: Control): boolean => containsPoint(control.box, centre(box));
    const front = overlays.findLast(covers);
    if (!containsPoint(region, centre(box)) || (modal && !front)) return false;
    const inFront = front ? holders.slice(holders.indexOf(front)) : holders;
    // A group's frame runs into its caption, so OCR seldom reads the same name.
    const isCaption = ({ source, role, name, box: { y } }: Control): boolean =>
      source === 'win32' && role === 'group' && name !== '' && box.y - y < box.height;
    return !inFront.some((control) => covers(control) && (told.has(control) || isCaption(control)));
  };
  const found = new Map<Control | undefined, Entry[]>();
  for (const { kind, rows } of screen.panes.flatMap(({ blocks }) => blocks)) {
    for (const row of rows) {
      const kept = row.filter(({ box, text }) => text !== '' && isLoose(box));
      if (kept.length === 0) continue;
      const box = boxAround(kept);
      const front = holders.findLastIndex((each) => isOverlay(each) && containsPoint(each.box, centre(box)));
      const holder = smallestAt(holders.slice(Math.max(0, front)), centre(box));
      const isIntact = kept.length === row.filter(({ text }) => text !== '').length;
      const line = isIntact ? rowText(kind, row, withDoubts) : rowText('text', kept, withDoubts);
      if (holder && plainName(holder.name) === plainName(line)) continue;
      found.getOrInsert(holder, []).push({ box, lines: [line] });
    }
  }
  return found;
}

/** A label that names another control, and a container or a picture with no name, tell nothing by themselves. */
function isImplied({ role, name, value }: Control, labelled: ReadonlySet<string>): boolean {
  if (role !== 'text')
    return name === '' && value === undefined && /^(pane|group|image|scrollbar|row|cell|header)$/.test(role);
  return name.trim() === '' || labelled.has(plainName(name));
}

function valueLines({ value = '' }: Control): string[] {
  if (!/[\r\n]/.test(value) && value.length < MOST_CHARACTERS) return [];
  return [...value.split(/\r\n?|\n/), ...(value.length < MOST_CHARACTERS ? [] : ['[cut]'])];
}

export function controlText(control: Omit<Control, 'key'>, inFull = false, withValue = true): string {
  const { role, name, id, value, states, box } = control;
  if (!inFull && (role === 'text' || role === 'cell')) return shownText(control);
  const parts = [
    role,
    name !== '' && JSON.stringify(name),
    withValue && value !== undefined && value !== name && `= ${JSON.stringify(value)}`,
    ...states.filter((state) => state !== 'multiline'),
    id !== '' && (inFull || name === '') && `id:${id}`,
    inFull && area(box) > 0 && boxText(box),
  ];
  return `[${parts.filter(Boolean).join(' ')}]`;
}
