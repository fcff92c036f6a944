import { bottom, boxFromEdges, centre, overlapY, right, union, type Box } from '../core/geometry.js';
import type { Line } from '../ocr/reading.js';
import { cover, edgesBetween, type Edges } from './edges.js';
import { gapsIn, growRun, middleOf, narrow, widthOf, type Gutter, type Run } from './gutters.js';
import { boxAround, isRuledOff, lineOf, splitLine, textHeight } from './lines.js';
import type { Block, Row } from './screen.js';

/** A table, made of the rows from `first` to `last`. */
export interface FoundTable {
  readonly first: number;
  readonly last: number;
  readonly block: Block;
}

const MIN_ROWS = 3;
/** A list with a time beside every second or third line is no table. */
const MIN_FILLED_ROWS = 0.6;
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
      if (taken.has(index) || -overlapY(boxes[index], boxes[neighbour]) > MAX_ROW_GAP * unit) return undefined;
      const row = cutAtGutters(rows[index], gutters, unit);
      const free = gutters.map((gutter) => narrow(gutter, row));
      return free.every((gutter) => widthOf(gutter) >= MIN_GUTTER * unit) ? free : undefined;
    });
    const { first, last } = trim(run, rows);
    const body = rows.slice(first, last + 1).map((row) => cutAtGutters(row, run.gutters, unit));
    const filled = body.filter((row) => row.length > 1).length;
    if (filled < MIN_ROWS || filled < MIN_FILLED_ROWS * body.length) continue;
    for (let index = first; index <= last; index++) taken.add(index);
    tables.push({ first, last, block: tableOf(body, edges) });
  }
  return tables.sort((a, b) => a.first - b.first);
}

/** Two full cells can stand so close that OCR makes one line of them; the gap is still wider than a space. */
function cutAtGutters(row: Row, gutters: readonly Gutter[], unit: number): Row {
  return row.flatMap((line) =>
    splitLine(
      line,
      (before, after) =>
        after.x - right(before) >= 0.75 * unit &&
        gutters.some(
          (gutter) =>
            gutter.left >= line.box.x &&
            gutter.right <= right(line.box) &&
            right(before) < gutter.right &&
            after.x > gutter.left,
        ),
    ),
  );
}

/** Titles, tool bars and footers fit between the gutters by chance, and do not fill the columns one line each. */
function trim({ first, last, gutters }: Run, rows: readonly Row[]): Pick<Run, 'first' | 'last'> {
  const belongs = (row: Row): boolean => {
    const columns = new Set(row.map(({ box }) => gutters.findIndex((gutter) => middleOf(gutter) > centre(box).x)));
    return columns.size > 1 && row.length - columns.size <= row.length / 4;
  };
  while (first < last && !belongs(rows[first])) first++;
  while (first < last && !belongs(rows[last])) last--;
  return { first, last };
}

function tableOf(body: readonly Row[], edges: Edges): Block {
  const box = boxAround(body.flat());
  const columns = columnsOf(body, box, edges);
  const rows = joinWrappedRows(body, box, edges).map((lines) => {
    const rowBox = boxAround(lines);
    const cells = columns.map((): Line[] => []);
    for (const line of lines) cells[columns.findLastIndex(({ x }) => x <= line.box.x)].push(line);
    return cells.map((parts, index): Line => {
      if (parts.length > 0)
        return lineOf(
          parts.flatMap(({ words }) => words),
          Math.min(...parts.map(({ confidence }) => confidence)),
        );
      const column = columns[index];
      return {
        text: '',
        words: [],
        confidence: 1,
        box: boxFromEdges(column.x, rowBox.y, right(column), bottom(rowBox)),
      };
    });
  });
  return { kind: 'table', box, rows };
}

/** Strips of text with clear space between them, from left to right. */
function columnsOf(body: readonly Row[], table: Box, edges: Edges): Box[] {
  const strips: { box: Box; rows: Set<number> }[] = [];
  const cells = body.flatMap((row, index) => row.map(({ box }) => ({ box, index })));
  for (const { box, index } of cells.sort((a, b) => a.box.x - b.box.x)) {
    const strip = strips.at(-1);
    if (strip && box.x < right(strip.box)) {
      strip.box = union(strip.box, box);
      strip.rows.add(index);
    } else strips.push({ box, rows: new Set([index]) });
  }
  // A heading at the left of its column, over numbers at the right, makes two strips that never share a row.
  const rules = edges.vertical.filter((edge) => cover(edge, table.y, bottom(table)) > table.height / 2);
  const columns: typeof strips = [];
  for (const strip of strips) {
    const column = columns.at(-1);
    const belongs =
      column &&
      (column.rows.has(0) || strip.rows.has(0)) &&
      (column.rows.size === 1 || strip.rows.size === 1) &&
      ![...strip.rows].some((index) => column.rows.has(index)) &&
      edgesBetween(rules, right(column.box), strip.box.x).length === 0;
    if (belongs)
      columns[columns.length - 1] = {
        box: union(column.box, strip.box),
        rows: new Set([...column.rows, ...strip.rows]),
      };
    else columns.push(strip);
  }
  return columns.map(({ box }) => box);
}

/** Where rules part the rows, a row with no rule above it and fewer cells than the last is that one's wrapped text. */
function joinWrappedRows(body: readonly Row[], table: Box, edges: Edges): Row[] {
  const ruledAbove = body.map(
    (row, index) => index === 0 || isRuledOff(body[index - 1], row, centre(table).x, edges.horizontal),
  );
  if (ruledAbove.filter(Boolean).length <= Math.max(2, body.length / 2)) return [...body];
  const rows: Line[][] = [];
  body.forEach((row, index) => {
    const above = rows[rows.length - 1];
    if (ruledAbove[index] || row.length >= above.length) rows.push([...row]);
    else above.push(...row);
  });
  return rows;
}
