import { bottom, centre, grow, overlapY, type Box } from '../core/geometry.js';
import type { Line } from '../ocr/reading.js';
import { edgesBetween, passes, type Edges } from './edges.js';
import { boxAround, groupRows, median, sameRow } from './lines.js';

/**
 * The text on the two sides of an upright divider or gap. The one hard question of reading order is whether the two
 * belong together row by row, as in a table or a form, or are each read to their end.
 */
export interface Sides {
  readonly x: number;
  /** Of each row, the line nearest to `x`, from top to bottom. */
  readonly left: readonly Line[];
  readonly right: readonly Line[];
}

const PROSE_WORDS = 5;
/** In a table, at least this share of the sparser side's lines has a partner in its row. */
const PAIRED = 0.75;

export function sidesOf(lines: readonly Line[], x: number): Sides {
  const rowsOn = (isLeft: boolean): Line[][] => groupRows(lines.filter(({ box }) => centre(box).x < x === isLeft));
  return { x, left: rowsOn(true).map((row) => row[row.length - 1]), right: rowsOn(false).map((row) => row[0]) };
}

/** Whether the divider between the sides, from `top` to `end`, is only the rule between two columns of a table. */
export function isTableRule(sides: Sides, top: number, end: number, edges: Edges): boolean {
  const { x, left, right } = sides;
  const rows = Math.max(left.length, right.length);
  const crossings = edgesBetween(edges.horizontal, top + 1, end - 1).filter((edge) => passes(edge, x)).length;
  if (crossings >= 2 && crossings >= rows / 3) return true;
  // A list view rules only its columns. Unlike panes, those are many, short in words, and filled to the same row.
  const ends = (position: number, other: number): boolean => Math.abs(position - other) < (end - top) / 10;
  const rules = edges.vertical.filter((edge) => ends(edge.start, top) && ends(edge.end, end)).length;
  return (
    rules >= 3 &&
    rows >= 4 &&
    !(isProse(left) && isProse(right)) &&
    shareWith(left, right, sameRow) > 0.9 &&
    shareWith(right, left, sameRow) > 0.9
  );
}

/** Whether sides with nothing but a gap between them are columns, each to be read to its end. */
export function areColumns({ left, right }: Sides): boolean {
  const [sparse, full] = left.length <= right.length ? [left, right] : [right, left];
  if (sparse.length < 3) return false;
  // The two sides of a chat take turns, and times or counts stand beside only some of a list's lines.
  const extent = grow(boxAround(sparse), 0, 2);
  const alongside = full.filter(({ box }) => box.y < bottom(extent) && bottom(box) > extent.y).length;
  const isNear = (a: Box, b: Box): boolean => overlapY(a, b) > -a.height / 2;
  if (shareWith(sparse, full, isNear) < 0.6) return false;
  if (isProse(sparse) && isProse(full)) return true;
  if (sparse.length < 0.6 * alongside) return false;
  if (isProse(full) && full.length >= 1.5 * sparse.length) return true;
  return shareWith(sparse, full, sameRow) < PAIRED;
}

function isProse(lines: readonly Line[]): boolean {
  return median(lines.map(({ words }) => words.length)) >= PROSE_WORDS;
}

/** The share of `lines` that are `related` to the nearest of `others`. Both run from top to bottom. */
function shareWith(lines: readonly Line[], others: readonly Line[], related: (a: Box, b: Box) => boolean): number {
  let next = 0;
  const matched = lines.filter(({ box }) => {
    while (next < others.length && centre(others[next].box).y < centre(box).y) next++;
    return others.slice(Math.max(0, next - 1), next + 1).some((other) => related(box, other.box));
  });
  return matched.length / lines.length;
}
