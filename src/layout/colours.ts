import { brightness, cropFrame, packedPixels, type Frame } from '../core/frame.js';
import { area, bottom, boundsOf, intersection, right, type Box } from '../core/geometry.js';

export type Rgb = readonly [red: number, green: number, blue: number];

/** Enough for a median; a larger box is sampled. */
const MOST_SAMPLES = 400;
const counts = new Uint32Array(3 * 256);

export function colourAt({ pixels, width }: Frame, x: number, y: number): Rgb {
  const at = 4 * (y * width + x);
  return [pixels[at], pixels[at + 1], pixels[at + 2]];
}

/** The median colour in a box, which text and a codec's noise do not move. */
export function colourIn(frame: Frame, box: Box): Rgb {
  const { x, y, width, height } = intersection(box, boundsOf(frame)) ?? { x: 0, y: 0, width: 1, height: 1 };
  // An odd step, so that it does not keep to the same columns.
  const step = Math.ceil((width * height) / MOST_SAMPLES) | 1;
  let total = 0;
  counts.fill(0);
  for (let index = 0; index < width * height; index += step, total++) {
    const at = 4 * ((y + Math.floor(index / width)) * frame.width + x + (index % width));
    for (let channel = 0; channel < 3; channel++) counts[256 * channel + frame.pixels[at + channel]]++;
  }
  const median = (channel: number): number => {
    let level = 0;
    for (let seen = counts[256 * channel]; 2 * seen < total; seen += counts[256 * channel + level]) level++;
    return level;
  };
  return [median(0), median(1), median(2)];
}

/** The part of a box that the frame has, with the colour of its top row as its background. */
export function patchOf(frame: Frame, wanted: Box): { box: Box; pixels: Frame['pixels']; ground: Rgb } {
  const box = intersection(wanted, boundsOf(frame)) ?? boundsOf(frame);
  return { box, pixels: cropFrame(frame, box).pixels, ground: colourIn(frame, { ...box, height: 1 }) };
}

export const greyOf = ([red, green, blue]: Rgb): number => (red + 2 * green + blue) / 4;

/** How much bluer `colour` is than `other`. */
export const blueOver = (colour: Rgb, other: Rgb): number => colour[2] - colour[0] - (other[2] - other[0]);

/** In grey levels. Codecs keep brightness better than hue, so hue counts half. */
export function difference(a: Rgb, b: Rgb): number {
  return Math.max(Math.abs(greyOf(a) - greyOf(b)), Math.abs(blueOver(a, b)) / 2);
}

/** How the pixels of a box stand out from a background. */
export interface Ink {
  /** Of the strongest few, in grey levels. */
  readonly contrast: number;
  /** The mean width of the strokes across it, in pixels. */
  readonly weight: number;
  /** The share of the box that is strongly coloured. */
  readonly coloured: number;
}

export function inkIn(frame: Frame, box: Box, background: Rgb): Ink {
  const inside = intersection(box, boundsOf(frame)) ?? { ...box, width: 0, height: 0 };
  const [pixels, ground] = [packedPixels(frame), Math.round(greyOf(background))];
  let [coloured, held, rises, last] = [0, 0, 0, 0];
  counts.fill(0, 0, 256);
  for (let y = inside.y; y < bottom(inside); y++) {
    for (let at = y * frame.width + inside.x; at < y * frame.width + right(inside); at++) {
      const red = pixels[at] & 255;
      const green = (pixels[at] >> 8) & 255;
      const blue = (pixels[at] >> 16) & 255;
      if (Math.max(red, green, blue) - Math.min(red, green, blue) > 70) coloured++;
      // A stroke holds its width times its strength, and rises by that strength once.
      const strength = Math.abs(brightness(pixels[at]) - ground);
      held += strength;
      rises += Math.max(0, strength - last);
      counts[(last = strength)]++;
    }
  }
  let contrast = 255;
  for (let stronger = counts[255]; stronger < 3 && contrast > 0;) stronger += counts[--contrast];
  return { contrast, weight: held / Math.max(1, rises), coloured: coloured / Math.max(1, area(inside)) };
}
