import { cropFrame, type Frame } from '../../core/frame.js';
import { area, bottom, boundsOf, grow, intersection, right, type Box } from '../../core/geometry.js';
import { patchOf } from '../colours.js';
import { distanceOf, peakOf, type Ink } from './ink.js';

/** What a coloured icon has besides its brightness. */
export interface Paint {
  /**
   * For each pixel of the ink, how much of the background it hides, from 0 to 1. A picture does not say whether what
   * is enclosed and as pale as the background is paint or a hole, so there is one for each.
   */
  readonly covers: readonly Float32Array[];
  /** See `dyesIn`. */
  readonly dyes: readonly Ink[];
  readonly tint: Tint;
  readonly hue: number | undefined;
}

/** The means of red less green and of blue less green; then of their sizes, since two colours can cancel. */
type Tint = readonly [number, number, number, number];

/** Levels. Subpixel rendering and a tinted grey stay under this. */
const MIN_TINT = 12;
/** Slate and other tinted inks of text stay under this. */
const MIN_SOLID_TINT = 36;
/** As a share of the tint. */
const MOST_TINT_SHIFT = 0.35;
const MOST_HUE_SHIFT = Math.PI / 6;
/** As a share of the ink's peak. */
const PLAIN = 0.06;

export function paintOf(picture: Frame, ink: Ink): Paint | undefined {
  const tint = tintIn(picture, ink.box);
  if (Math.hypot(tint[2], tint[3]) < MIN_TINT) return undefined;
  return {
    covers: coversOf(distancesIn(picture, ink)),
    dyes: dyesIn(picture, ink.box),
    tint,
    hue: hueIn(picture, ink.box),
  };
}

/** A program's icon keeps its colours in every theme: only what is behind it changes, here by `darkening` levels. */
export function inksOn(darkening: number, { box, values }: Ink, { covers }: Paint): Ink[] {
  return covers.map((cover) => ({ box, values: values.map((value, at) => value + cover[at] * darkening) }));
}

/** Red less green, and blue less green, each less the background's. */
export function dyesIn(frame: Frame, wanted: Box): Ink[] {
  const { box, pixels, ground } = patchOf(frame, wanted);
  return [0, 2].map((channel) => ({
    box,
    values: new Float32Array(area(box)).map(
      (_, at) => pixels[4 * at + channel] - pixels[4 * at + 1] - (ground[channel] - ground[1]),
    ),
  }));
}

export function hasTint(frame: Frame, box: Box, { tint }: Paint): boolean {
  return distanceOf(tintIn(frame, box), tint) <= MOST_TINT_SHIFT * Math.hypot(...tint);
}

/** A theme makes a colour lighter or darker, or grey. A red flag that is now green says something else. */
export function hasOtherHue(frame: Frame, box: Box, { hue }: Paint): boolean {
  const seen = hueIn(frame, box);
  return hue !== undefined && seen !== undefined && !isSameHue(hue, seen);
}

export function isSameHue(hue: number, other: number | undefined): boolean {
  return other !== undefined && Math.cos(hue - other) >= Math.cos(MOST_HUE_SHIFT);
}

/** Of ink that fills a box, whatever is behind it. None for grey. */
export function solidHueIn(frame: Frame, box: Box): number | undefined {
  return hueOf(tintIn(frame, grow(box, -(box.width >> 2), -(box.height >> 2))), MIN_SOLID_TINT);
}

/** None for grey ink, nor where the background at the box's edge has a colour of its own. */
function hueIn(frame: Frame, box: Box): number | undefined {
  const [red, blue] = tintIn(frame, { ...box, width: 1, height: 1 });
  return hueOf(tintIn(frame, box), MIN_TINT + 2 * Math.hypot(red, blue));
}

/** As an angle. */
function hueOf([red, blue]: Tint, faintest: number): number | undefined {
  return Math.hypot(red, blue) >= faintest ? Math.atan2(Math.sqrt(3) * -blue, 2 * red - blue) : undefined;
}

function tintIn(frame: Frame, wanted: Box): Tint {
  const { pixels, width } = frame;
  const box = intersection(wanted, boundsOf(frame)) ?? boundsOf(frame);
  let [reds, blues, redSizes, blueSizes] = [0, 0, 0, 0];
  for (let y = box.y; y < bottom(box); y++) {
    const end = (y * width + right(box)) * 4;
    for (let at = (y * width + box.x) * 4; at < end; at += 4) {
      const red = pixels[at] - pixels[at + 1];
      const blue = pixels[at + 2] - pixels[at + 1];
      reds += red;
      blues += blue;
      redSizes += Math.abs(red);
      blueSizes += Math.abs(blue);
    }
  }
  return [reds / area(box), blues / area(box), redSizes / area(box), blueSizes / area(box)];
}

/** How far each pixel's colour is from the background's: a pale tint may be as bright as that. */
function distancesIn(picture: Frame, { box, values }: Ink): Ink {
  const { pixels } = cropFrame(picture, box);
  const corners = [0, box.width - 1, values.length - box.width, values.length - 1];
  const [plainest] = corners.sort((a, b) => Math.abs(values[a]) - Math.abs(values[b]));
  const distanceAt = (at: number): number =>
    Math.hypot(...[0, 1, 2].map((channel) => pixels[4 * at + channel] - pixels[4 * plainest + channel]));
  return { box, values: values.map((_, at) => distanceAt(at)) };
}

/** The background shows through the plain pixels that lead to the border, or through all, and in part through their rim. */
function coversOf({ box: { width, height }, values }: Ink): Float32Array[] {
  const isInside = (at: number): boolean => at >= 0 && at < width * height;
  const beside = (at: number): number[] => [
    ...(at % width > 0 ? [at - 1] : []),
    ...(at % width < width - 1 ? [at + 1] : []),
  ];
  const around = (at: number): number[] => [at - width, at + width, ...beside(at)].filter(isInside);
  const allAround = (at: number): number[] => [at, ...beside(at)].flatMap((each) => [each - width, each, each + width]);
  const limit = PLAIN * peakOf(values);
  const plain = new Set([...values.keys()].filter((at) => values[at] <= limit));
  const outside = new Set([...plain].filter((at) => around(at).length < 4));
  for (const at of outside) for (const next of around(at)) if (plain.has(next)) outside.add(next);
  const coverWith = (open: Set<number>, near: (at: number) => number[]): Float32Array =>
    values.map((value, at) => {
      if (open.has(at)) return 0;
      const next = around(at);
      if (next.length === 4 && !near(at).some((each) => open.has(each))) return 1;
      return value / Math.max(value, ...next.map((each) => values[each]));
    });
  return [coverWith(outside, around), coverWith(plain, allAround)];
}
