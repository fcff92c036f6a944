/** Where in a strip the words lie. A network says only roughly where a letter is, so the ink decides. */
import type { Token } from './ctc.js';
import { COLUMNS_PER_OUTPUT, SHAPE } from './format.js';

/** In columns of a strip. A narrow 1 or a monospace full stop leaves nearly this much. */
const WIDEST_BLANK_IN_A_WORD = 7;

export type HasInk = (column: number) => boolean;

interface Spoken {
  readonly tokens: readonly Token[];
  readonly isUnknown: boolean;
}

/** The first and the last column of each word's ink. */
export function placesOf(words: readonly Spoken[], hasInk: HasInk, columns: number): [number, number][] {
  const firstOf = ({ tokens }: Spoken): number => tokens[0].first * COLUMNS_PER_OUTPUT + 1;
  const lastOf = ({ tokens }: Spoken): number => tokens[tokens.length - 1].last * COLUMNS_PER_OUTPUT;
  const places = words.map((word, index): [number, number] => {
    const [before, after] = [index - 1, index + 1].map((at) =>
      at in words && !words[at].isUnknown ? words[at] : undefined,
    );
    return [
      endOfInk(hasInk, firstOf(word), -1, before ? firstOf(word) - 1 - lastOf(before) : Infinity),
      endOfInk(hasInk, lastOf(word), 1, after ? firstOf(after) - 1 - lastOf(word) : Infinity),
    ];
  });
  // Words of an unknown script are only counted, so a run of them shares out the ink between its neighbours.
  for (let start = 0, end: number; start < words.length; start = end + 1) {
    for (end = start; words.at(end)?.isUnknown;) end++;
    const [from, to] = [start > 0 ? places[start - 1][1] + 1 : 0, places.at(end)?.[0] ?? columns];
    if (end > start) parted(hasInk, from, to, end - start).forEach((place, index) => (places[start + index] = place));
  }
  return places;
}

/** The ink from one column up to another, cut at its widest blanks; nothing if it does not fall into so many parts. */
function parted(hasInk: HasInk, from: number, to: number, parts: number): [number, number][] {
  const inked = Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index).filter(hasInk);
  const blankAfter = (index: number): number => inked[index + 1] - inked[index];
  if (inked.length < parts) return [];
  const cuts = [...inked.keys()].slice(0, -1).sort((a, b) => blankAfter(b) - blankAfter(a));
  const ends = [...cuts.slice(0, parts - 1).sort((a, b) => a - b), inked.length - 1];
  return ends.map((end, index) => [inked[index > 0 ? ends[index - 1] + 1 : 0], inked[end]]);
}

/**
 * The last column of a word's ink, going outwards from a column near its outermost letter, for at most the `room` up
 * to the next word's. A letter may be said in the blank on either side of it, so the space is the widest blank there.
 */
function endOfInk(hasInk: HasInk, from: number, direction: 1 | -1, room: number): number {
  let inside = from;
  for (let steps = 0; steps < 4 && !hasInk(inside); steps++) inside -= direction;
  const reach = Math.min(room, 1.5 * SHAPE.capHeight) + Math.abs(from - inside);
  let [end, widest, lastInk] = [inside, 0, inside];
  for (let steps = 1; steps <= reach && widest < WIDEST_BLANK_IN_A_WORD; steps++) {
    const column = inside + direction * steps;
    if (hasInk(column)) lastInk = column;
    else if (Math.abs(column - lastInk) > widest) [end, widest] = [lastInk, Math.abs(column - lastInk)];
  }
  return widest > 0 ? end : lastInk;
}
