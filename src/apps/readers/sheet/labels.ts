/** Column letters and row numbers, as OCR read them. */
import { centre, type Box } from '../../../core/geometry.js';
import { groupRows } from '../../../layout/lines.js';
import type { Word } from '../../../ocr/reading.js';
import { columnNumber } from './address.js';

export interface Label {
  readonly value: number;
  readonly box: Box;
  readonly sure: boolean;
}

/** Capitals that differ from their small letters only in size, and what passes for I and O. */
const LIKE_CAPITALS = /^[ckopsuvwxzl0|]$/;
/** Labels that are compared with each one. More in a row are never all misread. */
const LOOK_BACK = 8;

function letterLabel({ text, box, uncertain }: Word): Label[] {
  if (/^[A-Z]{1,3}$/.test(text)) return [{ value: columnNumber(text), box, sure: !uncertain }];
  if (!LIKE_CAPITALS.test(text)) return [];
  return [{ value: columnNumber(text.replace(/[l|]/, 'I').replace('0', 'O')), box, sure: false }];
}

/** Runs of letters that ascend from left to right. */
export function letterRuns(words: readonly Word[]): Label[][] {
  return groupRows(words.flatMap(letterLabel)).flatMap(ascendingRuns);
}

/** Runs of numbers that ascend from top to bottom, with one middle. The leftmost comes first. */
export function numberRuns(words: readonly Word[]): Label[][] {
  const numbers = words
    .filter(({ text }) => /^[1-9]\d{0,7}$/.test(text))
    .map(({ text, box, uncertain }) => ({ value: Number(text), box, sure: !uncertain }))
    .sort((a, b) => centre(a.box).x - centre(b.box).x);
  const stacks: Label[][] = [];
  numbers.forEach((label, index) => {
    const { box } = label;
    if (index === 0 || centre(box).x - centre(numbers[index - 1].box).x > box.height / 2) stacks.push([]);
    stacks[stacks.length - 1].push(label);
  });
  return stacks.flatMap((stack) => ascendingRuns(stack.sort((a, b) => a.box.y - b.box.y)));
}

/** A fall that lasts is where another sheet begins. A single label out of order is misread. */
function ascendingRuns(labels: readonly Label[]): Label[][] {
  const runs: Label[][] = [[]];
  labels.forEach((label, index) => {
    const [before, after] = [labels.slice(Math.max(0, index - 2), index), labels.slice(index, index + 2)];
    const falls = before.every((earlier) => after.every(({ value }) => value < earlier.value));
    if (falls && before.length + after.length === 4) runs.push([]);
    runs[runs.length - 1].push(label);
  });
  return runs.map(bestAscent).filter(({ length }) => length > 1);
}

/** The ascending labels that best bear each other out: most of all, those that count on by one. */
function bestAscent(labels: readonly Label[]): Label[] {
  const chains: { score: number; last: Label; before?: number }[] = [];
  labels.forEach((last, index) => {
    const own = last.sure ? 1 : 0.5;
    let best: (typeof chains)[number] = { score: own, last };
    for (let before = Math.max(0, index - LOOK_BACK); before < index; before++) {
      const step = last.value - labels[before].value;
      const score = chains[before].score + own + 1 / step;
      if (step > 0 && score > best.score) best = { score, last, before };
    }
    chains.push(best);
  });
  const top = Math.max(...chains.map(({ score }) => score));
  const ascent: Label[] = [];
  for (let at: number | undefined = chains.findIndex(({ score }) => score === top); at !== undefined && at >= 0;) {
    ascent.push(chains[at].last);
    at = chains[at].before;
  }
  return ascent.reverse();
}
