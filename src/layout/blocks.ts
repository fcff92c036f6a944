import { centre, overlapY, union } from '../core/geometry.js';
import type { Line } from '../ocr/reading.js';
import { separateColumns } from './columns.js';
import type { Edges } from './edges.js';
import { boxAround, isRuledOff, textHeight } from './lines.js';
import type { Block, Row } from './screen.js';
import { findTables } from './tables.js';

/** In text heights. Lines of one paragraph stand closer. */
const PARAGRAPH_GAP = 0.95;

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
  const blocks: Block[] = [];
  for (const row of rows) {
    const box = boxAround(row);
    const open = blocks.at(-1);
    const continues =
      open &&
      -overlapY(open.box, box) <= PARAGRAPH_GAP * Math.max(unit, box.height) &&
      !isRuledOff(open.rows[open.rows.length - 1], row, centre(row[0].box).x, edges.horizontal);
    if (continues) blocks[blocks.length - 1] = { kind: 'text', box: union(open.box, box), rows: [...open.rows, row] };
    else blocks.push({ kind: 'text', box, rows: [row] });
  }
  return blocks;
}
