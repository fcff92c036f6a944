import { distance } from 'fastest-levenshtein';
import { PanewrightError } from '../core/errors.js';
import { tryPatterns } from '../core/patterns.js';
import { withoutAccents } from '../core/text.js';
import { textOf } from '../layout/lines.js';
import type { Element } from '../layout/screen.js';
import { fold, searchPattern } from '../layout/search.js';
import { parseTarget } from '../layout/target.js';
import type { Line, Word } from '../ocr/reading.js';

/** A whole line of text, already plain, or a pattern for one. */
export type Phrase = string | RegExp;

/** A caret hides the first letter of a hint, so a phrase may have one misread letter for each this many. */
const LETTERS_PER_SLIP = 10;

const plain = (text: string): string => withoutAccents(fold(text));

export function parsePhrase(source: string): Phrase {
  const { term } = parseTarget(source.startsWith('re:') ? `re:"${source.slice(3)}"` : `text:"${source}"`);
  if (term?.kind === 're') return term.pattern;
  if (term?.kind === 'text') return plain(term.text);
  throw new PanewrightError('bad_argument', 'A phrase is text, or re: and a regular expression.', 'Correct it.');
}

/** Lines of text, to be asked about many phrases. */
export class Lines {
  private readonly texts: readonly string[];

  constructor(private readonly elements: readonly Element[]) {
    this.texts = elements.map(({ words }) => plain(textOf(words)));
  }

  get count(): number {
    return this.texts.length;
  }

  showAny(phrases: readonly Phrase[]): boolean {
    return this.whichShow(phrases).size > 0;
  }

  whichShow(phrases: readonly Phrase[]): Set<Phrase> {
    const patterns = phrases.filter((phrase) => typeof phrase !== 'string');
    const lines = this.elements.map(({ words }) => textOf(words));
    const shows = tryPatterns(patterns, (pattern) => lines.some((line) => line.search(pattern) >= 0));
    return new Set([
      ...phrases.filter((phrase) => typeof phrase === 'string' && this.texts.some((text) => isNearly(text, phrase))),
      ...patterns.filter((_, index) => shows[index]),
    ]);
  }

  /** The lines that are one of the phrases, or the words that a pattern matches. */
  showing(phrases: readonly Phrase[]): Element[] {
    return phrases.flatMap((phrase): Element[] =>
      typeof phrase === 'string'
        ? this.elements.filter((_, index) => isNearly(this.texts[index], phrase))
        : searchPattern(this.elements, phrase),
    );
  }
}

/** The words of these lines that show any of the phrases. */
export function wordsShowing(lines: readonly Line[], phrases: readonly Phrase[]): Word[] {
  if (phrases.length === 0) return [];
  return new Lines(lines.map((line) => ({ ...line, role: 'text' }))).showing(phrases).flatMap(({ words }) => words);
}

function isNearly(text: string, phrase: string): boolean {
  const slips = Math.floor(phrase.length / LETTERS_PER_SLIP);
  return Math.abs(text.length - phrase.length) <= slips && distance(text, phrase) <= slips;
}

/** More words are a sentence that mentions a label, and not a control that bears it. */
const MOST_WORDS_ON_A_CONTROL = 5;

/** Whether a control's text holds one of the labels as whole words, even with the odd letter misread. */
export function bearsLabel(text: string, labels: readonly string[], mostWords = MOST_WORDS_ON_A_CONTROL): boolean {
  const wordsOf = (each: string): string[] => plain(each).match(/[\p{L}\p{N}]+/gu) ?? [];
  const words = wordsOf(text);
  const isLike = (word: string | undefined, wanted: string): boolean =>
    word?.length === wanted.length && distance(word, wanted) <= (wanted.length >= 6 ? 1 : 0);
  return (
    words.length <= mostWords &&
    labels
      .map(wordsOf)
      .some((label) =>
        words.some((_, start) => label.every((wanted, index) => isLike(words.at(start + index), wanted))),
      )
  );
}
