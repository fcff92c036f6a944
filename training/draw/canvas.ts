import { bottom, boundsOf, intersection, right, type Box, type Size } from '../../src/core/geometry.js';
import { ICON_SIZE } from '../assets/assets.js';
import { spell } from '../text/spelling.js';
import type { LabelledScreen, Letter } from '../truth.js';
import type { ShapedGlyph } from './freetype.js';
import { OVERSAMPLING, type TypeStyle } from './type-style.js';

export type Colour = readonly [red: number, green: number, blue: number];

/** Text laid out in one style, ready to be measured and drawn. */
export class TextRun {
  readonly glyphs: readonly (ShapedGlyph & {
    readonly spelling: string;
    readonly start: number;
    readonly end: number;
  })[];
  /** In pixels. */
  readonly width: number;

  /** Leaves out what the font cannot draw or the alphabet cannot spell. */
  constructor(
    readonly style: TypeStyle,
    text: string,
  ) {
    let pen = 0;
    this.glyphs = (text === '' ? [] : style.glyphsOf(text)).flatMap((glyph) => {
      const spelling = spell(glyph.text);
      if (glyph.id === 0 || spelling === undefined) return [];
      const start = pen;
      pen += style.advanceOf(glyph);
      return [{ ...glyph, spelling: pen > start ? spelling : '', start, end: pen }];
    });
    this.width = Math.ceil(pen / OVERSAMPLING);
  }
}

