import { boundsOf, grow, intersection, overlapX, right, type Box } from '../../core/geometry.js';
import type { Plane } from '../plane.js';

/** Grey levels. */
export interface Tones {
  readonly background: number;
  readonly ink: number;
}

const histogram = new Int32Array(256);

/** A line's own background (its commonest grey) and ink (the extreme furthest from that). */
export function tonesOf(luma: Plane, box: Box): Tones {
  const count = countGreys(luma, grow(box, 1));
  const background = commonestGrey();
  const darkest = greyAtRank(0.015 * count);
  const lightest = greyAtRank(0.985 * count);
  return { background, ink: background - darkest > lightest - background ? darkest : lightest };
}

/** From the darkest to the lightest pixel in and round a box. */
export function contrastIn(luma: Plane, wanted: Box): number {
  const box = intersection(grow(wanted, 1), boundsOf(luma)) ?? wanted;
  let [darkest, lightest] = [255, 0];
  for (let y = box.y; y < box.y + box.height; y++) {
    for (let at = y * luma.width + box.x, end = at + box.width; at < end; at++) {
      darkest = Math.min(darkest, luma.values[at]);
      lightest = Math.max(lightest, luma.values[at]);
    }
  }
  return lightest - darkest;
}

/** Grey levels between backgrounds that text does not run across, such as a selection and the page. */
const BACKGROUND_CHANGE = 48;

/** Whether the background stays the same across the gap between two boxes. */
export function onOneBackground({ width, values }: Plane, a: Box, b: Box): boolean {
  const from = Math.min(right(a), right(b));
  const to = from - overlapX(a, b) - 1;
  if (to - from < 2) return true;
  const top = Math.max(a.y, b.y);
  const end = Math.min(a.y + a.height, b.y + b.height);
  for (let y = top; y < end; y++) {
    if (Math.abs(values[y * width + from] - values[y * width + to]) < BACKGROUND_CHANGE) return true;
  }
  return false;
}

function countGreys(luma: Plane, wanted: Box): number {
  const box = intersection(wanted, boundsOf(luma)) ?? wanted;
  const { width, values } = luma;
  // A long line tells its tones as well from a sample; an odd step does not lock onto a monospace grid.
  const step = box.width > 120 ? 3 : 1;
  let count = 0;
  histogram.fill(0);
  for (let y = box.y; y < box.y + box.height; y++) {
    const end = y * width + right(box);
    for (let at = y * width + box.x + (y % step); at < end; at += step, count++) histogram[values[at]]++;
  }
  return count;
}

/** Codec noise spreads one colour over this many levels to either side. */
const SPREAD = 6;

function commonestGrey(): number {
  let best = 0;
  let most = -1;
  let near = 0;
  for (let grey = -SPREAD; grey < 256; grey++) {
    if (grey + SPREAD < 256) near += histogram[grey + SPREAD];
    if (grey > SPREAD) near -= histogram[grey - SPREAD - 1];
    if (grey >= 0 && near + histogram[grey] > most) [best, most] = [grey, near + histogram[grey]];
  }
  return best;
}

function greyAtRank(rank: number): number {
  let grey = 0;
  for (let seen = histogram[0]; seen <= rank && grey < 255;) seen += histogram[++grey];
  return grey;
}
