/** Cells as rows, with what is missing between them. */
import { boxAround } from '../../../layout/lines.js';
import type { Contents } from '../reader.js';
import { rowItem } from '../table-rows.js';
import { columnLetters, type Address } from './address.js';
import type { Cell } from './cells.js';

export interface Rows extends Contents {
  readonly cells: readonly Cell[];
}

export interface Bounds {
  readonly first?: Address;
  readonly last?: Address;
}

/** More stretches than this are only counted. */
const MOST_NAMED = 12;
const UNSEEN = { text: '', doubtful: true };

/** Without `last`, the rows and columns after the last text are left out. */
export function rowsOf(all: readonly Cell[], { first, last }: Bounds = {}): Rows {
  const cells = all.filter((cell) => (!first || isBefore(first, cell)) && (!last || isBefore(cell, last)));
  const start = first ?? corner(cells, Math.min, Infinity);
  const filled = cells.filter(({ text, doubtful, covered }) => text !== '' || (doubtful && !covered));
  const end = last ?? corner(filled, Math.max, 0);
  const byRow = new Map<number, Map<number, Cell>>();
  for (const cell of cells.filter((each) => isBefore(each, end)))
    byRow.getOrInsertComputed(cell.row, () => new Map()).set(cell.column, cell);
  const rows = [...byRow].sort(([a], [b]) => a - b);
  const seenColumns = new Set(rows.flatMap(([, row]) => [...row.keys()]));
  const columns = Array.from({ length: Math.max(0, end.column - start.column + 1) }, (_, at) => start.column + at);

  const items = rows.map(([row, seen]) => ({
    box: boxAround([...seen.values()]),
    item: {
      row,
      ...(start.column > 1 && { column: columnLetters(start.column) }),
      ...rowItem(columns.map((column) => seen.get(column) ?? UNSEEN)),
    },
  }));
  // With no bound to reach, the last column is the one that the window's edge cuts.
  const isWanted = (column: number): boolean => last !== undefined || column < end.column;
  const wanted = [...seenColumns].filter(isWanted);
  const rowsWhere = (holds: (row: Map<number, Cell>) => boolean): [number, number][] =>
    stretchesOf(rows.filter(([, row]) => holds(row)).map(([number]) => number));
  const gaps = [
    named('Rows hidden or not seen', missing([...byRow.keys()], start.row, end.row), String),
    named('Columns hidden or not seen', missing([...seenColumns], start.column, end.column), columnLetters),
    named(
      'Rows seen only in part',
      rowsWhere((row) => wanted.some((column) => !row.has(column))),
      String,
    ),
    named(
      'Rows partly under a chart or a window',
      rowsWhere((row) => [...row.values()].some(({ covered }) => covered)),
      String,
    ),
  ].flat();
  const notes =
    items.length > 0
      ? [`The cells of a row are columns ${columnLetters(start.column)} to ${columnLetters(end.column)}.`]
      : [];
  return { items, notes, gaps, cells: all };
}

const isBefore = (a: Address, b: Address): boolean => a.row <= b.row && a.column <= b.column;

function corner(cells: readonly Address[], pick: (a: number, b: number) => number, none: number): Address {
  return cells.reduce((a, b) => ({ row: pick(a.row, b.row), column: pick(a.column, b.column) }), {
    row: none,
    column: none,
  });
}

function missing(seen: readonly number[], from: number, to: number): [number, number][] {
  const posts = [from - 1, ...seen.toSorted((a, b) => a - b), to + 1];
  return posts
    .slice(1)
    .flatMap((post, at): [number, number][] => (post - posts[at] > 1 ? [[posts[at] + 1, post - 1]] : []));
}

function stretchesOf(ascending: readonly number[]): [number, number][] {
  const stretches: [number, number][] = [];
  for (const number of ascending) {
    const latest = stretches.at(-1);
    if (latest?.[1] === number - 1) latest[1] = number;
    else stretches.push([number, number]);
  }
  return stretches;
}

function named(what: string, stretches: readonly [number, number][], spell: (number: number) => string): string[] {
  const names = stretches
    .slice(0, MOST_NAMED)
    .map(([from, to]) => (from === to ? spell(from) : `${spell(from)} to ${spell(to)}`));
  const more = stretches.length - names.length;
  return names.length > 0 ? [`${what}: ${names.join(', ')}${more > 0 ? `, and ${more} more stretches` : ''}.`] : [];
}
