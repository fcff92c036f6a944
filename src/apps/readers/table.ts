import { bottom, centre, right, translate, type Box } from '../../core/geometry.js';
import { tableOf } from '../../layout/cells.js';
import { rowsIn } from '../../layout/field.js';
import { gapsIn, spans, type Gutter } from '../../layout/gutters.js';
import { boxAround, groupRows, lineOf, quantile, splitLine, type Boxed } from '../../layout/lines.js';
import type { Row } from '../../layout/screen.js';
import type { Sight } from '../../layout/view.js';
import type { Line, Word } from '../../ocr/reading.js';
import { doubtsIn, isWhole } from './fields.js';
import type { Contents, Piece, Reader } from './reader.js';
import { tablePlaces } from './table-place.js';
import { cellsOf, rowItem, rowLine, type CellText } from './table-rows.js';

interface TableCell extends Piece {
  readonly words: readonly Word[];
  /** A side of the region cuts it. */
  readonly cut: boolean;
}

/** In text heights: nearer to an edge than this, a scroll bar or the width of a space may hide that text goes on. */
const NEAR_EDGE = 3;
/** A sighting at an edge loses to one with this many doubtful words. */
const DOUBTS_AT_EDGE = 20;
/** Pixels by which letters that are set alike may differ in where they begin. */
const SLACK = 2;

const ELLIPSIS = /\S ?\.{2,3}$/;
const FIGURE = /^[^\p{L}]*\d[^\p{L}]*$/u;
const YEAR = /^(19|20)\d\d$/;

/** Any table, ruled or not. Its columns are found once all its cells lie side by side. */
export const table: Reader<TableCell> = {
  origin: 'up',
  scrollsSideways: true,
  find: tablePlaces,
  scan,
  assemble,
  tell: (items) => items.map((item) => rowLine(cellsOf(item))),
};

function scan({ screen }: Sight, region: Box): TableCell[] {
  const rows = rowsIn(screen, region);
  const middles = rows.map((row) => centre(boxAround(row)).y);
  const pitch = quantile(
    middles.slice(1).map((y, at) => y - middles[at]),
    0.5,
  );
  return rows.flatMap((row, index) => {
    // It may be sliding under the header.
    const isCrowded = index === 1 && middles[1] - middles[0] < 0.9 * pitch;
    return row
      .filter(({ box }) => isWhole(box, region))
      .map(({ box, words }) => {
        const unit = words[0].box.height;
        const toSide = Math.min(box.x - region.x, right(region) - right(box));
        const nearness = (distance: number): number => Math.max(0, 1 - distance / (NEAR_EDGE * unit));
        const risk = nearness(toSide) + nearness(bottom(region) - bottom(box)) + Number(isCrowded);
        return { box, words, cut: toSide <= 1, doubts: doubtsIn(words) + DOUBTS_AT_EDGE * risk };
      });
  });
}

function assemble(pieces: readonly TableCell[]): Contents {
  const lines = pieces.map(lineAt);
  const cutWords = new Set(lines.flatMap(({ words }, at) => (pieces[at].cut ? words : [])));
  const rows = groupRows(lines);
  const body = partedAtColumns(withoutCaptions(rows));
  if (body.length === 0) return { items: [] };

  const gutters = guttersOf(body);
  const cellOf = ({ text, words, box }: Line): CellText => ({
    text,
    // It may be two cells that were read as one.
    doubtful: doubtsIn(words) > 0 || (text !== '' && gutters.some((gutter) => spans(box, gutter))),
    cut: ELLIPSIS.test(text) || words.some((word) => cutWords.has(word)),
  });
  const items = tableOf(body, gutters, { vertical: [], horizontal: [] }).rows.map((row, index) => ({
    box: boxAround(body[index]),
    item: { ...(index === 0 && isHeader(row) && { header: true }), ...rowItem(row.map(cellOf)) },
  }));
  const left = rows.length - body.length;
  return { items, notes: left > 0 ? [`Lines above or below the table that were left out: ${left}.`] : [] };
}

/** Stitching moves a piece's box, and not those of its words. */
function lineAt({ box, words }: TableCell): Line {
  const seen = boxAround(words);
  const by = { x: box.x - seen.x, y: box.y - seen.y };
  return lineOf(
    words.map((word) => ({ ...word, box: translate(word.box, by) })),
    1,
  );
}

const guttersOf = (rows: readonly Row[]): Gutter[] =>
  gapsIn(rows.reduce((fullest, row) => (row.length >= fullest.length ? row : fullest), []));

/** A title above the table scrolls into view with it, and so does a note below. A last row may have one cell too. */
function withoutCaptions(rows: readonly Row[]): readonly Row[] {
  const gutters = guttersOf(rows);
  if (gutters.length === 0) return rows;
  const steps = rows.slice(1).map((row, at) => row[0].box.y - rows[at][0].box.y);
  const pitch = quantile(steps, 0.5);
  const goesOn = (at: number): boolean =>
    steps[at - 1] <= 1.2 * pitch && !gutters.some((gutter) => spans(rows[at][0].box, gutter));
  let end = rows.findLastIndex(({ length }) => length > 1) + 1;
  while (end < rows.length && goesOn(end)) end++;
  return rows.slice(
    rows.findIndex(({ length }) => length > 1),
    end,
  );
}

/** A figure set right can stand so near the next cell that OCR joins them. That cell still begins where its column does. */
function partedAtColumns(rows: readonly Row[]): Row[] {
  const count = (boxes: readonly Boxed[]): Map<number, number> => {
    const counts = new Map<number, number>();
    for (const { box } of boxes)
      for (let x = box.x - SLACK; x <= box.x + SLACK; x++) counts.set(x, (counts.get(x) ?? 0) + 1);
    return counts;
  };
  const [headings, cells] = [count(rows.at(0) ?? []), count(rows.flat())];
  const words = count(rows.flat().flatMap((line) => line.words));
  const beginsColumn = ({ x }: Box): boolean =>
    (words.get(x) ?? 0) > rows.length / 2 && (headings.has(x) || (cells.get(x) ?? 0) > rows.length / 4);
  return rows.map((row) => row.flatMap((line) => splitLine(line, (_, after) => beginsColumn(after))));
}

const isHeader = (row: Row): boolean => row.every(({ text }) => !FIGURE.test(text) || YEAR.test(text));
