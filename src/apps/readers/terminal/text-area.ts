import {
  bottom,
  boxFromEdges,
  centre,
  containsPoint,
  grow,
  intersection,
  right,
  type Box,
} from '../../../core/geometry.js';
import { boxAround, groupRows, textOf, within } from '../../../layout/lines.js';
import { textElements, type Element } from '../../../layout/screen.js';
import type { Sight } from '../../../layout/view.js';
import type { Word } from '../../../ocr/reading.js';
import { backgroundAround } from './background.js';
import { fitColumns, standsOn, type Columns } from './columns.js';
import { promptOf } from './prompts.js';

/** In cells' widths. A block of code in a message is smaller, or stands further from its side. */
const SMALLEST = { width: 30, height: 10 };
const MARGIN = 4;
const LEAST_SHARE_ON_COLUMNS = 0.6;
/** Fewer words stand on some columns by chance. */
const LEAST_WORDS = 4;
const MOST_TRIES = 3;

const lettersIn = (words: readonly Word[]): number => words.reduce((sum, { text }) => sum + text.length, 0);
const wordsOf = (lines: readonly Element[]): Word[] => lines.flatMap(({ words }) => words);
const hasLetters = ({ text }: Word): boolean => /\p{L}{3}/u.test(text);
const isPrompt = ({ words }: Element): boolean => promptOf(textOf(words))?.shell !== undefined;

/** The areas of one background whose text stands on a monospace grid, without title, tabs or scroll bar. */
export function findTextAreas({ frame, screen }: Sight, bounds: Box): Box[] {
  const lines = within(textElements(screen), bounds);
  const areas: Box[] = [];
  let rest = lines;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    // A prompt alone is too few letters to stand out among the text of other windows.
    const prompts = rest.filter(isPrompt);
    const columns = fitColumns(wordsOf(prompts.length > 0 ? prompts : rest));
    if (!columns) break;
    const letters = (line: Element): number => lettersIn(line.words.filter((word) => standsOn(word, columns)));
    const regular = rest.filter((line) => letters(line) >= Math.max(6, 0.7 * lettersIn(line.words)));
    const seed = (prompts.length > 0 ? prompts : regular).toSorted((a, b) => letters(b) - letters(a)).at(0);
    if (!seed || (prompts.length === 0 && wordsOf(regular).length < LEAST_WORDS)) break;
    const background = backgroundAround(
      frame,
      seed.box,
      regular.map((line) => grow(line.box, 0, columns.pitch / 2)),
    );
    const box = belowTitle(intersection(background, bounds) ?? seed.box, lines, columns);
    const isNew = !areas.some((other) => containsPoint(other, centre(box)));
    if (isNew && holdsGrid(box, within(lines, box))) areas.push(box);
    rest = rest.filter((line) => !containsPoint(background, centre(line.box)));
  }
  return areas;
}

/** The lines at the left margin may be enough, since a menu may lie over the rest. */
function holdsGrid(box: Box, lines: readonly Element[]): boolean {
  const columns = fitColumns(wordsOf(lines));
  if (!columns) return false;
  const { pitch } = columns;
  if (box.width < SMALLEST.width * pitch || box.height < SMALLEST.height * pitch) return false;
  const atMargin = lines.filter((line) => line.box.x - box.x <= MARGIN * pitch);
  const isRegular = (word: Word): boolean => standsOn(word, columns);
  if (atMargin.length === 0) return false;
  const share = Math.max(
    ...[lines, atMargin].map(wordsOf).map((words) => lettersIn(words.filter(isRegular)) / lettersIn(words)),
  );
  // OCR drops or adds a letter in many a long word, which then fits no columns.
  if (atMargin.some(isPrompt)) return share >= LEAST_SHARE_ON_COLUMNS / 2 || lines.length === 1;
  // Digits are of one width in most fonts, and the first words of any list begin in one column.
  const lettered = wordsOf(lines).filter(hasLetters);
  const inPhrases = lines.flatMap(({ words }) => (words.every(isRegular) ? words.slice(1) : [])).filter(hasLetters);
  const isTable = lettered.length >= 3 * LEAST_WORDS && lettered.filter(isRegular).length >= 0.9 * lettered.length;
  return share >= LEAST_SHARE_ON_COLUMNS && (inPhrases.length >= LEAST_WORDS || isTable);
}

/** A translucent tab strip has no edge. Its title is in a narrower font than the text under it. */
function belowTitle(box: Box, lines: readonly Element[], { pitch }: Columns): Box {
  const top = groupRows(within(lines, box)).at(0) ?? [];
  const words = wordsOf(top).filter(({ text }) => text.length >= 4);
  const isTitle = words.length > 0 && words.every((word) => word.box.width < 0.85 * pitch * (word.text.length - 0.5));
  return isTitle ? boxFromEdges(box.x, bottom(boxAround(top)) + Math.round(pitch), right(box), bottom(box)) : box;
}
