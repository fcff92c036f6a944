/** Which cells share one text: it may run on into empty neighbours, or stand in merged cells. */
import type { Frame } from '../../../core/frame.js';
import { bottom, boxFromEdges, centre, right, union, type Box } from '../../../core/geometry.js';
import { quantile } from '../../../layout/lines.js';
import type { Grid } from './grid.js';
import { BORDER, FAINTEST_TEXT, inkOf, type Ink } from './ink.js';
import { lengthOf, Ruler } from './ruler.js';

export interface Slot {
  /** Indexes into the grid's tracks. */
  readonly column: number;
  readonly row: number;
  readonly box: Box;
  readonly ink: Ink;
}

/** One text, and the cells that it lies in. */
export interface Block {
  readonly owner: Slot;
  readonly slots: readonly Slot[];
  readonly ink: Box;
}

export interface Layout {
  readonly slots: readonly (readonly Slot[])[];
  readonly blocks: readonly Block[];
  /** The height of a usual row. */
  readonly unit: number;
  /** Whether a grid line runs along either side of the cell. */
  hasSide(slot: Slot): boolean;
}

/** In heights of a usual row. */
const WIDEST_SPACE = 0.36;
const WIDEST_PADDING = 0.4;
/** Grey levels. */
const SAME_FILL = 8;

export function layoutOf(frame: Frame, grid: Grid): Layout {
  const unit = quantile(grid.rows.map(lengthOf), 0.25);
  const slots = grid.rows.map((down, row) =>
    grid.columns.map((across, column): Slot => {
      const box = boxFromEdges(across.start, down.start, across.end, down.end);
      return { column, row, box, ink: inkOf(frame, grid.luma, box, unit) };
    }),
  );
  const seams = new Seams(grid, slots, unit);
  const groupOf = new Map<Slot, Slot[]>();
  for (const slot of slots.flat()) {
    if (!slot.ink.box) continue;
    const { row, column } = slot;
    const joined = [
      column > 0 && seams.runsAcross(slots[row][column - 1], slot) && groupOf.get(slots[row][column - 1]),
      row > 0 && seams.runsDown(slots[row - 1][column], slot) && groupOf.get(slots[row - 1][column]),
    ];
    const [group = [], other = []] = [...new Set(joined.flatMap((each) => (each ? [each] : [])))];
    for (const member of [...other, slot]) {
      group.push(member);
      groupOf.set(member, group);
    }
  }
  const hasSide = ({ row, column }: Slot): boolean =>
    [column, column + 1].some(
      (at) => at > 0 && at < grid.columns.length && seams.isRuled(slots[row][at - 1], slots[row][at]),
    );
  return { slots, unit, hasSide, blocks: [...new Set(groupOf.values())].map((group) => blockOf(group, unit)) };
}

/** Text runs on to the right of its cell, to the left if it is set right, and to both sides if it is centred. */
function blockOf(group: Slot[], unit: number): Block {
  const slots = group.sort((a, b) => a.row - b.row || a.column - b.column);
  const ink = slots.flatMap((slot) => slot.ink.box ?? []).reduce(union);
  const [first, last] = [slots[0], slots[slots.length - 1]];
  const padding = WIDEST_PADDING * unit;
  const centred = slots.slice(1, -1).find(({ box }) => Math.abs(centre(box).x - centre(ink).x) <= 2);
  const isSetRight = right(last.box) - right(ink) <= padding;
  const isPlain = first.row !== last.row || ink.x - first.box.x <= padding;
  return { slots, ink, owner: isPlain ? first : (centred ?? (isSetRight ? last : first)) };
}

class Seams {
  private readonly xs: Ruler;

  constructor(
    private readonly grid: Grid,
    private readonly slots: Layout['slots'],
    private readonly unit: number,
  ) {
    this.xs = new Ruler(grid.luma, 'x');
  }

  /** A spreadsheet leaves out the grid line that text runs across. Where it draws none, the spacing must tell. */
  runsAcross(left: Slot, next: Slot): boolean {
    const [before, after] = [left.ink.box, next.ink.box];
    if (!before || !after || left.ink.end < right(left.box)) return false;
    const gap = after.x - right(before);
    const size = Math.max(this.unit, Math.min(left.box.height, 1.6 * Math.max(before.height, after.height)));
    if (gap > WIDEST_SPACE * size + 1 || this.isRuled(left, next)) return false;
    if (this.isCrossed(left, next)) return true;
    const pairIn = (row: readonly Slot[]): [Slot, Slot] => [row[left.column], row[next.column]];
    const around = this.slots.filter((_, row) => Math.abs(row - left.row) === 1).map(pairIn);
    const hasLine = (pair: [Slot, Slot]): boolean =>
      Math.abs(pair[0].ink.background - left.ink.background) <= SAME_FILL && this.isRuled(...pair);
    if (around.every((pair) => hasLine(pair) || this.isCrossed(...pair))) return true;
    // Text of the cell's own begins where that of others in its column does.
    return !this.slots
      .map(pairIn)
      .some(
        (pair) => pair[1] !== next && Math.abs((pair[1].ink.box?.x ?? 0) - after.x) <= 1 && !this.isCrossed(...pair),
      );
  }

  runsDown(upper: Slot, next: Slot): boolean {
    const [above, below] = [upper.ink.box, next.ink.box];
    if (!above || !below || bottom(above) < bottom(upper.box) - 1 || below.y > next.box.y + 1) return false;
    const [top, foot] = [bottom(upper.box), Math.max(next.box.y, bottom(upper.box) + 1)];
    const seam = boxFromEdges(next.box.x + BORDER, top, right(next.box) - BORDER, foot);
    return this.inkShare(seam, next, SAME_FILL) < 0.9 && this.inkShare(seam, next, FAINTEST_TEXT) > 0;
  }

  private isCrossed(left: Slot, next: Slot): boolean {
    const { box } = next.ink;
    if (!box || !left.ink.box || this.isRuled(left, next)) return false;
    return this.inkShare(boxFromEdges(right(left.box), box.y, next.box.x, bottom(box)), next, FAINTEST_TEXT) > 0;
  }

  isRuled(left: Slot, next: Slot): boolean {
    const across = { start: left.box.y + 1, end: bottom(left.box) - 1 };
    return this.xs.rules({ start: right(left.box) - 1, end: next.box.x + 2 }, across, 0.85, 2).length > 0;
  }

  private inkShare(box: Box, { ink }: Slot, least: number): number {
    const { width, values } = this.grid.luma;
    let count = 0;
    for (let y = box.y; y < bottom(box); y++)
      for (let x = box.x; x < right(box); x++)
        count += Number(Math.abs(values[y * width + x] - ink.background) >= least);
    return count / Math.max(1, box.width * box.height);
  }
}
