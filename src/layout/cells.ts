import { bottom, boxFromEdges, centre, right, union, type Box } from '../core/geometry.js';
import type { Line } from '../ocr/reading.js';
import { dividers, edgesBetween, type Edges } from './edges.js';
import { spans, type Gutter } from './gutters.js';
import { boxAround, isRuledOff, lineOf, quantile } from './lines.js';
import type { Block, Row } from './screen.js';

/** Gives every row one cell for each column. A cell that spans columns goes into the first of them. */
export function tableOf(body: readonly Row[], gutters: readonly Gutter[], edges: Edges): Block {
  const box = boxAround(body.flat());
  const columns = columnsOf(withoutSpans(body, gutters), box, edges);
  const rows = joinWrappedRows(body, box, edges).map((lines) => {
    const rowBox = boxAround(lines);
    const cells = columns.map((): Line[] => []);
    for (const line of lines)
      cells[columns.findIndex((column, index) => right(column) > line.box.x || index === columns.length - 1)].push(
        line,
      );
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

/** A few cells across a gutter do not undo it; many show that it was only a wide space. */
function withoutSpans(body: readonly Row[], gutters: readonly Gutter[]): Row[] {
  const real = gutters.filter(
    (gutter) => body.flat().filter(({ box }) => spans(box, gutter)).length <= body.length / 4,
  );
  return body.map((row) => row.filter(({ box }) => !real.some((gutter) => spans(box, gutter))));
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
  const rules = dividers(edges.vertical, table.y, bottom(table), 0.5);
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

/** Where rules part the rows, a row that follows closely with no rule above it is the last one's wrapped text. */
function joinWrappedRows(body: readonly Row[], table: Box, edges: Edges): readonly Row[] {
  const steps = body.slice(1).map((row, index) => ({
    pitch: centre(boxAround(row)).y - centre(boxAround(body[index])).y,
    isRuled: isRuledOff(body[index], row, centre(table).x, edges.horizontal),
  }));
  const ruled = steps.filter(({ isRuled }) => isRuled).map(({ pitch }) => pitch);
  if (ruled.length < 2) return body;
  // A faint rule can be lost, so its absence alone must never join two rows.
  const closely = 0.8 * quantile(ruled, 0.25);
  const rows = [[...body[0]]];
  steps.forEach(({ pitch, isRuled }, index) => {
    if (isRuled || pitch > closely) rows.push([]);
    rows[rows.length - 1].push(...body[index + 1]);
  });
  return rows;
}
