import { centre, grow, overlapY } from '../core/geometry.js';
import type { Line } from '../ocr/reading.js';
import { separateColumns } from './columns.js';
import type { Edges } from './edges.js';
import { boxAround, isRuledOff, quantile, textHeight } from './lines.js';
import type { Block, Row } from './screen.js';
import { findTables } from './tables.js';

/** In text heights: the usual gap between the lines of a paragraph, and how much wider a gap ends it. */
const LEADING = { least: 0.3, most: 1 };
const PARAGRAPH_GAP = 0.5;

/** A pane's paragraphs and tables, in reading order. */
export function findBlocks(lines: readonly Line[], edges: Edges): Block[] {
  return separateColumns(lines, edges).flatMap((rows) => {
    const blocks: Block[] = [];
    let next = 0;
    for (const { first, last, block } of findTables(rows, edges)) {
      blocks.push(...paragraphs(rows.slice(next, first), edges), block);
      next = last + 1;
    }
    return [...blocks, ...paragraphs(rows.slice(next), edges)];
  });
}

function paragraphs(rows: readonly Row[], edges: Edges): Block[] {
  const unit = textHeight(rows.flat());
  // A row with no tall or hanging letters has less ink, but takes the same room.
  const slots = rows.map(boxAround).map((box) => grow(box, 0, Math.max(0, (unit - box.height) / 2)));
  const gaps = slots.slice(1).map((slot, index) => -overlapY(slots[index], slot) / unit);
  const leading = Math.min(Math.max(quantile(gaps, 0.25), LEADING.least), LEADING.most);
  const groups: Row[][] = [];
  rows.forEach((row, index) => {
    const continues =
      index > 0 &&
      gaps[index - 1] <= leading + PARAGRAPH_GAP &&
      !isRuledOff(rows[index - 1], row, centre(row[0].box).x, edges.horizontal);
    if (continues) groups[groups.length - 1].push(row);
    else groups.push([row]);
  });
  return groups.map((group) => ({ kind: 'text', box: boxAround(group.flat()), rows: group }));
}
