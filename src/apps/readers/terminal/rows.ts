import type { Frame } from '../../../core/frame.js';
import { bottom, centre, right, type Box, type Size } from '../../../core/geometry.js';
import { rowsIn } from '../../../layout/field.js';
import { boxAround, quantile } from '../../../layout/lines.js';
import type { Sight } from '../../../layout/view.js';
import type { Word } from '../../../ocr/reading.js';
import type { Piece } from '../reader.js';
import { fitColumns } from './columns.js';
import { inkIn } from './cursor.js';
import { spell } from './spacing.js';

/** A row that is not blank. Its box begins at the first column and is as wide as the area. */
export interface TerminalRow extends Piece {
  /** One character a cell, to the last that is not blank. */
  readonly text: string;
  readonly cell: Size;
}

/** In cells' widths: how high a row is in any usual font. */
const ROW_HEIGHT = { least: 1.3, usual: 2, most: 2.8 };

export function scanRows({ frame, screen }: Sight, area: Box): TerminalRow[] {
  const read = rowsIn(screen, area).map((lines) => lines.flatMap(({ words }) => words));
  const columns = fitColumns(read.flat());
  if (!columns) return [];
  const { pitch, phase } = columns;
  const middles = read.map((words) => centre(boxAround(words)).y);
  const cell = { width: pitch, height: rowHeight(middles, pitch) };
  // Padding is at most a cell wide. So an area in which every row is indented by one loses that one.
  const leftmost = Math.min(...read.map(([{ box }]) => box.x));
  const [firstInked, firstWhole] = [
    Math.floor((leftmost - phase) / pitch + 0.25),
    Math.ceil((area.x - phase) / pitch - 0.25),
  ];
  const x = Math.round(phase + pitch * (firstInked <= firstWhole + 1 ? firstInked : firstWhole));
  const rowAt = (middle: number, words: readonly Word[]): TerminalRow => {
    const box = { x, y: Math.round(middle - cell.height / 2), width: right(area) - x, height: Math.round(cell.height) };
    return { box, cell, ...spell(frame, box, words, pitch) };
  };

  // OCR takes a row of dashes for a rule, and may miss a lone character.
  const unread = (from: number, to: number): TerminalRow[] =>
    Array.from({ length: Math.round((to - from) / cell.height) - 1 }, (_, index) =>
      rowAt(from + (index + 1) * cell.height, []),
    ).filter(({ box, text, doubts }) => (text !== '' || doubts > 0) && bottom(box) <= bottom(area));
  const rows = read.flatMap((words, index) => [
    rowAt(middles[index], words),
    ...unread(middles[index], middles.at(index + 1) ?? bottom(area) + cell.height / 2),
  ]);
  return [...rows.slice(0, -1), ...withoutCursor(frame, rows[rows.length - 1])];
}

/** OCR reads a cursor as a letter, or leaves it as ink that nothing explains. */
function withoutCursor(frame: Frame, row: TerminalRow): TerminalRow[] {
  const { box, cell, text } = row;
  const from = (column: number): ReturnType<typeof inkIn> => {
    const x = Math.round(box.x + column * cell.width) + Number(column > 0);
    return inkIn(frame, { ...box, x, width: Math.min(right(box) - x, Math.round(8 * cell.width)) }, cell);
  };
  const isCursor = (column: number): boolean => ['cursor', 'outline'].includes(from(column));
  if (text === '') return isCursor(0) ? [] : [row];
  if (isCursor(text.length)) return [{ ...row, doubts: Math.max(0, row.doubts - 1) }];
  if (!isCursor(text.length - 1) || from(text.length) !== 'none') return [row];
  return text.length > 1 ? [{ ...row, text: text.slice(0, -1).trimEnd() }] : [];
}

/** The step between neighbouring rows, made exact over all the steps that are a whole number of it. */
function rowHeight(middles: readonly number[], pitch: number): number {
  const steps = middles.slice(1).map((middle, index) => middle - middles[index]);
  const single = steps.filter((step) => step >= ROW_HEIGHT.least * pitch && step <= ROW_HEIGHT.most * pitch);
  const rough = single.length > 0 ? quantile(single, 0.5) : ROW_HEIGHT.usual * pitch;
  const count = steps.reduce((sum, step) => sum + Math.round(step / rough), 0);
  return count >= 3 ? (middles[middles.length - 1] - middles[0]) / count : rough;
}
