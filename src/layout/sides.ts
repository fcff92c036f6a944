import { bottom, centre, grow, overlapY, type Box } from '../core/geometry.js';
import type { Line } from '../ocr/reading.js';
import { dividers, edgesBetween, passes, type Edge, type Edges } from './edges.js';
import { boxAround, groupRows, quantile, sameRow } from './lines.js';

/**
 * The text on the two sides of an upright divider or gap. The one hard question of reading order is whether the two
 * belong together row by row, as in a table or a form, or are each read to their end.
 */
interface Sides {
  /** Of each row, the line nearest to the divide, from top to bottom. */
  readonly left: readonly Line[];
  readonly right: readonly Line[];
}

const PROSE_WORDS = 5;
/** In a table, at least this share of the sparser side's lines has a partner in its row. */
const PAIRED = 0.75;

export function sidesOf(lines: readonly Line[], x: number): Sides {
  const rowsOn = (isLeft: boolean): Line[][] => groupRows(lines.filter(({ box }) => centre(box).x < x === isLeft));
  return { left: rowsOn(true).map((row) => row[row.length - 1]), right: rowsOn(false).map((row) => row[0]) };
}

/** Whether an upright edge among these lines is only the rule between two columns of a table. */
export function isTableRule(lines: readonly Line[], rule: Edge, edges: Edges): boolean {
  const { left, right } = sidesOf(lines, rule.at);
  const rows = Math.max(left.length, right.length);
  const extent = boxAround(lines);
  const crossings = edgesBetween(edges.horizontal, rule.start, rule.end).filter((edge) => passes(edge, rule.at));
  // Two panes' row separators can meet by chance, but their divider goes on below the last of those.
  const endsNear = (y: number): boolean => rule.end - y < (4 * extent.height) / rows;
  const amongText = edgesBetween(crossings, extent.y, bottom(extent)).length;
  if (amongText >= Math.max(Math.min(rows - 1, 2), rows / 3) && endsNear(crossings[crossings.length - 1].at))
    return true;
  // A list view rules only its columns. Unlike panes, those are many, short in words, and filled to the same row.
  if (!arePaired({ left, right }) || (isProse(left) && isProse(right))) return false;
  if (crossings.length === 0 && (rows < 4 || !endsNear(bottom(extent)))) return false;
  const uprights = edgesBetween(edges.vertical, extent.x, extent.x + extent.width);
  const rules = dividers(uprights, Math.max(rule.start, extent.y), Math.min(rule.end, bottom(extent)), 0.5);
  // The two sides of a thick divider have the same text before them, and count as one.
  return new Set(rules.map(({ at }) => lines.filter(({ box }) => box.x < at).length)).size >= 3;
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
  if (isProse(sparse) && isProse(full)) return !(arePaired({ left, right }) && [left, right].every(areWordyCells));
  if (sparse.length < 0.6 * alongside) return false;
  // A table's first column runs to its end, and a paragraph is no column of cells.
  if ((sparse === left || isProse(full)) && full.length >= 1.5 * sparse.length) return true;
  return shareWith(sparse, full, sameRow) < PAIRED;
}

function arePaired({ left, right }: Sides): boolean {
  return Math.min(shareWith(left, right, sameRow), shareWith(right, left, sameRow)) > PAIRED;
}

/** Sentences under a short heading, none of which runs on from the line before. */
function areWordyCells(lines: readonly Line[]): boolean {
  const runOn = lines.filter(({ text }) => /^\p{Ll}/u.test(text)).length;
  return runOn < lines.length / 4 && lines.some(({ words }) => words.length <= 2);
}

function isProse(lines: readonly Line[]): boolean {
  return (
    quantile(
      lines.map(({ words }) => words.length),
      0.5,
    ) >= PROSE_WORDS
  );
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
