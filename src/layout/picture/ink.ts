import { bottom, boundsOf, boxFromEdges, intersection, right, type Box, type Point } from '../../core/geometry.js';
import type { Plane } from '../../ocr/plane.js';

/** What is drawn in a box, as each pixel's brightness less the background's. Outside the box there is none. */
export interface Ink {
  readonly box: Box;
  readonly values: Float32Array;
}

/** Where ink lies, to a fraction of a pixel. */
export interface Spread {
  readonly centre: Point;
  /** The root mean square of its distance from the centre. */
  readonly radius: number;
  /** Its greatest difference from the background. */
  readonly peak: number;
  /** Round all of it that is not faint. */
  readonly box: Box;
}

/** Shares of the peak. Codec noise stays under the first, and a stroke that falls across two pixels over the second. */
const NOISE = 0.08;
export const FAINT = 0.25;
/** A pixel is the mean of a square, which blurs as much as a Gaussian of this variance. */
const PIXEL_VARIANCE = 1 / 12;

const levelCounts = new Int32Array(256);

/** The median along the box's border. It is asked of thousands of boxes, so it counts and does not sort. */
export function backgroundOf(luma: Plane, around: Box): number {
  const box = intersection(around, boundsOf(luma)) ?? boundsOf(luma);
  const { width, values } = luma;
  const [top, lowest] = [box.y * width, (bottom(box) - 1) * width];
  levelCounts.fill(0);
  for (let x = box.x; x < right(box); x++) {
    levelCounts[values[top + x]]++;
    levelCounts[values[lowest + x]]++;
  }
  for (let row = top; row <= lowest; row += width) {
    levelCounts[values[row + box.x]]++;
    levelCounts[values[row + right(box) - 1]]++;
  }
  let level = -1;
  for (let left = box.width + box.height; left >= 0;) left -= levelCounts[++level];
  return level;
}

export function inkIn(luma: Plane, wanted: Box, background: number): Ink {
  const box = intersection(wanted, boundsOf(luma)) ?? { ...wanted, width: 0, height: 0 };
  const values = new Float32Array(box.width * box.height);
  for (let y = box.y, to = 0; y < bottom(box); y++) {
    const start = y * luma.width + box.x;
    for (let from = start; from < start + box.width; from++) values[to++] = luma.values[from] - background;
  }
  return { box, values };
}

export function peakOf(values: Float32Array): number {
  let peak = 0;
  for (let at = 0; at < values.length; at++) if (Math.abs(values[at]) > peak) peak = Math.abs(values[at]);
  return peak;
}

export function spreadOf({ box, values }: Ink): Spread {
  const peak = peakOf(values);
  let [mass, sumX, sumY, sumSquares] = [0, 0, 0, 0];
  let [left, top, last, lowest] = [box.width, box.height, 0, 0];
  for (let y = 0, at = 0; y < box.height; y++) {
    for (let x = 0; x < box.width; x++) {
      const weight = Math.abs(values[at++]);
      if (weight <= NOISE * peak) continue;
      mass += weight;
      sumX += weight * x;
      sumY += weight * y;
      sumSquares += weight * (x * x + y * y);
      if (weight < FAINT * peak) continue;
      left = Math.min(left, x);
      last = Math.max(last, x);
      top = Math.min(top, y);
      lowest = y;
    }
  }
  const [x, y] = [sumX / mass, sumY / mass];
  return {
    centre: { x: box.x + x + 0.5, y: box.y + y + 0.5 },
    radius: Math.sqrt(sumSquares / mass - x * x - y * y - 2 * PIXEL_VARIANCE),
    peak,
    box: boxFromEdges(box.x + left, box.y + top, box.x + last + 1, box.y + lowest + 1),
  };
}

/** Evenly spaced points, in the pixels of one picture. */
export interface Lattice {
  readonly origin: Point;
  readonly step: number;
  readonly columns: number;
  readonly rows: number;
}

/** The ink at each point, blurred to `blur` steps in all, so that pictures of any fineness come out alike. */
export function sample({ box, values }: Ink, { origin, step, columns, rows }: Lattice, blur: number): Float32Array {
  const sigma = Math.sqrt((blur * step) ** 2 - PIXEL_VARIANCE);
  const across = sampleRows(values, box.width, box.height, origin.x - box.x, step, columns, sigma);
  return sampleRows(across, box.height, columns, origin.y - box.y, step, rows, sigma);
}

/** Turns rows into columns as it goes, so that a second pass does the other direction. */
function sampleRows(
  values: Float32Array,
  length: number,
  rows: number,
  start: number,
  step: number,
  count: number,
  sigma: number,
): Float32Array {
  const sampled = new Float32Array(count * rows);
  const weights: number[] = [];
  for (let point = 0, to = 0; point < count; point++) {
    const middle = start + point * step - 0.5;
    const first = Math.max(0, Math.ceil(middle - 3 * sigma));
    const taps = Math.min(length - 1, Math.floor(middle + 3 * sigma)) - first + 1;
    for (let tap = 0; tap < taps; tap++) {
      const distance = (first + tap - middle) / sigma;
      weights[tap] = Math.exp(-0.5 * distance * distance) / (sigma * Math.sqrt(2 * Math.PI));
    }
    for (let row = 0, from = first; row < rows; row++, from += length) {
      let sum = 0;
      for (let tap = 0; tap < taps; tap++) sum += weights[tap] * values[from + tap];
      sampled[to++] = sum;
    }
  }
  return sampled;
}
