import type { Word } from '../../../ocr/reading.js';

/** The columns of a monospace font: each begins at `phase` plus a whole number of `pitch`. */
export interface Columns {
  readonly pitch: number;
  readonly phase: number;
}

const PITCH = { least: 5, most: 40 };
/** Over 150 columns, this step between the pitches that are tried adds up to less than `SLACK`. */
const STEP = 1.001;
/** In cells. A word's ink is narrower than its cells by `BEARINGS`, give or take `WIDTH_SLACK`. */
const BEARINGS = 0.3;
const WIDTH_SLACK = 0.65;
const SLACK = 0.24;
const TURN = 2 * Math.PI;
const FEW_WORDS = 6;
const MOST_WORDS = 80;
/** Unless the picture was scaled, cells are whole pixels. */
const FAVOUR_OF_WHOLE = 1.05;

const PITCHES = Array.from({ length: Math.log(PITCH.most / PITCH.least) / Math.log(STEP) }, (_, at) => {
  const pitch = PITCH.least * STEP ** at;
  return Math.ceil(pitch) < pitch * STEP ? Math.ceil(pitch) : pitch;
});
const placeOf = (pitch: number): number => Math.max(0, Math.ceil(Math.log(pitch / PITCH.least) / Math.log(STEP)));

const startOf = ({ box, text }: Word, pitch: number): number => box.x + (box.width - text.length * pitch) / 2;
const misfit = ({ box, text }: Word, pitch: number): number => Math.abs(box.width / pitch - text.length + BEARINGS);

export function standsOn(word: Word, columns: Columns): boolean {
  const column = (startOf(word, columns.pitch) - columns.phase) / columns.pitch;
  return misfit(word, columns.pitch) <= WIDTH_SLACK && Math.abs(column - Math.round(column)) <= SLACK;
}

/** The columns on which the most characters stand. Each word votes for a phase at each pitch that its width allows. */
export function fitColumns(words: readonly Word[]): Columns | undefined {
  const shortest = words.length > FEW_WORDS ? 3 : 2;
  const longest = words.filter(({ text }) => text.length >= shortest).sort((a, b) => b.text.length - a.text.length);
  const [across, up] = [new Float32Array(PITCHES.length), new Float32Array(PITCHES.length)];
  // Long words are the likeliest to have lost a letter, and short ones fit many pitches.
  const every = Math.ceil(longest.length / MOST_WORDS);
  for (const word of longest.filter((_, index) => index % every === 0)) {
    const { length } = word.text;
    const [from, to] = [WIDTH_SLACK, -WIDTH_SLACK].map((slack) =>
      placeOf(word.box.width / (length - BEARINGS + slack)),
    );
    for (let at = from; at < Math.min(to, PITCHES.length); at++) {
      const pitch = PITCHES[at];
      const angle = (TURN * startOf(word, pitch)) / pitch;
      const weight = length * (1 - misfit(word, pitch) ** 2 / 2) * (Number.isInteger(pitch) ? FAVOUR_OF_WHOLE : 1);
      across[at] += weight * Math.cos(angle);
      up[at] += weight * Math.sin(angle);
    }
  }
  const strengths = across.map((value, at) => value ** 2 + up[at] ** 2);
  const best = strengths.indexOf(Math.max(...strengths));
  if (strengths[best] === 0) return undefined;
  return { pitch: PITCHES[best], phase: (Math.atan2(up[best], across[best]) / TURN) * PITCHES[best] };
}
