import { bottom, centre, right, type Box } from '../../core/geometry.js';
import { tableOf } from '../../layout/cells.js';
import { rowsIn } from '../../layout/field.js';
import { gapsIn, spans } from '../../layout/gutters.js';
import { boxAround, groupRows, lineOf, quantile } from '../../layout/lines.js';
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
  const cutWords = new Set(pieces.flatMap(({ words, cut }) => (cut ? words : [])));
  const rows = groupRows(pieces.map(({ words, box }): Line => ({ ...lineOf(words, 1), box })));
  const fullest = rows.reduce((most, row) => (row.length > most.length ? row : most), []);
  const gutters = gapsIn(fullest);
  // A title above the table scrolls into view with it, and so does a note below.
  const isOwn = (row: Row): boolean => row.length > 1 || gutters.length === 0;
  const fits = (row: Row): boolean => isOwn(row) || !gutters.some((gutter) => spans(row[0].box, gutter));
  const pitch = quantile(
    rows.slice(1).map((row, at) => row[0].box.y - rows[at][0].box.y),
    0.5,
  );
  let last = rows.findLastIndex(isOwn);
  while (
    last >= 0 &&
    last + 1 < rows.length &&
    fits(rows[last + 1]) &&
    rows[last + 1][0].box.y - rows[last][0].box.y <= 1.2 * pitch
  )
    last++;
  const body = rows.slice(Math.max(0, rows.findIndex(isOwn)), last + 1);
  if (body.length === 0) return { items: [] };

  const cellOf = ({ text, words }: Line): CellText => ({
    text,
    doubtful: doubtsIn(words) > 0,
    cut: ELLIPSIS.test(text) || words.some((word) => cutWords.has(word)),
  });
  const items = tableOf(body, gutters, { vertical: [], horizontal: [] }).rows.map((row, index) => ({
    box: boxAround(body[index]),
    item: { ...(index === 0 && isHeader(row) && { header: true }), ...rowItem(row.map(cellOf)) },
  }));
  const left = rows.length - body.length;
  return { items, notes: left > 0 ? [`Lines above or below the table that were left out: ${left}.`] : [] };
}

const isHeader = (row: Row): boolean => row.every(({ text }) => !FIGURE.test(text) || YEAR.test(text));
