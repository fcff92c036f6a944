import { centre, overlapY, right } from '../core/geometry.js';
import type { Line } from '../ocr/reading.js';
import { tableOf } from './cells.js';
import type { Edges } from './edges.js';
import { gapsIn, growRun, middleOf, narrow, spans, widthOf, type Gutter, type Run } from './gutters.js';
import { boxAround, quantile, splitLine, textHeight } from './lines.js';
import type { Block, Row } from './screen.js';

/** A table, made of the rows from `first` to `last`. */
interface FoundTable {
  readonly first: number;
  readonly last: number;
  readonly block: Block;
}

const MIN_ROWS = 3;
/** A list with a time beside every second or third line is no table. */
const MIN_FILLED_ROWS = 0.6;
/** More rows than this with one line each, as in the empty part of a sheet, end a table. */
const MAX_SINGLES = 3;
/** In text heights. */
const MIN_GUTTER = 0.5;
const MAX_ROW_GAP = 3.5;

/** Runs of rows whose gaps line up, from top to bottom. Rules refine the cells, but none are needed. */
export function findTables(rows: readonly Row[], edges: Edges): FoundTable[] {
  const unit = textHeight(rows.flat());
  const boxes = rows.map(boxAround);
  // A row that is as full as the next is surely in the body, where a tool bar or a misread icon cannot mislead.
  const fullness = (index: number): number => Math.min(rows[index].length, rows.at(index + 1)?.length ?? 0);
  const seeds = [...rows.keys()].filter((index) => fullness(index) > 1).sort((a, b) => fullness(b) - fullness(a));
  const taken = new Set<number>();
  const tables: FoundTable[] = [];
  for (const seed of seeds) {
    if (taken.has(seed)) continue;
    const seedRow = rows[seed].length === fullness(seed) ? rows[seed] : rows[seed + 1];
    const run = growRun(seed, gapsIn(seedRow), rows.length, (index, neighbour, gutters) => {
      const isFar = -overlapY(boxes[index], boxes[neighbour]) > MAX_ROW_GAP * unit;
      const recentFrom = index > seed ? Math.max(seed, index - MAX_SINGLES) : index;
      const hasRunOut = rows.slice(recentFrom, recentFrom + MAX_SINGLES + 1).every(({ length }) => length === 1);
      return taken.has(index) || isFar || hasRunOut ? undefined : guttersLeftBy(rows[index], gutters, unit);
    });
    const { first, last } = trim(run, rows, seedRow, unit);
    const body = rows.slice(first, last + 1).map((row) => cutAtGutters(row, run.gutters, unit));
    const filled = body.filter((row) => row.length > 1).length;
    if (filled < MIN_ROWS || filled < MIN_FILLED_ROWS * body.length) continue;
    // Nor are lines that stand half a row apart, as a list's names, times and previews do.
    const gaps = boxes.slice(first, last).map((box, index) => -overlapY(box, boxes[first + index + 1]));
    if (quantile(gaps, 0.5) <= 0) continue;
    for (let index = first; index <= last; index++) taken.add(index);
    tables.push({ first, last, block: tableOf(body, run.gutters, edges) });
  }
  return tables.sort((a, b) => a.first - b.first);
}

/** Nothing if the row does not fit. A full row may have a cell that spans columns; a sparse one that does is a caption. */
function guttersLeftBy(row: Row, gutters: readonly Gutter[], unit: number): Gutter[] | undefined {
  const cells = cutAtGutters(row, gutters, unit);
  const free = gutters.map((gutter) => narrow(gutter, cells));
  const isOpen = free.map((gutter) => widthOf(gutter) >= MIN_GUTTER * unit);
  const allowed = cells.length > gutters.length / 2 ? gutters.length / 3 : 0;
  if (isOpen.filter((open) => !open).length > allowed) return undefined;
  return free.map((gutter, column) => (isOpen[column] ? gutter : gutters[column]));
}

/** Two full cells can stand so close that OCR makes one line of them; the gap is still wider than a space. */
function cutAtGutters(row: Row, gutters: readonly Gutter[], unit: number): Row {
  return row.flatMap((line) =>
    splitLine(
      line,
      (before, after) =>
        after.x - right(before) >= 0.75 * unit &&
        gutters.some((gutter) => spans(line.box, gutter) && right(before) < gutter.right && after.x > gutter.left),
    ),
  );
}

/** Titles, tool bars and footers fit between the gutters by chance, and do not fill the columns one line each. */
function trim(
  { first, last, gutters }: Run,
  rows: readonly Row[],
  seed: Row,
  unit: number,
): Pick<Run, 'first' | 'last'> {
  const linesUp = ({ box }: Line): boolean =>
    seed.some((cell) => Math.min(Math.abs(cell.box.x - box.x), Math.abs(right(cell.box) - right(box))) < 2 * unit);
  const belongs = (row: Row): boolean => {
    const columns = new Set(row.map(({ box }) => gutters.findIndex((gutter) => middleOf(gutter) > centre(box).x)));
    return columns.size > 1 && (columns.size === row.length || row.filter(linesUp).length >= 0.6 * row.length);
  };
  while (first < last && !belongs(rows[first])) first++;
  while (first < last && !belongs(rows[last])) last--;
  return { first, last };
}
