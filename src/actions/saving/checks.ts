import { textOf } from '../../layout/lines.js';
import { textElements, type Screen } from '../../layout/screen.js';
import { fold } from '../../layout/search.js';
import { parseTarget } from '../../layout/target.js';
import { isLabel, kindOfWord } from './labels.js';

const MOST_LINES = 200;
const PLACEHOLDER = /(\{\{\w+\}\})/;
/** A number, a date or a reference is another each time, and may be private. */
const ANY_NUMBER = '\\S*\\d\\S*';

/** The lines that were read with no doubt, and were nowhere on the screen before. */
export function newLines(before: Screen, after: Screen): string[] {
  const old = new Set(textElements(before).map(({ words }) => fold(textOf(words))));
  return textElements(after)
    .filter(({ words }) => words.length > 0 && !words.some(({ uncertain }) => uncertain))
    .map(({ words }) => textOf(words))
    .filter((line) => !old.has(fold(line)))
    .slice(0, MOST_LINES);
}

const hasNumber = (word: string): boolean => /\d/.test(word) && !PLACEHOLDER.test(word);

/** People read these patterns, and RegExp.escape would write a first letter or a space as its code. */
export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

function patternOf(words: readonly string[]): string {
  const spell = (part: string): string => (PLACEHOLDER.test(part) ? part : escapePattern(part));
  return words.map((word) => (hasNumber(word) ? ANY_NUMBER : word.split(PLACEHOLDER).map(spell).join(''))).join(' ');
}

/**
 * A target for a line that says that something worked, such as `Record 12 stored`. It ends before the first word that
 * may be data, and skips none, since that word might one day be "not".
 */
export function outcomeCheck(line: string): string | undefined {
  const words = line.split(' ');
  const end = words.findIndex(
    (word) => !kindOfWord(word) && !hasNumber(word) && !/^[\p{P}\p{S}]*$/u.test(word.replace(PLACEHOLDER, '')),
  );
  const kept = end < 0 ? words : words.slice(0, end);
  if (!kept.some((word) => kindOfWord(word) === 'outcome')) return undefined;
  return `re:^${patternOf(kept)}${end < 0 ? '$' : '\\s'}`;
}

/** A target for a line that only names a part of a program, such as `Order details`. */
export function labelCheck(line: string): string | undefined {
  const words = line.split(' ');
  return isLabel(line) && words.some((word) => kindOfWord(word) === 'part') ? `re:^${patternOf(words)}$` : undefined;
}

/** The caller's own condition, made to hold for any number. Nothing if numbers are all that it has. */
export function forAnyNumber(until: string): string | undefined {
  const { term } = parseTarget(until);
  const words = until.split(/\s+/);
  if (term?.kind !== 'text' || term.text !== until || !words.some(hasNumber)) return until;
  return words.every(hasNumber) ? undefined : `re:${patternOf(words)}`;
}
