import type { Frame } from '../../../core/frame.js';
import type { Point } from '../../../core/geometry.js';
import { UNKNOWN_SCRIPT } from '../../../ocr/reading.js';
import { PRINTABLE, type Font, type Match } from './font.js';
import type { TerminalRow } from './rows.js';

/** A cell that is less like any glyph holds something else: an accent, an icon, bold type or the cursor. */
const LIKE = 0.9;
/** Enough to overrule OCR and leave no doubt. */
const SURE = 0.96;
/** The cells by which a row is aligned. */
const SAMPLES = 10;

const span = (reach: number): number[] => Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);

/** The corner of the row's first cell, to the pixel, if its text is in this font. */
function alignmentOf({ box, text }: TerminalRow, frame: Frame, font: Font): Point | undefined {
  const samples = [...text.matchAll(/[!-~]/g)].slice(0, SAMPLES);
  let best = { likeness: 0.7 * samples.length, at: undefined as Point | undefined };
  for (const down of span(font.cell.height >> 1)) {
    for (const across of span(font.cell.width >> 2)) {
      const at = { x: box.x + across, y: box.y + down };
      let likeness = 0;
      for (const { 0: character, index } of samples) {
        const match = font.match(frame, { x: at.x + index * font.cell.width, y: at.y }, character);
        if (match.character === character) likeness += match.likeness;
      }
      if (likeness > best.likeness) best = { likeness, at };
    }
  }
  return best.at;
}

function reread(row: TerminalRow, frame: Frame, font: Font, origin: Point): TerminalRow {
  const { width, height } = font.cell;
  const y = origin.y + height * Math.round((row.box.y - origin.y) / height);
  const matches = Array.from({ length: Math.floor(row.box.width / width) }, (_, column) =>
    font.match(frame, { x: origin.x + column * width, y }, PRINTABLE),
  );
  const inked = matches.filter(({ character }) => character !== ' ');
  const isLike = ({ likeness }: Match): boolean => likeness >= LIKE;
  if (inked.filter(isLike).length <= inked.length / 2 || row.text.includes(UNKNOWN_SCRIPT)) return row;
  const read = Array.from(row.text.padEnd(matches.length));
  // An accent is too little ink to tell a letter from the bare one.
  const text = matches.map((match, column) => (isLike(match) && read[column] <= '~' ? match.character : read[column]));
  const isSure = (match: Match, column: number): boolean =>
    text[column] === ' ' ||
    (text[column] === match.character && match.likeness >= (read[column] === match.character ? LIKE : SURE));
  return { ...row, text: text.join('').trimEnd(), doubts: matches.every(isSure) ? 0 : row.doubts };
}

/** Reads each cell again in whichever of the fonts the rows are in. What that does not know stays as OCR read it. */
export function readByGlyphs(rows: TerminalRow[], frame: Frame, fonts: readonly Font[]): TerminalRow[] {
  const longest = rows.toSorted((a, b) => a.doubts - b.doubts || b.text.length - a.text.length);
  for (const font of fonts) {
    for (const row of longest.filter(({ text }) => text.trim().length >= 4).slice(0, 4)) {
      const origin = Math.abs(row.cell.width - font.cell.width) < 0.3 && alignmentOf(row, frame, font);
      if (origin) return rows.map((each) => reread(each, frame, font, origin));
    }
  }
  return rows;
}
