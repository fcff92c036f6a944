import { brightness, packedPixels, type Frame } from '../../../core/frame.js';
import { area, type Point, type Size } from '../../../core/geometry.js';

/** Printable ASCII but the space. */
export const PRINTABLE = String.fromCharCode(...Array.from({ length: 94 }, (_, index) => 33 + index));

/** Grey levels from the background: over a codec's ringing, and under dim text. */
export const LEAST_INK = 56;

export interface Match {
  readonly character: string;
  /** From 0 to 1. */
  readonly likeness: number;
}

/** The grey levels of a cell, row by row; none if it is not wholly in the frame. */
export function greysOf(frame: Frame, { x, y }: Point, { width, height }: Size): Uint8Array | undefined {
  if (x < 0 || y < 0 || x + width > frame.width || y + height > frame.height) return undefined;
  const [pixels, greys] = [packedPixels(frame), new Uint8Array(width * height)];
  for (let row = 0, at = 0; row < height; row++)
    for (let from = (y + row) * frame.width + x, end = from + width; from < end;)
      greys[at++] = brightness(pixels[from++]);
  return greys;
}

/** With no mean and a length of 1, so that neither the ink's colour nor the background's counts. None when blank. */
function shapeOf(greys: Uint8Array): Float32Array | undefined {
  let [least, most, sum, squares] = [255, 0, 0, 0];
  for (const grey of greys) {
    if (grey < least) least = grey;
    if (grey > most) most = grey;
    sum += grey;
    squares += grey * grey;
  }
  if (most - least < LEAST_INK) return undefined;
  const mean = sum / greys.length;
  const length = Math.sqrt(squares - sum * mean);
  const shape = new Float32Array(greys.length);
  for (let at = 0; at < shape.length; at++) shape[at] = (greys[at] - mean) / length;
  return shape;
}

function likenessOf(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return Math.abs(sum);
}

/** A terminal's font as pictures of its cells. They come from text that is known, never from what OCR made of it. */
export class Font {
  private readonly shapes: ReadonlyMap<string, Float32Array | undefined>;

  /** `pictures` holds a cell's grey levels for each of `PRINTABLE` in turn. */
  constructor(
    readonly cell: Size,
    readonly pictures: Uint8Array,
  ) {
    const size = area(cell);
    this.shapes = new Map(
      Array.from(PRINTABLE, (character, at) => [character, shapeOf(pictures.subarray(at * size, (at + 1) * size))]),
    );
  }

  /** None if a cell is blank or out of the frame. */
  static learn(frame: Frame, cell: Size, placeOf: (character: string) => Point): Font | undefined {
    const pictures = Array.from(PRINTABLE).flatMap((character) => greysOf(frame, placeOf(character), cell) ?? []);
    const font = new Font(cell, Buffer.concat(pictures));
    return pictures.length === PRINTABLE.length && [...font.shapes.values()].every(Boolean) ? font : undefined;
  }

  /** The likeliest of `among` for the cell whose corner is `at`, or a space. Of equals it takes the first. */
  match(frame: Frame, at: Point, among: string = PRINTABLE): Match {
    const greys = greysOf(frame, at, this.cell);
    const shape = greys && shapeOf(greys);
    if (!shape) return { character: ' ', likeness: greys ? 1 : 0 };
    let best = { character: ' ', likeness: 0 };
    for (const character of among) {
      const known = this.shapes.get(character);
      const likeness = known ? likenessOf(shape, known) : 0;
      if (likeness > best.likeness) best = { character, likeness };
    }
    return best;
  }
}