/** A picture that remembers where each letter was drawn. */
export class Canvas implements Size {
  /** Nothing is drawn outside it. */
  clip: Box;
  readonly #pixels: Uint8ClampedArray;
  readonly #letters: Letter[] = [];

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.#pixels = new Uint8ClampedArray(width * height * 4).fill(255);
    this.clip = boundsOf(this);
  }

  finish(): LabelledScreen {
    return {
      frame: { width: this.width, height: this.height, pixels: new Uint8Array(this.#pixels.buffer) },
      letters: this.#letters,
    };
  }

  clipped(box: Box, draw: () => void): void {
    const outer = this.clip;
    const inner = intersection(box, outer);
    if (!inner) return;
    this.clip = inner;
    draw();
    this.clip = outer;
  }

  fill(box: Box, [red, green, blue]: Colour): void {
    const shown = intersection(box, this.clip);
    if (!shown) return;
    const packed = new Uint32Array(Uint8ClampedArray.of(red, green, blue, 255).buffer)[0];
    const words = new Uint32Array(this.#pixels.buffer);
    for (let y = shown.y; y < bottom(shown); y++)
      words.fill(packed, y * this.width + shown.x, y * this.width + right(shown));
  }

  /** Blends `colour` in, by the share that `opacityAt` gives for each pixel of `box`. */
  paint(box: Box, colour: Colour, opacityAt: (x: number, y: number) => number): void {
    this.#eachPixel(box, (at, x, y) => {
      const opacity = Math.min(1, opacityAt(x, y));
      if (opacity > 0)
        for (let channel = 0; channel < 3; channel++) this.#blend(at + channel, colour[channel], opacity);
    });
  }

  /** A box with round corners: filled, or only its outline when `stroke` is given. */
  rounded(box: Box, radius: number, colour: Colour, stroke: number = Infinity): void {
    const corner = Math.min(radius, box.width / 2, box.height / 2);
    this.paint(box, colour, (x, y) => {
      const dx = Math.abs(x + 0.5 - box.width / 2) - box.width / 2 + corner;
      const dy = Math.abs(y + 0.5 - box.height / 2) - box.height / 2 + corner;
      const depth = corner - (dx > 0 && dy > 0 ? Math.sqrt(dx * dx + dy * dy) : Math.max(dx, dy));
      return Math.min(depth + 0.5, stroke - depth + 0.5);
    });
  }

  icon(square: Uint8Array, box: Box, tint: Colour): void {
    const step = ICON_SIZE / box.width;
    const samples = Math.min(4, Math.ceil(step));
    const sums = new Float32Array(4);
    this.#eachPixel(box, (at, x, y) => {
      sums.fill(0);
      for (let sample = 0; sample < samples * samples; sample++) {
        const column = Math.floor((x + ((sample % samples) + 0.5) / samples) * step);
        const from = 4 * (ICON_SIZE * Math.floor((y + (Math.floor(sample / samples) + 0.5) / samples) * step) + column);
        const isTinted = square[from] + square[from + 1] + square[from + 2] === 0;
        for (let channel = 0; channel < 3; channel++)
          sums[channel] += (isTinted ? tint[channel] : square[from + channel]) * square[from + 3];
        sums[3] += square[from + 3];
      }
      if (sums[3] > 0)
        for (let channel = 0; channel < 3; channel++)
          this.#blend(at + channel, sums[channel] / sums[3], sums[3] / 255 / samples ** 2);
    });
  }

  /** With `joined`, the run goes on with the word that the run before it began. */
  text(run: TextRun, x: number, baseline: number, colour: Colour, joined: boolean = false): void {
    const { style } = run;
    const { filterWidth, fringe, gamma } = style.rendering;
    const margin = Math.ceil(0.3 * style.em) + 2;
    const width = Math.min(run.width, right(this.clip) - x) + 2 * margin;
    if (width <= 2 * margin) return;
    const box = { x: x - margin, y: baseline - Math.ceil(1.15 * style.em), width, height: Math.ceil(1.55 * style.em) };
    const stride = (width + 2) * OVERSAMPLING;
    const coverage = coverageOf(run, stride, box.height, (margin + 1) * OVERSAMPLING, baseline - box.y);
    this.#eachPixel(box, (at, column, row) => {
      const first = row * stride + (column + 1) * OVERSAMPLING + (OVERSAMPLING - filterWidth) / 2;
      for (let channel = 0; channel < 3; channel++) {
        let sum = 0;
        for (let from = first + (channel - 1) * fringe, end = from + filterWidth; from < end; from++)
          sum += coverage[from];
        if (sum > 0) this.#blend(at + channel, colour[channel], (sum / filterWidth / 255) ** gamma);
      }
    });
    this.#remember(run, x, baseline, joined);
  }

  #remember({ glyphs, style: { capHeight } }: TextRun, x: number, baseline: number, joined: boolean): void {
    const rowsShown = Math.min(baseline, bottom(this.clip)) - Math.max(baseline - capHeight, this.clip.y);
    if (rowsShown < 0.7 * capHeight) return;
    let startsWord = !joined;
    for (const { spelling, start, end } of glyphs) {
      const [left, rightEdge] = [x + start / OVERSAMPLING, x + end / OVERSAMPLING];
      if (spelling === ' ') startsWord = true;
      if (spelling.trim() === '' || (left + rightEdge) / 2 < this.clip.x || (left + rightEdge) / 2 > right(this.clip))
        continue;
      this.#letters.push({ spelling, left, right: rightEdge, baseline, capHeight, startsWord });
      startsWord = false;
    }
  }

  #eachPixel(box: Box, visit: (at: number, x: number, y: number) => void): void {
    const shown = intersection(box, this.clip);
    if (!shown) return;
    for (let y = shown.y; y < bottom(shown); y++) {
      for (let x = shown.x; x < right(shown); x++) visit(4 * (y * this.width + x), x - box.x, y - box.y);
    }
  }

  #blend(at: number, value: number, opacity: number): void {
    this.#pixels[at] += (value - this.#pixels[at]) * opacity;
  }
}

function coverageOf(
  { glyphs, style }: TextRun,
  stride: number,
  height: number,
  origin: number,
  baseline: number,
): Uint8ClampedArray {
  const coverage = new Uint8ClampedArray(stride * height);
  const smeared = style.smear > 0 ? glyphs.map((glyph) => ({ ...glyph, start: glyph.start + style.smear })) : [];
  for (const { id, start } of [...glyphs, ...smeared]) {
    const glyph = style.glyph(id);
    const left = origin + Math.round(start) + glyph.left * style.columnWidth;
    const columns = Math.min(glyph.width * style.columnWidth, stride - left);
    for (let row = Math.max(0, glyph.top - baseline); row < glyph.rows && baseline - glyph.top + row < height; row++) {
      const to = (baseline - glyph.top + row) * stride + left;
      for (let column = 0; column < columns; column++)
        coverage[to + column] += glyph.coverage[row * glyph.width + ((column / style.columnWidth) | 0)];
    }
  }
  return coverage;
}
