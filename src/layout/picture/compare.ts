import type { Frame } from '../../core/frame.js';
import { bottom, boxFromEdges, right, type Box, type Point } from '../../core/geometry.js';
import type { Plane } from '../../ocr/plane.js';
import { BLUR, dot, inkIn, peakOf, sample, type Ink, type Lattice } from './ink.js';
import { dyesIn } from './paint.js';
import type { Reference } from './reference.js';
import { templateFor, type Template } from './template.js';

/** The screen at one figure. */
export interface Site {
  readonly frame: Frame;
  readonly luma: Plane;
  readonly background: number;
  /** Whether it has about the colours of a coloured reference. */
  readonly isTinted: boolean;
}

/** Where the reference's centre lies on the screen, and how much larger it is there. */
interface Pose {
  readonly centre: Point;
  readonly scale: number;
}

export interface Likeness {
  readonly box: Box;
  /** The greatest difference at any one point, as a share of the ink. It is what tells look-alikes apart. */
  readonly flaw: number;
  /** The screen's ink over the reference's: negative for light on dark. */
  readonly gain: number;
}

const MIN_CORRELATION = 0.75;
/**
 * The flaw that a match has at most, at first and after each nudge: most figures fall early. The last was set on Fluent's
 * regular icons of 20 pixels, many of which have a sibling that differs in a badge.
 */
const MAX_FLAWS = [0.5, 0.28, 0.2, 0.16];
/** As a share of the ink: how much lighter or darker than the rest a theme may make one colour. More would hide a white glyph. */
const MAX_RESHADING = 0.15;
/** Codecs keep colour at half the fineness of brightness, and less truly. */
const [DYE_BLUR, MAX_DYE_FLAW] = [2 * BLUR, 0.35];

/** The reference's `box` on the screen. */
export function placed(box: Box, reference: Reference, { centre, scale }: Pose): Box {
  const x = (at: number): number => Math.round(centre.x + (at - reference.centre.x) * scale);
  const y = (at: number): number => Math.round(centre.y + (at - reference.centre.y) * scale);
  return boxFromEdges(x(box.x), y(box.y), x(right(box)), y(bottom(box)));
}

/** Brings both to the same points and the same blur, and nudges the pose until they agree. Nothing if they do not. */
export function compare(reference: Reference, site: Site, start: Pose): Likeness | undefined {
  const template = templateFor(reference, start.scale);
  const { lattice, wanted, slopes } = template;
  const [own, peak] = [dot(wanted, wanted), peakOf(wanted)];
  const ink = inkIn(site.luma, placed(reference.clearing, reference, start), site.background);

  for (let pose = start, nudge = 0; ; nudge++) {
    const there = placedLattice(lattice, reference, pose);
    const seen = sample(ink, there, BLUR);
    const gain = dot(wanted, seen) / own;
    if (!(Math.abs(gain) * Math.sqrt(own / dot(seen, seen)) >= MIN_CORRELATION)) return undefined;
    // Ink of another colour, or light on dark, is the same ink times a factor.
    for (let at = 0; at < seen.length; at++) seen[at] = seen[at] / gain - wanted[at];
    // Only a theme that turns the icon over shades its colours anew.
    const difference = site.isTinted && gain < 0 ? lessReshading(seen, template) : seen;
    const [flaw, limit] = [peakOf(difference) / peak, MAX_FLAWS[nudge]];
    if (flaw > limit) return undefined;
    if (nudge === MAX_FLAWS.length - 1) {
      // Reshading could also explain away a coloured badge, so the colours must then be in their places.
      const isAlike = peakOf(seen) / peak <= limit || hasDyes(reference, lattice, dyesIn(site.frame, ink.box), there);
      return isAlike ? { box: placed(reference.box, reference, pose), flaw, gain } : undefined;
    }
    // A Gauss-Newton step for each on its own. Slopes understate a thin stroke's, so a full step would overshoot.
    const [x, y, growth] = slopes.map((slope) => (-0.6 * dot(slope, difference)) / dot(slope, slope));
    pose = {
      centre: { x: pose.centre.x + x * there.step, y: pose.centre.y + y * there.step },
      scale: pose.scale * (1 + growth),
    };
  }
}

function placedLattice({ origin, step, columns, rows }: Lattice, { centre }: Reference, pose: Pose): Lattice {
  const x = pose.centre.x + (origin.x - centre.x) * pose.scale;
  const y = pose.centre.y + (origin.y - centre.y) * pose.scale;
  return { origin: { x, y }, step: step * pose.scale, columns, rows };
}

/** What is left of a difference once each colour has been made as light as it is on the screen. */
function lessReshading(difference: Float32Array, { wanted, shades }: Template): Float32Array {
  const change = new Float32Array(difference.length);
  for (const shade of shades) {
    const amount = dot(difference, shade) / dot(shade, shade);
    for (let at = 0; at < change.length; at++) change[at] += amount * shade[at];
  }
  const share = Math.min(1, (MAX_RESHADING * peakOf(wanted)) / peakOf(change));
  for (let at = 0; at < change.length; at++) change[at] = difference[at] - share * change[at];
  return change;
}

function hasDyes({ paint }: Reference, lattice: Lattice, dyes: readonly Ink[], there: Lattice): boolean {
  const joined = (inks: readonly Ink[], points: Lattice): Float32Array =>
    Float32Array.from(inks.flatMap((ink) => [...sample(ink, points, DYE_BLUR)]));
  const [wanted, seen] = [joined(paint?.dyes ?? [], lattice), joined(dyes, there)];
  const gain = dot(wanted, seen) / dot(wanted, wanted);
  return gain > 0 && peakOf(seen.map((value, at) => value / gain - wanted[at])) <= MAX_DYE_FLAW * peakOf(wanted);
}
