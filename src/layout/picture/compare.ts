import { bottom, boxFromEdges, right, type Box, type Point } from '../../core/geometry.js';
import type { Plane } from '../../ocr/plane.js';
import { longerSide } from './figures.js';
import { inkIn, peakOf, sample, type Lattice } from './ink.js';
import type { Reference } from './reference.js';

/** Where the reference's centre lies on the screen, and how much larger it is there. */
interface Pose {
  readonly centre: Point;
  readonly scale: number;
}

export interface Likeness {
  readonly box: Box;
  /** The greatest difference at any one point, as a share of the ink. It is what tells look-alikes apart. */
  readonly flaw: number;
}

/** In pixels of the coarser picture. With less, the same stroke looks different where it falls across two pixels. */
const BLUR = 0.75;
const MAX_POINTS_ACROSS = 32;
const MIN_CORRELATION = 0.75;
/**
 * The flaw that a match has at most, at first and after each nudge: most figures fall early. The last was set on Fluent's
 * regular icons of 20 pixels, many of which have a sibling that differs in a badge.
 */
const MAX_FLAWS = [0.5, 0.28, 0.2, 0.16];

/** The reference's `box` on the screen. */
export function placed(box: Box, reference: Reference, { centre, scale }: Pose): Box {
  const x = (at: number): number => Math.round(centre.x + (at - reference.centre.x) * scale);
  const y = (at: number): number => Math.round(centre.y + (at - reference.centre.y) * scale);
  return boxFromEdges(x(box.x), y(box.y), x(right(box)), y(bottom(box)));
}

/** Brings both to the same points and the same blur, and nudges the pose until they agree. Nothing if they do not. */
export function compare(reference: Reference, luma: Plane, background: number, start: Pose): Likeness | undefined {
  const { clearing, centre } = reference;
  const step = Math.max(1, 1 / start.scale, longerSide(reference.box) / MAX_POINTS_ACROSS);
  const origin = { x: clearing.x + 0.5, y: clearing.y + 0.5 };
  const lattice = { origin, step, columns: Math.ceil(clearing.width / step), rows: Math.ceil(clearing.height / step) };
  const wanted = sample(reference.ink, lattice, BLUR);
  const ink = inkIn(luma, placed(clearing, reference, start), background);

  for (let pose = start, nudge = 0; ; nudge++) {
    const { scale } = pose;
    const there = {
      x: pose.centre.x + (origin.x - centre.x) * scale,
      y: pose.centre.y + (origin.y - centre.y) * scale,
    };
    const seen = sample(ink, { ...lattice, origin: there, step: step * scale }, BLUR);
    const [both, own] = [dot(wanted, seen), dot(wanted, wanted)];
    const correlation = Math.abs(both) / Math.sqrt(own * dot(seen, seen));
    if (!(correlation >= MIN_CORRELATION)) return undefined;
    // Ink of another colour, or light on dark, is the same ink times a factor.
    for (let at = 0; at < seen.length; at++) seen[at] = (seen[at] * own) / both - wanted[at];
    const flaw = peakOf(seen) / peakOf(wanted);
    if (flaw > MAX_FLAWS[nudge]) return undefined;
    if (nudge === MAX_FLAWS.length - 1) return { box: placed(reference.box, reference, pose), flaw };
    const [x, y, growth] = misplacement(wanted, seen, lattice, centre);
    pose = {
      centre: { x: pose.centre.x + x * step * scale, y: pose.centre.y + y * step * scale },
      scale: scale * (1 + growth),
    };
  }
}

/** The shift, in steps, and the growth that best explain `difference`: a Gauss-Newton step for each on its own. */
function misplacement(
  wanted: Float32Array,
  difference: Float32Array,
  { origin, step, columns, rows }: Lattice,
  centre: Point,
): number[] {
  const slopes = [0, 1, 2].map(() => new Float32Array(wanted.length));
  const [across, down, outward] = slopes;
  const [left, top] = [(origin.x - centre.x) / step, (origin.y - centre.y) / step];
  for (let row = 1; row < rows - 1; row++) {
    for (let column = 1, at = row * columns + 1; column < columns - 1; column++, at++) {
      across[at] = (wanted[at + 1] - wanted[at - 1]) / 2;
      down[at] = (wanted[at + columns] - wanted[at - columns]) / 2;
      outward[at] = across[at] * (left + column) + down[at] * (top + row);
    }
  }
  // Differences across two steps understate a thin stroke's slope, so a full step would overshoot.
  return slopes.map((slope) => (-0.6 * dot(slope, difference)) / dot(slope, slope));
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}
