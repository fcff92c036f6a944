import { right } from '../../../core/geometry.js';
import { lineOf, textOf } from '../../../layout/lines.js';
import type { Word } from '../../../ocr/reading.js';
import { parseStamp, type Stamp } from '../../dates/stamp.js';
import { wordsShowing, type Phrase } from '../../phrases.js';

/** The line over a message, or first in it. Any part may be missing. */
export interface Header {
  readonly name: readonly Word[];
  readonly time: readonly Word[];
  /** None when the time cannot be made out. */
  readonly stamp?: Stamp;
  readonly edited: boolean;
}

const LONGEST_STAMP = 8;

export function parseHeader(all: readonly Word[], isOwn: boolean, editedMarks: readonly Phrase[]): Header {
  const edited = all.length > 0 && wordsShowing([lineOf(all.slice(-1), 1)], editedMarks).length > 0;
  const words = edited ? all.slice(0, -1) : all;
  // Sam and Sun are weekdays too, so the widest gap decides. An own message may have no name at all.
  const gapBefore = (index: number): number =>
    index > 0 ? words[index].box.x - right(words[index - 1].box) : isOwn ? Infinity : -Infinity;
  const splits = [...words.keys()].slice(-LONGEST_STAMP).sort((a, b) => gapBefore(b) - gapBefore(a));
  const from = (index: number): string => textOf(words.slice(index));
  // With its day left in the name, the clock would pass for today's.
  const isDay = (text: string): boolean => /\d[/.]\d/.test(text) || parseStamp(text)?.daysAgo !== undefined;
  const whole = splits.filter((index) => !words.slice(Math.max(1, index - 2), index).some(({ text }) => isDay(text)));
  const split =
    whole.find((index) => clockIn(from(index))) ??
    whole.find((index) => /\d\W\d|\d{3}/.test(from(index)) && /\d/.test(from(-2))) ??
    words.length;
  return { name: words.slice(0, split), time: words.slice(split), stamp: clockIn(from(split)), edited };
}

function clockIn(text: string): Stamp | undefined {
  const stamp = parseStamp(text);
  return stamp?.minutes === undefined ? undefined : stamp;
}
