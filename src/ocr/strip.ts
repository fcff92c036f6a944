import { right } from '../core/geometry.js';
import type { Segment } from './finder/segment.js';
import type { Plane } from './plane.js';

/** How a recogniser wants its text laid out, in pixels of the strip. */
export interface StripShape {
  readonly height: number;
  readonly capHeight: number;
  readonly baseline: number;
}

/** Where a segment's strip comes from: strip column `c` shows the frame at `left + c / scale`. */
export interface StripSpan {
  readonly left: number;
  readonly scale: number;
  readonly width: number;
}

export function spanOf({ box, capHeight }: Segment, shape: StripShape): StripSpan {
  const scale = shape.capHeight / capHeight;
  // The margin takes in faint ends of strokes, which the finder does not see.
  const margin = Math.ceil(0.12 * capHeight);
  return { left: box.x - margin, scale, width: Math.ceil((right(box) + margin - (box.x - margin)) * scale) };
}

/** The part of a segment between two columns of the frame, at the same scale and in the same tones. */
export function narrowed(segment: Segment, from: number, to: number): Segment {
  const x = Math.floor(from);
  return { ...segment, box: { ...segment.box, x, width: Math.max(1, Math.ceil(to) - x) } };
}

/** For each output pixel, the weights of `taps` source pixels in a row, from `firsts` on. */
interface Filter {
  readonly taps: number;
  readonly firsts: Int32Array;
  readonly weights: Float32Array;
}

/** Linear interpolation when enlarging, the mean of the covered area when shrinking. */
function filterFor(origin: number, scale: number, count: number, sourceSize: number): Filter {
  const footprint = Math.max(1, 1 / scale);
  const taps = Math.min(sourceSize, Math.ceil(footprint) + 1);
  const firsts = new Int32Array(count);
  const weights = new Float32Array(count * taps);
  for (let index = 0; index < count; index++) {
    const from = Math.max(0, Math.min(sourceSize - footprint, origin + (index + 0.5) / scale - footprint / 2));
    const first = Math.min(Math.floor(from), sourceSize - taps);
    firsts[index] = first;
    for (let tap = 0; tap < taps; tap++) {
      const covered = Math.min(from + footprint, first + tap + 1) - Math.max(from, first + tap);
      weights[index * taps + tap] = Math.max(0, covered) / footprint;
    }
  }
  return { taps, firsts, weights };
}

/**
 * Draws a segment at the recogniser's size, with its background as 0 and its ink as 1, whatever their colours.
 * The strip's top left pixel goes to `target[offset]`, and its rows lie `stride` apart.
 */
export function drawStrip(
  luma: Plane,
  segment: Segment,
  shape: StripShape,
  target: Float32Array,
  offset: number,
  stride: number,
): void {
  const { left, scale, width } = spanOf(segment, shape);
  const across = filterFor(left, scale, width, luma.width);
  const down = filterFor(segment.baseline - shape.baseline / scale, scale, shape.height, luma.height);
  const firstColumn = across.firsts[0];
  const row = new Float32Array(across.firsts[width - 1] + across.taps - firstColumn);
  const gain = 1 / (segment.ink - segment.background);
  const { values } = luma;
  const { taps, firsts, weights } = across;

  for (let y = 0; y < shape.height; y++) {
    row.fill(-segment.background * gain);
    for (let tap = 0; tap < down.taps; tap++) {
      const weight = down.weights[y * down.taps + tap] * gain;
      if (weight === 0) continue;
      const start = (down.firsts[y] + tap) * luma.width + firstColumn;
      for (let x = 0; x < row.length; x++) row[x] += weight * values[start + x];
    }
    for (let x = 0, out = offset + y * stride; x < width; x++, out++) {
      const from = firsts[x] - firstColumn;
      let value = 0;
      for (let tap = 0; tap < taps; tap++) value += weights[x * taps + tap] * row[from + tap];
      target[out] = value > 1.5 ? 1.5 : value < -1 ? -1 : value;
    }
  }
}
