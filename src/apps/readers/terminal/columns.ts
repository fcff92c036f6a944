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

const startOf = ({ box, text }: Word, pitch: number): number => box.x + (box.width - text.length * pitch) / 2;
const misfit = ({ box, text }: Word, pitch: number): number => Math.abs(box.width / pitch - text.length + BEARINGS);

/** Where the word's first cell is, in columns from `phase`. It is whole if the word stands on them. */
export const columnOf = (word: Word, { pitch, phase }: Columns): number => (startOf(word, pitch) - phase) / pitch;

export function standsOn(word: Word, columns: Columns): boolean {
  const column = columnOf(word, columns);
  return misfit(word, columns.pitch) <= WIDTH_SLACK && Math.abs(column - Math.round(column)) <= SLACK;
}

/** The columns on which the most characters stand. */
export function fitColumns(words: readonly Word[]): Columns | undefined {
  const telling = words.filter(({ text }) => text.length >= 3);
  let best: (Columns & { readonly strength: number }) | undefined;
  const consider = (pitch: number, favour: number): void => {
    let [across, up] = [0, 0];
    for (const word of telling) {
      const off = misfit(word, pitch);
      if (off > WIDTH_SLACK) continue;
      const [angle, weight] = [(TURN * startOf(word, pitch)) / pitch, word.text.length * (1 - (off * off) / 2)];
      across += weight * Math.cos(angle);
      up += weight * Math.sin(angle);
    }
    const strength = favour * Math.hypot(across, up);
    if (strength > (best?.strength ?? 0)) best = { pitch, phase: (Math.atan2(up, across) / TURN) * pitch, strength };
  };
  for (let pitch = PITCH.least; pitch <= PITCH.most; pitch *= STEP) consider(pitch, 1);
  // Unless the picture was scaled, cells are whole pixels.
  for (let pitch = PITCH.least; pitch <= PITCH.most; pitch++) consider(pitch, 1.05);
  return best && { pitch: best.pitch, phase: best.phase };
}
