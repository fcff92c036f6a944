import type { Frame } from '../../../core/frame.js';
import { grow, right, type Box } from '../../../core/geometry.js';
import type { Word } from '../../../ocr/reading.js';
import { greysOf, LEAST_INK } from './font.js';

type Mark = 'blank' | 'dash' | 'other';

/** The shares of a cell's sides that are left out, since a neighbour's ink may reach there. */
const RIM = { across: 0.15, down: 0.14 };

function markIn(frame: Frame, cell: Box): Mark {
  const inside = grow(cell, -Math.round(RIM.across * cell.width), -Math.round(RIM.down * cell.height));
  const greys = greysOf(frame, inside, inside) ?? new Uint8Array();
  const background = greys.toSorted()[greys.length >> 1];
  const inked = [...greys.keys()].filter((at) => Math.abs(greys[at] - background) >= LEAST_INK);
  if (inked.length === 0) return 'blank';
  const [top, foot] = [inked[0], inked[inked.length - 1]].map((at) => Math.floor(at / inside.width));
  const isStroke = foot - top <= cell.height / 8 && inked.length >= 0.55 * inside.width * (foot - top + 1);
  return isStroke && top >= 0.3 * inside.height && foot <= 0.75 * inside.height ? 'dash' : 'other';
}

/** Puts a row's words into its cells. The pixels and not OCR say which cells are blank. */
export function spell(frame: Frame, row: Box, words: readonly Word[], pitch: number): { text: string; doubts: number } {
  const marks = Array.from({ length: Math.floor(row.width / pitch + 0.25) }, (_, column) =>
    markIn(frame, { ...row, x: Math.round(row.x + column * pitch), width: Math.round(pitch) }),
  );
  const isInked = (column: number): boolean => (marks[column] ?? 'blank') !== 'blank';
  const columnAt = (x: number): number => Math.max(0, Math.floor((x - row.x) / pitch));
  const cells: (string | undefined)[] = marks.map(() => undefined);
  let [doubts, free] = [0, 0];
  words.forEach(({ box, text, uncertain }, index) => {
    const characters = Array.from(text);
    const next = words.at(index + 1);
    let [start, end] = [Math.max(free, columnAt(box.x + pitch / 4)), columnAt(right(box) - pitch / 4) + 1];
    const inked = (): number[] => Array.from({ length: end - start }, (_, at) => start + at).filter(isInked);
    // A word's box may leave out a quote or a dot at either end.
    if (inked().length < characters.length && start > free && isInked(start - 1)) start--;
    if (inked().length < characters.length && isInked(end) && (!next || end < columnAt(next.box.x))) end++;
    const places = inked();
    if (places.length === characters.length) places.forEach((column, at) => (cells[column] = characters[at]));
    else {
      // With a letter too many or too few it keeps its place, and its neighbours keep their spaces.
      end = Math.max(end, start + 1);
      cells.fill('', start, end)[start] = index > 0 && start === free ? ` ${text}` : text;
    }
    free = end;
    doubts += Number(uncertain || (places.length !== characters.length && end - start !== characters.length));
  });
  const isUnread = (column: number): boolean => cells[column] === undefined && marks[column] === 'other';
  doubts += marks.filter((_, column) => isUnread(column) && !isUnread(column - 1)).length;
  return {
    text: cells
      .map((cell, column) => cell ?? (marks[column] === 'dash' ? '-' : ' '))
      .join('')
      .trimEnd(),
    doubts,
  };
}
