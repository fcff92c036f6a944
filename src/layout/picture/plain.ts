import { longerSide } from './figures.js';
import { BLUR, peakOf, sample, type Ink, type Spread } from './ink.js';

/** As a share of the ink: about what a search overlooks. */
const MAX_DETAIL = 0.16;
/** Pixels inside its box from which blurred ink has its full strength. */
const RIM = 2;

/**
 * A dot, a dash or a block, as every bullet and rule is: solid over the oval that fits in its box, and the same on both
 * sides of each axis.
 */
export function isPlain(ink: Ink, { centre, box }: Spread): boolean {
  const reach = Math.ceil(longerSide(box) / 2);
  const side = 2 * reach + 1;
  const origin = { x: centre.x - reach, y: centre.y - reach };
  const values = sample(ink, { origin, step: 1, columns: side, rows: side }, BLUR).map(Math.abs);
  const peak = peakOf(values);
  const isAlike = (one: number, other: number): boolean => Math.abs(one - other) <= MAX_DETAIL * peak;
  const valueAt = (x: number, y: number): number => values[(reach + y) * side + reach + x];
  const [across, down] = [box.width, box.height].map((length) => Math.max(0.5, length / 2 - RIM));
  return values.every((value, at) => {
    const [x, y] = [(at % side) - reach, Math.floor(at / side) - reach];
    const isInOval = Math.hypot(x / across, y / down) <= 1;
    return isAlike(value, valueAt(-x, y)) && isAlike(value, valueAt(x, -y)) && (!isInOval || isAlike(value, peak));
  });
}
