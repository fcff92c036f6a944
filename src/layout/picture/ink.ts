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
  /** How it stretches, slants, and trails across and down: moments that neither size nor blur changes much. */
  readonly balance: readonly number[];
  /** Its greatest difference from the background. */
  readonly peak: number;
  /** Round all of it that is not faint. */
  readonly box: Box;
}

/** Shares of the peak. Codec noise stays under the first, and a stroke that falls across two pixels over the second. */
const NOISE = 0.08;
export const FAINT = 0.25;
/** In pixels of the coarser picture. With less, the same stroke looks different where it falls across two pixels. */
export const BLUR = 0.75;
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

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

export function distanceOf(a: readonly number[], b: readonly number[]): number {
  return Math.sqrt(a.reduce((sum, value, at) => sum + (value - b[at]) ** 2, 0));
}

export function spreadOf({ box, values }: Ink): Spread {
  const peak = peakOf(values);
  const [noise, faint] = [NOISE * peak, FAINT * peak];
  // Sums of the weight times each power of x and y.
  let [mass, sx, sy, sxx, sxy, syy, sxrr, syrr] = [0, 0, 0, 0, 0, 0, 0, 0];
  let [left, top, last, lowest] = [box.width, box.height, 0, 0];
  for (let y = 0, at = 0; y < box.height; y++) {
    let row = 0;
    let rowX = 0;
    let rowXX = 0;
    for (let x = 0; x < box.width; x++) {
      const weight = Math.abs(values[at++]);
      if (weight <= noise) continue;
      row += weight;
      rowX += weight * x;
      rowXX += weight * x * x;
      sxrr += weight * x * x * x;
      if (weight < faint) continue;
      if (x < left) left = x;
      if (x > last) last = x;
      if (y < top) top = y;
      lowest = y;
    }
    mass += row;
    sx += rowX;
    sy += row * y;
    sxx += rowXX;
    sxy += rowX * y;
    syy += row * y * y;
    sxrr += rowX * y * y;
    syrr += (rowXX + row * y * y) * y;
  }
  const [x, y] = [sx / mass, sy / mass];
  const [xx, xy, yy] = [sxx / mass - x * x, sxy / mass - x * y, syy / mass - y * y];
  const [rr, fromCorner] = [xx + yy, (sxx + syy) / mass];
  const skewAcross = sxrr / mass - x * fromCorner - 2 * (x * xx + y * xy);
  const skewDown = syrr / mass - y * fromCorner - 2 * (x * xy + y * yy);
  return {
    centre: { x: box.x + x + 0.5, y: box.y + y + 0.5 },
    radius: Math.sqrt(rr - 2 * PIXEL_VARIANCE),
    balance: [(xx - yy) / rr, (2 * xy) / rr, skewAcross / rr ** 1.5, skewDown / rr ** 1.5],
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
