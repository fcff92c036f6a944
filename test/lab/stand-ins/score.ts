import { distance } from 'fastest-levenshtein';
import type { Item } from '../../../src/index.js';
import type { Message } from './data.js';

const wordsOf = (text: unknown): string[] => String(text).split(/\s+/).filter(Boolean);

export function localTime(at: number): string {
  return new Date(at - 60_000 * new Date(at).getTimezoneOffset()).toISOString().slice(0, 16);
}

/** Pairs the items with the messages one to one, in order, so that one lost or doubled shows in all that follow. */
export function scoreMessages(
  items: readonly Item[],
  truth: readonly Message[],
): { faults: string[]; exactWords: number } {
  let [right, all] = [0, 0];
  const faults = truth.flatMap(({ sender, at, text }, index) => {
    const item = items.at(index) ?? {};
    const read = wordsOf(item.text);
    for (const word of wordsOf(text)) {
      all++;
      if (read.includes(word)) right += read.splice(read.indexOf(word), 1).length;
    }
    const isSame = distance(wordsOf(item.text).join(' '), wordsOf(text).join(' ')) <= 2 + text.length / 8;
    const isTimed = item.time === null || item.at === localTime(at) || item.doubtful?.includes('time');
    return isSame && isTimed && item.sender === sender
      ? []
      : [`${index}: ${JSON.stringify(item)} for ${sender}, ${localTime(at)}: ${text}`];
  });
  const surplus = items.slice(truth.length).map((item) => `surplus: ${JSON.stringify(item)}`);
  return { faults: [...faults, ...surplus], exactWords: right / all };
}
