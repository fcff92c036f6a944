import { cropFrame, type Frame } from '../../core/frame.js';
import { area, bottom, boundsOf, intersection, right, type Box } from '../../core/geometry.js';
import { peakOf, type Ink } from './ink.js';

/** A coloured icon, such as a program's, keeps its colours in every theme: only what is behind it changes. */
export interface Paint {
  /** For each pixel of the ink, how much of the background it hides, from 0 to 1. */
  readonly cover: Float32Array;
  readonly background: number;
  readonly tint: Tint;
  readonly hue: number | undefined;
}

/** The means of red less green, and of blue less green. */
type Tint = readonly [number, number];

/** Levels. Subpixel rendering and a tinted grey stay under this. */
const MIN_TINT = 12;
const MOST_HUE_SHIFT = Math.PI / 6;
/** As a share of the ink's peak. */
const PLAIN = 0.06;

export function paintOf(picture: Frame, ink: Ink, background: number): Paint | undefined {
  const tint = tintIn(picture, ink.box);
  if (Math.hypot(...tint) < MIN_TINT) return undefined;
  return { cover: coverOf(distancesIn(picture, ink)), background, tint, hue: hueIn(picture, ink.box) };
}

export function inkOn(background: number, { box, values }: Ink, paint: Paint): Ink {
  return { box, values: values.map((value, at) => value + paint.cover[at] * (paint.background - background)) };
}

export function hasTint(frame: Frame, box: Box, { tint }: Paint): boolean {
  const [red, blue] = tintIn(frame, box);
  return Math.hypot(red - tint[0], blue - tint[1]) <= 0.35 * Math.hypot(...tint);
}

/** A theme makes a colour lighter or darker, or grey. A red dot that is now green says something else. */
export function hasOtherHue(frame: Frame, box: Box, { hue }: Paint): boolean {
  const seen = hueIn(frame, box);
  return hue !== undefined && seen !== undefined && Math.cos(hue - seen) < Math.cos(MOST_HUE_SHIFT);
}

/** As an angle. None for grey ink, nor where the background at the box's edge has a colour of its own. */
function hueIn(frame: Frame, box: Box): number | undefined {
  const [red, blue] = tintIn(frame, box);
  const isOwn = Math.hypot(red, blue) >= MIN_TINT + 2 * Math.hypot(...tintIn(frame, { ...box, width: 1, height: 1 }));
  return isOwn ? Math.atan2(Math.sqrt(3) * -blue, 2 * red - blue) : undefined;
}

function tintIn(frame: Frame, wanted: Box): Tint {
  const { pixels, width } = frame;
  const box = intersection(wanted, boundsOf(frame)) ?? boundsOf(frame);
  let [red, blue] = [0, 0];
  for (let y = box.y; y < bottom(box); y++) {
    for (let at = (y * width + box.x) * 4; at < (y * width + right(box)) * 4; at += 4) {
      red += pixels[at] - pixels[at + 1];
      blue += pixels[at + 2] - pixels[at + 1];
    }
  }
  return [red / area(box), blue / area(box)];
}

/** How far each pixel's colour is from the background's: a pale tint may be as bright as that. */
function distancesIn(picture: Frame, { box, values }: Ink): Ink {
  const { pixels } = cropFrame(picture, box);
  const corners = [0, box.width - 1, values.length - box.width, values.length - 1];
  const [plainest] = corners.sort((a, b) => Math.abs(values[a]) - Math.abs(values[b]));
  const distanceOf = (at: number): number =>
    Math.hypot(...[0, 1, 2].map((channel) => pixels[4 * at + channel] - pixels[4 * plainest + channel]));
  return { box, values: values.map((_, at) => distanceOf(at)) };
}

/** The background shows wherever plain pixels lead to the border, and in part through the rim of pixels next to those. */
function coverOf({ box: { width, height }, values }: Ink): Float32Array {
  const around = (at: number): number[] =>
    [-width, width, ...(at % width > 0 ? [-1] : []), ...(at % width < width - 1 ? [1] : [])]
      .map((offset) => at + offset)
      .filter((next) => next >= 0 && next < width * height);
  const limit = PLAIN * peakOf(values);
  const isPlain = (at: number): boolean => values[at] <= limit;
  const outside = new Set([...values.keys()].filter((at) => around(at).length < 4 && isPlain(at)));
  for (const at of outside) for (const next of around(at)) if (isPlain(next)) outside.add(next);
  return values.map((value, at) => {
    if (outside.has(at)) return 0;
    const next = around(at);
    if (next.length === 4 && !next.some((each) => outside.has(each))) return 1;
    return value / Math.max(value, ...next.map((each) => values[each]));
  });
}
