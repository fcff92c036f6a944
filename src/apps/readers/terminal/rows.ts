import { centre, right, type Box, type Size } from '../../../core/geometry.js';
import { rowsIn } from '../../../layout/field.js';
import { boxAround, quantile } from '../../../layout/lines.js';
import type { Sight } from '../../../layout/view.js';
import type { Word } from '../../../ocr/reading.js';
import type { Piece } from '../reader.js';
import { columnOf, fitColumns, type Columns } from './columns.js';
import { inkIn } from './cursor.js';

/** A row that holds text. Its box begins at the first column and is as wide as the area. */
export interface TerminalRow extends Piece {
  /** One character a cell, to the last that is not blank. */
  readonly text: string;
  readonly cell: Size;
}

/** In cells' widths: how high a row is in any usual font. */
const ROW_HEIGHT = { least: 1.3, usual: 2, most: 2.8 };

export function scanRows({ frame, screen }: Sight, box: Box): TerminalRow[] {
  const rows = rowsIn(screen, box).map((lines) => lines.flatMap(({ words }) => words));
  const fitted = fitColumns(rows.flat());
  if (!fitted) return [];
  const { pitch } = fitted;
  // Padding is less than a cell, but may be as wide as one.
  const first = Math.ceil((box.x - fitted.phase) / pitch - 0.25);
  const leftmost = Math.min(...rows.map(([word]) => Math.round(columnOf(word, fitted))));
  const isPadded = leftmost === first + 1 && fitted.phase + first * pitch - box.x < 0.3 * pitch && hasPadding(rows, box, pitch);
  const columns = { pitch, phase: fitted.phase + (first + Number(isPadded)) * pitch };
  const middles = rows.map((words) => centre(boxAround(words)).y);
  const cell = { width: pitch, height: rowHeight(middles, pitch) };
  const isCursor = (word: Word): boolean => {
    const strip = { x: word.box.x - 1, y: word.box.y - 1, width: Math.round(4 * pitch), height: word.box.height + 2 };
    return word.text.length === 1 && word.box.height >= 0.9 * cell.height && inkIn(frame, strip, cell) !== 'text';
  };
  return rows.flatMap((all, index) => {
    const words = index === rows.length - 1 && isCursor(all[all.length - 1]) ? all.slice(0, -1) : all;
    if (words.length === 0) return [];
    const [x, y] = [Math.round(columns.phase), Math.round(middles[index] - cell.height / 2)];
    const place = { x, y, width: right(box) - x, height: Math.round(cell.height) };
    return [{ box: place, cell, text: spaced(words, columns), doubts: words.filter((word) => word.uncertain).length }];
  });
}

/** Whether the one blank column before all text is padding: a row that fills the area leaves as much at its end. */
function hasPadding(rows: readonly (readonly Word[])[], box: Box, pitch: number): boolean {
  return rows.every((words) => right(box) - right(boxAround(words)) >= 0.7 * pitch);
}

/** The step between neighbouring rows, made exact over all the steps that are a whole number of it. */
function rowHeight(middles: readonly number[], pitch: number): number {
  const steps = middles.slice(1).map((middle, index) => middle - middles[index]);
  const single = steps.filter((step) => step >= ROW_HEIGHT.least * pitch && step <= ROW_HEIGHT.most * pitch);
  const rough = single.length > 0 ? quantile(single, 0.5) : ROW_HEIGHT.usual * pitch;
  const count = steps.reduce((sum, step) => sum + Math.round(step / rough), 0);
  return count >= 3 ? (middles[middles.length - 1] - middles[0]) / count : rough;
}

/** The grid and not OCR says where spaces are, so a word that OCR split is whole again. */
function spaced(words: readonly Word[], columns: Columns): string {
  let [text, end] = ['', 0];
  for (const word of words) {
    // Counted from the ink, so that a letter which OCR dropped does not become a space.
    const cells = Math.max(1, Math.round(word.box.width / columns.pitch + 0.3));
    const isWhole = Math.abs(word.box.width / columns.pitch + 0.3 - word.text.length) < 0.9;
    const taken = isWhole ? word.text.length : cells;
    const start = Math.round(columnOf({ ...word, text: ' '.repeat(taken) }, columns));
    text += ' '.repeat(Math.max(0, start - end)) + word.text;
    end = start + taken;
  }
  return text;
}
