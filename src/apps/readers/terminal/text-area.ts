import { brightness, packedPixels, type Frame } from '../../../core/frame.js';
import { bottom, boxFromEdges, centre, containsPoint, intersection, right, type Box } from '../../../core/geometry.js';
import { quantile, textOf, within } from '../../../layout/lines.js';
import { textElements } from '../../../layout/locate.js';
import type { Element } from '../../../layout/screen.js';
import type { Sight } from '../../../layout/view.js';
import type { Word } from '../../../ocr/reading.js';
import { fitColumns, standsOn, type Columns } from './columns.js';
import { greysOf } from './font.js';
import { promptOf } from './prompts.js';

/** Grey levels from one pixel to the next: over a codec's noise and a picture behind the text. */
const SMOOTH = 10;
/** A side of the area is where the background ends along this share of it. */
const SIDE_SHARE = 0.92;
/** In cells' widths. A block of code in a message is smaller, or stands further from its side. */
const SMALLEST = { width: 30, height: 10 };
const MARGIN = 4;
const LEAST_SHARE_ON_COLUMNS = 0.6;
/** Fewer words stand on some columns by chance. */
const LEAST_WORDS = 6;
const MOST_TRIES = 3;

const lettersIn = (words: readonly Word[]): number => words.reduce((sum, { text }) => sum + text.length, 0);
const wordsOf = (lines: readonly Element[]): Word[] => lines.flatMap(({ words }) => words);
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
    if (!seed) break;
    const box = intersection(backgroundAround(frame, seed.box, regular, columns), bounds) ?? seed.box;
    const isNew = !areas.some((other) => containsPoint(other, centre(box)));
    if (isNew && holdsGrid(box, within(lines, box))) areas.push(box);
    rest = rest.filter((line) => !containsPoint(box, centre(line.box)));
  }
  return areas;
}

/** Only lines at the left margin count, since a menu may lie over the rest. */
function holdsGrid(box: Box, lines: readonly Element[]): boolean {
  const columns = fitColumns(wordsOf(lines));
  if (!columns) return false;
  const { pitch } = columns;
  if (box.width < SMALLEST.width * pitch || box.height < SMALLEST.height * pitch) return false;
  const atMargin = lines.filter((line) => line.box.x - box.x <= MARGIN * pitch);
  const isRegular = (word: Word): boolean => standsOn(word, columns);
  const share = lettersIn(wordsOf(atMargin).filter(isRegular)) / lettersIn(wordsOf(atMargin));
  // OCR drops or adds a letter in many a long word, which then fits no columns.
  if (atMargin.some(isPrompt)) return share >= LEAST_SHARE_ON_COLUMNS / 2 || lines.length === 1;
  const telling = wordsOf(lines).filter((word) => /\p{L}{3}/u.test(word.text) && isRegular(word));
  return share >= LEAST_SHARE_ON_COLUMNS && telling.length >= LEAST_WORDS;
}

/** Grows out from a line of text. The background may be a gradient, and a `regular` line may have one of its own. */
function backgroundAround(frame: Frame, seed: Box, regular: readonly Element[], { pitch }: Columns): Box {
  const pixels = packedPixels(frame);
  const grey = quantile([...(greysOf(frame, seed, seed) ?? [])], 0.5);
  const reach = (span: Box, isUpright: boolean, step: 1 | -1): number => {
    const [first, count] = isUpright ? [span.x, span.width] : [span.y, span.height];
    const [along, across, limit] = isUpright ? [1, frame.width, frame.height] : [frame.width, 1, frame.width];
    const crossed = isUpright ? regular.filter(({ box }) => box.x < right(seed) && right(box) > seed.x) : [];
    const background = new Uint8Array(count).fill(grey);
    let last = isUpright ? centre(seed).y : centre(seed).x;
    for (let at = last + step; at >= 0 && at < limit; at += step) {
      let unlike = 0;
      for (let index = 0; index < count; index++) {
        const now = brightness(pixels[at * across + (first + index) * along]);
        if (Math.abs(now - background[index]) <= SMOOTH) background[index] += Math.sign(now - background[index]);
        else unlike++;
      }
      if (unlike < SIDE_SHARE * count) last = at;
      else if (!crossed.some(({ box }) => at >= box.y - pitch / 2 && at < bottom(box) + pitch / 2)) break;
    }
    return step > 0 ? last + 1 : last;
  };
  const upright = (span: Box): Box => boxFromEdges(span.x, reach(span, true, -1), right(span), reach(span, true, 1));
  const tall = upright(seed);
  return upright(boxFromEdges(reach(tall, false, -1), tall.y, reach(tall, false, 1), bottom(tall)));
}
