/** Cuts a labelled screen into training rows with the product's own finder and normaliser. */
import { right } from '../src/core/geometry.js';
import { findSegments } from '../src/ocr/finder/find-segments.js';
import type { Segment } from '../src/ocr/finder/segment.js';
import { lumaOf, type Plane } from '../src/ocr/plane.js';
import { UNKNOWN_SCRIPT } from '../src/ocr/reading.js';
import { ALPHABET, GAP, SHAPE, STEP, toWholeSteps } from '../src/ocr/screen-model/format.js';
import { drawStrip, narrowed, spanOf } from '../src/ocr/strip.js';
import type { LabelledScreen, Letter } from './truth.js';

/** A row is its pixels (100 * (value + 1)), then a mask byte for each step, then its classes, padded with 0. */
const ROW_WIDTH = 512;
const LABEL_LENGTH = 160;
const MASK_AT = SHAPE.height * ROW_WIDTH;
const LABEL_AT = MASK_AT + ROW_WIDTH / STEP;

export const ROW_FORMAT = {
  height: SHAPE.height,
  width: ROW_WIDTH,
  step: STEP,
  labelLength: LABEL_LENGTH,
  classes: ALPHABET.length,
};

interface Sample {
  readonly segment: Segment;
  readonly letters: readonly Letter[];
}

/** The letters that a segment shows; undefined when the finder's cut leaves no right answer. */
function lettersIn({ box, baseline, capHeight }: Segment, all: readonly Letter[]): Letter[] | undefined {
  const letters = all.filter((letter) => {
    const [x, y] = [(letter.left + letter.right) / 2, letter.baseline - 0.45 * letter.capHeight];
    return x >= box.x - 0.5 && x <= right(box) + 0.5 && y >= baseline - capHeight - 1 && y <= baseline + 0.5;
  });
  const fits = (letter: Letter): boolean =>
    letter.capHeight >= 0.45 * capHeight &&
    letter.capHeight <= 2 * capHeight &&
    Math.abs(letter.baseline - letters[0].baseline) <= 0.5 * letter.capHeight;
  return letters.every(fits) ? letters.sort((a, b) => a.left - b.left) : undefined;
}

/** Parts a sample between words, so that its first part is at most `columns` wide. */
function cutToFit({ segment, letters }: Sample, columns: number): [Sample, Sample] | undefined {
  const limit = segment.box.x + (columns - 8) / spanOf(segment, SHAPE).scale;
  const cut = letters.findLastIndex(
    (letter, index) => index > 0 && letter.startsWord && letters[index - 1].right < limit,
  );
  if (cut < 0) return undefined;
  return [
    { segment: narrowed(segment, segment.box.x, letters[cut - 1].right), letters: letters.slice(0, cut) },
    { segment: narrowed(segment, letters[cut].left, right(segment.box)), letters: letters.slice(cut) },
  ];
}

export class RowPacker {
  readonly rows: Uint8Array[] = [];
  readonly #strips = new Float32Array(MASK_AT);
  #row = new Uint8Array(LABEL_AT + LABEL_LENGTH);
  #column = 0;
  #labelled = 0;

  add({ frame, letters: all }: LabelledScreen): void {
    const luma = lumaOf(frame);
    for (const segment of findSegments(luma)) {
      const letters = lettersIn(segment, all);
      if (letters) this.#pack(luma, { segment, letters });
    }
  }

  #pack(luma: Plane, sample: Sample): void {
    const room = ROW_WIDTH - this.#column;
    if (spanOf(sample.segment, SHAPE).width <= room) return this.#draw(luma, sample);
    const parts = room >= 160 ? cutToFit(sample, room) : undefined;
    if (parts) return parts.forEach((part) => this.#pack(luma, part));
    if (this.#column === 0) return;
    this.#finishRow();
    this.#pack(luma, sample);
  }

  #draw(luma: Plane, { segment, letters }: Sample): void {
    const text = letters
      .map(({ spelling, startsWord }, index) => (startsWord && index > 0 ? ` ${spelling}` : spelling))
      .join('')
      // Letters of an unknown script cannot be counted, so a run of them is one class.
      .replace(/\uFFFD+/g, UNKNOWN_SCRIPT);
    if (this.#labelled + text.length > LABEL_LENGTH) return;
    const end = this.#column + toWholeSteps(spanOf(segment, SHAPE).width);
    drawStrip(luma, segment, SHAPE, this.#strips, this.#column, ROW_WIDTH);
    this.#row.fill(1, MASK_AT + this.#column / STEP, MASK_AT + end / STEP);
    for (const character of text) this.#row[LABEL_AT + this.#labelled++] = ALPHABET.indexOf(character);
    this.#column = end + GAP;
  }

  #finishRow(): void {
    for (let at = 0; at < MASK_AT; at++) this.#row[at] = Math.round(100 * (this.#strips[at] + 1));
    this.rows.push(this.#row);
    this.#row = new Uint8Array(this.#row.length);
    this.#strips.fill(0);
    this.#column = this.#labelled = 0;
  }
}
