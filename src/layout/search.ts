import { distance } from 'fastest-levenshtein';
import { tryPatterns } from '../core/patterns.js';
import { plainPunctuation } from '../core/text.js';
import type { Word } from '../ocr/reading.js';
import { boxAround, textOf } from './lines.js';
import type { Element } from './screen.js';

/** Some words of an element, or all of it. */
export interface Match extends Element {
  /** Nothing else stands in the element: the label "Save", not that word in a sentence. */
  readonly whole: boolean;
}

/** Elements whose text reads on from one to the next, as the lines of a paragraph do. */
export type Passage = readonly Element[];

type Span = readonly [start: number, end: number];

const MAX_NEAR_MISSES = 5;
/** The share of a text's characters that may differ in a near miss. */
const MAX_DIFFERENCE = 0.4;

/** Case, and the kind of quote, dash or space, are what people and OCR get wrong, so they do not count. */
export function fold(text: string): string {
  return plainPunctuation(text.normalize('NFKC').toLowerCase()).replace(/\s+/g, ' ').trim();
}

/** Scripts that are written without spaces have no word boundaries to respect. */
const WORD_CHARACTER = '[[\\p{L}\\p{N}]--[\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Thai}]]';
/** Holds between two letters or digits, and at the separator in a number: 100 is not found in 1,100 or 100.50. */
const INSIDE_WORD = new RegExp(`(?<=${WORD_CHARACTER})${WORD_CHARACTER}|(?<=\\d)[.,]\\d|(?<=\\d[.,])\\d`, 'vy');

/** Whole words only. */
export function searchText(passages: readonly Passage[], text: string): Match[] {
  const wanted = fold(text);
  return passages.flatMap((passage) =>
    matchesIn(passage, fold, (haystack) => {
      const isBoundary = (index: number): boolean => {
        INSIDE_WORD.lastIndex = index;
        return !INSIDE_WORD.test(haystack);
      };
      const spans: Span[] = [];
      for (let start = haystack.indexOf(wanted); start >= 0; start = haystack.indexOf(wanted, start + 1)) {
        if (isBoundary(start) && isBoundary(start + wanted.length)) spans.push([start, start + wanted.length]);
      }
      return spans;
    }),
  );
}

/** Tries each element by itself, so that ^ and $ mean its ends. */
export function searchPattern(elements: readonly Element[], pattern: RegExp): Match[] {
  const spansIn = (text: string): Span[] =>
    [...text.matchAll(pattern)].map(({ index, 0: found }) => [index, index + found.length]);
  return tryPatterns([pattern], () => elements.flatMap((element) => matchesIn([element], (text) => text, spansIn)))[0];
}

/** The runs of words that are spelt most like `text`, or that hold it, closest first. */
export function searchNear(elements: readonly Element[], text: string): Match[] {
  const wanted = fold(text);
  const count = wanted.split(' ').length;
  const misses = elements.flatMap((element) => {
    const folded = element.words.map((word) => fold(word.text));
    let best = { difference: Infinity, start: 0, end: 0 };
    for (const start of folded.keys()) {
      // One word more or fewer covers a space that OCR added or lost.
      for (let end = start + Math.max(1, count - 1); end <= start + count + 1; end++) {
        const run = folded.slice(start, end).join(' ');
        const edits = distance(run, wanted) / Math.max(run.length, wanted.length);
        const difference = run.includes(wanted) ? edits * MAX_DIFFERENCE : edits;
        if (difference < best.difference) best = { difference, start, end };
      }
    }
    return best.difference <= MAX_DIFFERENCE ? [{ ...best, element }] : [];
  });
  return misses
    .sort((a, b) => a.difference - b.difference)
    .slice(0, MAX_NEAR_MISSES)
    .map(({ element, start, end }) => partOf(element, element.words.slice(start, end)));
}

function matchesIn(passage: Passage, spell: (text: string) => string, spansIn: (text: string) => Span[]): Match[] {
  let text = '';
  const placed = passage.flatMap((element) =>
    element.words.map((word) => {
      const start = text === '' ? 0 : text.length + 1;
      text += (start === 0 ? '' : ' ') + spell(word.text);
      return { element, word, start, end: text.length };
    }),
  );
  let next = 0;
  return spansIn(text).flatMap(([start, end]) => {
    while (next < placed.length && placed[next].end <= start) next++;
    const first = next;
    // Moving past the words makes two hits in one word one match.
    while (next < placed.length && placed[next].start < end && start < end) next++;
    const hit = placed.slice(first, next);
    if (hit.length === 0) return [];
    // A phrase that wraps is pointed at on its first line, since the middle of the whole may be empty space.
    const { element } = hit[0];
    const onFirstLine = hit.filter((each) => each.element === element).map(({ word }) => word);
    return [{ ...partOf(element, onFirstLine), words: hit.map(({ word }) => word) }];
  });
}

function partOf(element: Element, words: readonly Word[]): Match {
  const whole = textOf(words) === textOf(element.words);
  return { ...element, words, whole, box: element.role === 'box' ? element.box : boxAround(words) };
}
