/** One frame of a sheet as cells, each named by its address. */
import { bottom, centre, containsPoint, grow, right, type Box } from '../../../core/geometry.js';
import { textElements } from '../../../layout/screen.js';
import type { Sight } from '../../../layout/view.js';
import type { Plane } from '../../../ocr/plane.js';
import type { Word } from '../../../ocr/reading.js';
import type { Piece } from '../reader.js';
import { cellText, type CellText } from '../table-rows.js';
import { addressText, type Address } from './address.js';
import { layoutOf, type Block, type Layout, type Slot } from './blocks.js';
import { coveredSlots } from './covers.js';
import type { Grid } from './grid.js';

export interface Cell extends Piece, Address, CellText {
  /** It lies at an edge of the grid, beyond which there may be more of it. */
  readonly atEdge?: boolean;
  readonly covered?: boolean;
  /** The contrast of its text alone, until that has been read. */
  readonly picture?: Plane;
}

/** A sighting at an edge loses to any other, and one under a chart even to that. */
export function doubtsOf({ doubtful, cut, atEdge, covered }: Omit<Cell, 'doubts'>): number {
  return (
    Number(doubtful ?? false) + 2 * Number(cut ?? false) + 4 * Number(atEdge ?? false) + 8 * Number(covered ?? false)
  );
}

export function cellsIn({ frame, screen }: Sight, grid: Grid): Cell[] {
  const layout = layoutOf(frame, grid);
  const hidden = coveredSlots(layout);
  const blockOf = new Map(layout.blocks.map((block) => [block.owner, block]));
  const words = textElements(screen).flatMap((element) => element.words);
  return layout.slots.flatMap((row, index) => {
    const inRow = words.filter(({ box }) => centre(box).y >= row[0].box.y);
    const near = inRow.filter(({ box }) => centre(box).y < bottom(row[0].box));
    return row.flatMap((slot) => {
      const address = { column: grid.columns[slot.column].number, row: grid.rows[index].number };
      const { partial } = grid.columns[slot.column];
      const block = blockOf.get(slot);
      const covered = hidden.has(slot);
      // The text of a column that is partly out of sight may all lie in that part.
      if (partial && (covered || !block)) return [];
      const isLast = index === grid.rows.length - 1;
      const content = covered
        ? { text: '', doubtful: true, covered }
        : block
          ? contentOf(block, layout, grid, block.slots.length > 1 ? inRow : near)
          : { text: '' };
      const cell = {
        ...address,
        key: addressText(address),
        box: slot.box,
        ...content,
        ...(isLast && { atEdge: true }),
      };
      return [{ ...cell, doubts: doubtsOf(cell) }];
    });
  });
}

function contentOf(block: Block, layout: Layout, grid: Grid, words: readonly Word[]): CellText & Partial<Cell> {
  const around = grow(block.ink, 2);
  const [first, last] = [block.slots[0], block.slots[block.slots.length - 1]];
  const [firstColumn, lastColumn] = [grid.columns[first.column], grid.columns[last.column]];
  const room = last.ink.end - right(block.ink);
  const isAtStart = first.column === 0 && firstColumn.number > 1 && block.ink.x - first.box.x <= 0;
  const isAtEnd = last.column === grid.columns.length - 1 && room <= 0.6 * layout.unit && lastColumn.partial === true;
  const partial = firstColumn.partial ?? lastColumn.partial;
  return {
    ...cellText(words.filter(({ box }) => containsPoint(around, centre(box)))),
    cut: isAtStart || isAtEnd || last.ink.hasArrow || isClipped(block, last, layout),
    atEdge: isAtStart || partial === true || lastColumn.partial === true,
    picture: pictureOf(block, grid),
  };
}

/** Text that is set left and runs up to the very edge, where a neighbour stops it. */
function isClipped({ ink, slots }: Block, last: Slot, { slots: all, unit }: Layout): boolean {
  const isSetLeft = ink.x - slots[0].box.x <= unit / 4;
  const isStopped = last.ink.end < right(last.box) || all[last.row].at(last.column + 1)?.ink.box !== undefined;
  return isSetLeft && isStopped && right(ink) >= last.ink.end - Number(last.ink.end < right(last.box));
}

function pictureOf({ ink, slots, owner }: Block, { luma }: Grid): Plane {
  const box = grow(ink, 1);
  const values = new Uint8Array(box.width * box.height);
  const paint = (area: Box, contrastAt: (x: number, y: number) => number): void => {
    for (let y = Math.max(area.y, box.y); y < Math.min(bottom(area), bottom(box)); y++)
      for (let x = Math.max(area.x, box.x); x < Math.min(right(area), right(box)); x++)
        values[(y - box.y) * box.width + x - box.x] = contrastAt(x, y);
  };
  // The text also lies where the grid lines would.
  if (slots.length > 1) paint(ink, (x, y) => Math.abs(luma.values[y * luma.width + x] - owner.ink.background));
  for (const slot of slots) {
    const { width, values: contrast } = slot.ink.contrast;
    paint(slot.box, (x, y) => contrast[(y - slot.box.y) * width + x - slot.box.x]);
  }
  return { width: box.width, height: box.height, values };
}
