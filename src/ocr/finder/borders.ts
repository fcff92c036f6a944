import { bottom, right, type Box } from '../../core/geometry.js';
import type { Plane } from '../plane.js';
import { TILE, type Edges } from './edges.js';

/** No stem of a letter is this tall. */
const TALLEST_STEM = 64;
/** No box around text is shorter. */
const SHORTEST_SIDE = 11;
/** Grey levels between a border and what lies next to it. */
const FAINTEST_BORDER = 6;
/** In every other row. The bars of an E or an 8 can make three, and a tail or an accent more. */
const FEWEST_DOTS = 5;

/** Erases dividers, table rules and the straight sides of boxes, which would chain the text that touches them. */
export function eraseUprightBorders(edges: Edges, luma: Plane): void {
  const { width, height, values, busyTiles } = edges;
  // Every run that is long enough crosses one of these rows.
  for (let y = 0; y < height; y += SHORTEST_SIDE) {
    for (const left of busyTiles[Math.floor(y / TILE)]) {
      for (let x = left; x < left + TILE && x < width; x++) {
        if (values[y * width + x] === 0) continue;
        let top = y;
        let end = y + 1;
        while (top > 0 && values[(top - 1) * width + x] === 1) top--;
        while (end < height && values[end * width + x] === 1) end++;
        const length = end - top;
        if (length < SHORTEST_SIDE) continue;
        if (length < TALLEST_STEM && !isSideOfBox({ x: x - 1, y: top, width: 3, height: length }, luma)) continue;
        for (let row = top; row < end; row++) values[row * width + x] = 0;
      }
    }
  }
}

/** Erases the upright lines of a tree and the sides of a focus rectangle, which would pass for an i or a dash. */
export function eraseDottedLines({ width, height, values, busyTiles }: Edges): void {
  const step = 2 * width;
  // Every line that is long enough has a dot in one of these pairs of rows.
  for (let y = 0; y < height; y += y % 2 === 0 ? 1 : 2 * FEWEST_DOTS - 1) {
    for (const left of busyTiles[Math.floor(y / TILE)]) {
      for (let at = y * width + left, end = y * width + Math.min(left + TILE, width); at < end; at++) {
        if (values[at] === 0) continue;
        let [first, last] = [at, at];
        while (values[first - width] === 0 && values[first - step] === 1) first -= step;
        while (values[last + width] === 0 && values[last + step] === 1) last += step;
        if (last - first < (FEWEST_DOTS - 1) * step) continue;
        for (let dot = first; dot <= last; dot += step) values[dot] = 0;
      }
    }
  }
}

/** Whether an upright border stands in the gap between two boxes, and reaches past both at either end. */
export function hasBorderBetween(luma: Plane, a: Box, b: Box): boolean {
  const [top, end] = [Math.min(a.y, b.y) - 2, Math.max(bottom(a), bottom(b)) + 2];
  for (let x = Math.min(right(a), right(b)) + 1; top >= 0 && x < Math.max(a.x, b.x) - 1; x++) {
    if (ruleLength(luma, x, top, 1) > end - top) return true;
  }
  return false;
}

/** Whether `shape` is what shows of a longer rule, too faint to be an edge where text is near. */
export function isPieceOfRule(shape: Box, luma: Plane): boolean {
  if (shape.width > 4) return false;
  const middle = shape.y + (shape.height >> 1);
  for (let x = Math.max(1, shape.x); x < right(shape) && x < luma.width - 1; x++) {
    if (ruleLength(luma, x, middle, -1) + ruleLength(luma, x, middle, 1) >= TALLEST_STEM) return true;
  }
  return false;
}

/** Rows for which the change of brightness at a pixel goes on upwards or downwards, over level rules that cross it. */
function ruleLength({ width, height, values }: Plane, x: number, from: number, step: 1 | -1): number {
  const changeAt = (y: number): number => values[y * width + x + 1] - values[y * width + x - 1];
  const direction = Math.sign(changeAt(from));
  let length = 0;
  for (let y = from, missed = 0; y >= 0 && y < height && missed < 2 && length < TALLEST_STEM; y += step, length++) {
    missed = changeAt(y) * direction >= FAINTEST_BORDER ? 0 : missed + 1;
  }
  return length;
}

/** Whether level borders leave both ends of `shape` on one side, further than the bars of a letter would. */
export function isSideOfBox(shape: Box, luma: Plane): boolean {
  if (shape.height < SHORTEST_SIDE || shape.width > 0.7 * shape.height) return false;
  const reach = Math.max(12, Math.round(0.8 * shape.height));
  const bordersFrom = (left: number): boolean =>
    hasLevelBorder(luma, left, shape.y, reach) && hasLevelBorder(luma, left, bottom(shape), reach);
  return bordersFrom(right(shape) + 1) || bordersFrom(shape.x - 1 - reach);
}

/** Whether brightness steps the same way all along the top of row `y`, or of a row next to it. */
function hasLevelBorder({ width, height, values }: Plane, left: number, y: number, length: number): boolean {
  if (left < 0 || left + length > width) return false;
  for (let row = Math.max(1, y - 1); row <= y + 1 && row < height; row++) {
    let at = row * width + left;
    const end = at + length;
    const direction = Math.sign(values[at] - values[at - width]);
    while (at < end && (values[at] - values[at - width]) * direction >= FAINTEST_BORDER) at++;
    if (at === end) return true;
  }
  return false;
}
