import type { Frame } from '../core/frame.js';
import { area, boundsOf, type Box } from '../core/geometry.js';
import type { Line, Reading } from '../ocr/reading.js';
import { findBlocks } from './blocks.js';
import { findBoxes } from './boxes.js';
import { findEdges } from './edges.js';
import { groupRows, splitAtRules, within } from './lines.js';
import { findPanes } from './panes.js';
import type { Block, Element, Screen } from './screen.js';

/** A box with more lines than this in it is a card or a dialog, not a control. */
const MAX_BOX_LINES = 3;

export function layOut(frame: Frame, reading: Reading): Screen {
  const ink = reading.lines.flatMap(({ words }) => words.map(({ box }) => box));
  const edges = findEdges(frame, ink);
  const lines = reading.lines.flatMap((line) => splitAtRules(line, edges.vertical));
  const icons = reading.marks.map((box): Element => ({ role: 'icon', box, words: [], confidence: 1 }));
  const areas = findPanes({ box: boundsOf(frame), lines, marks: icons }, edges);
  const panes = areas.map((part, index) => ({
    name: `pane${index + 1}`,
    box: part.box,
    blocks: findBlocks(part.lines, edges),
  }));
  const shapes = [...icons, ...findBoxes(edges).flatMap((box) => boxElement(box, lines, icons))];
  const elements = [
    ...panes.flatMap(({ blocks }) => blocks.flatMap(textElements)),
    // A shape in a pane with no text or icon belongs to no listed pane, so the whole frame comes last.
    ...new Set(
      [...panes.map(({ box }) => box), boundsOf(frame)].flatMap((box) => groupRows(within(shapes, box)).flat()),
    ),
  ];
  return { width: frame.width, height: frame.height, panes, elements };
}

function textElements({ kind, rows }: Block): Element[] {
  const role = kind === 'table' ? 'cell' : 'text';
  return rows.flat().map(({ box, words, confidence }) => ({ role, box, words, confidence }));
}

function boxElement(box: Box, lines: readonly Line[], icons: readonly Element[]): Element[] {
  const inside = groupRows(within(lines, box)).flat();
  const isIcon = within(icons, box).some((icon) => area(icon.box) > 0.6 * area(box));
  if (isIcon || inside.length > MAX_BOX_LINES) return [];
  const confidence = Math.min(1, ...inside.map((line) => line.confidence));
  return [{ role: 'box', box, words: inside.flatMap(({ words }) => words), confidence }];
}
