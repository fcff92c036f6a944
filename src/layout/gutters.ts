import { right, type Box } from '../core/geometry.js';
import type { Row } from './screen.js';

/** A stretch of x, free of text in every row of some run of rows. */
export interface Gutter {
  readonly left: number;
  readonly right: number;
}

/** Rows from `first` to `last`, and the gutters that run through them all. */
export interface Run {
  readonly first: number;
  readonly last: number;
  readonly gutters: readonly Gutter[];
}

export const widthOf = (gutter: Gutter): number => gutter.right - gutter.left;
export const middleOf = (gutter: Gutter): number => (gutter.left + gutter.right) / 2;

export function gapsIn(row: Row): Gutter[] {
  return row.slice(1).map((line, index) => ({ left: right(row[index].box), right: line.box.x }));
}

/** The widest part of the gutter that the row leaves free. */
export function narrow(gutter: Gutter, row: Row): Gutter {
  let widest: Gutter = { left: gutter.left, right: gutter.left };
  let { left } = gutter;
  const keep = (end: number): void => {
    if (end - left > widthOf(widest)) widest = { left, right: end };
  };
  for (const { box } of row) {
    if (box.x >= gutter.right) break;
    keep(box.x);
    left = Math.max(left, right(box));
  }
  keep(gutter.right);
  return widest;
}

/** Grows a run from one row, down and then up, for as long as `admit` gives the gutters that the next row leaves. */
export function growRun(
  seed: number,
  seedGutters: readonly Gutter[],
  rowCount: number,
  admit: (index: number, neighbour: number, gutters: readonly Gutter[]) => readonly Gutter[] | undefined,
): Run {
  let gutters = seedGutters;
  const reach = (direction: number): number => {
    for (let end = seed; ; end += direction) {
      const next = end + direction;
      const left = next >= 0 && next < rowCount ? admit(next, end, gutters) : undefined;
      if (!left) return end;
      gutters = left;
    }
  };
  const [last, first] = [reach(1), reach(-1)];
  return { first, last, gutters };
}

export function spans(box: Box, gutter: Gutter): boolean {
  return box.x <= gutter.left && right(box) >= gutter.right;
}
