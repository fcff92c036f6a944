import { brightness, packedPixels, type Frame } from '../../core/frame.js';
import { boxFromEdges, bottom, right, translate, type Box } from '../../core/geometry.js';
import { Profile, shiftsBetween, type Shift } from './shift.js';

/** Pixels: the width of a digit or two, the room that row numbers take, and the height of a header. */
const FURTHEST_NUDGE = 24;
const MARGIN = 96;
const HEADER = 16;

/** A column of row numbers grows as they do, and pushes all else aside. The header, which stays, shows how far. */
export function shiftsAfterNudge(before: Frame, after: Frame, box: Box): Shift[] {
  const rest = boxFromEdges(box.x + MARGIN, box.y, right(box) - FURTHEST_NUDGE, bottom(box));
  if (rest.width < MARGIN || rest.height < HEADER) return [];
  const [old, fresh] = [before, after].map(packedPixels);
  const misfitAt = (nudge: number): number => {
    let sum = 0;
    for (let y = rest.y; y < rest.y + HEADER; y++)
      for (let at = y * before.width + rest.x, end = at + rest.width; at < end; at++)
        sum += Math.abs(brightness(old[at]) - brightness(fresh[at + nudge]));
    return sum;
  };
  const misfits = Array.from({ length: 2 * FURTHEST_NUDGE + 1 }, (_, index) => misfitAt(index - FURTHEST_NUDGE));
  const nudge = misfits.indexOf(Math.min(...misfits)) - FURTHEST_NUDGE;
  if (misfits[nudge + FURTHEST_NUDGE] >= misfits[FURTHEST_NUDGE]) return [];
  return shiftsBetween(new Profile(before, rest, 'y'), new Profile(after, translate(rest, { x: nudge, y: 0 }), 'y'));
}
