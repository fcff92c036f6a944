import type { Frame } from '../../../core/frame.js';
import { area, boxFromEdges, grow, type Box, type Size } from '../../../core/geometry.js';
import { greysOf, LEAST_INK } from './font.js';

/** A terminal without the keyboard draws its cursor as an `outline`, or not at all. */
export type Ink = 'none' | 'cursor' | 'outline' | 'text';

/** What is drawn in a strip of one row. The strip must be several cells long, so that most of it is background. */
export function inkIn(frame: Frame, strip: Box, cell: Size): Ink {
  const greys = greysOf(frame, strip, strip);
  if (!greys) return 'text';
  const background = greys.toSorted()[greys.length >> 1];
  const contrasts = greys.map((grey) => Math.abs(grey - background));
  const strongest = contrasts.reduce((a, b) => Math.max(a, b), 0);
  if (strongest < LEAST_INK) return 'none';

  const isInk = (x: number, y: number): boolean => contrasts[y * strip.width + x] > Math.max(40, 0.35 * strongest);
  let [left, top, end, foot] = [Infinity, Infinity, 0, 0];
  for (let y = 0; y < strip.height; y++)
    for (let x = 0; x < strip.width; x++)
      if (isInk(x, y)) [left, top, end, foot] = [Math.min(left, x), Math.min(top, y), Math.max(end, x + 1), y + 1];
  const ink = boxFromEdges(left, top, end, foot);
  if (ink.width > cell.width + 2) return 'text';

  const countIn = (box: Box): number => {
    let count = 0;
    for (let y = 0; y < box.height; y++)
      for (let x = 0; x < box.width; x++) count += Number(isInk(box.x + x, box.y + y));
    return count;
  };
  const [isTall, isWide] = [ink.height >= 0.8 * cell.height, ink.width >= 0.8 * cell.width];
  if (countIn(ink) >= 0.85 * area(ink)) return isTall || (isWide && top >= 0.6 * strip.height) ? 'cursor' : 'text';
  return isTall && isWide && countIn(grow(ink, -2)) === 0 ? 'outline' : 'text';
}
