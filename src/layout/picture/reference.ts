import { PanewrightError } from '../../core/errors.js';
import { cropFrame, type Frame } from '../../core/frame.js';
import {
  area,
  bottom,
  boundsOf,
  boxFromEdges,
  containsPoint,
  grow,
  intersection,
  right,
  type Box,
  type Point,
  type Size,
} from '../../core/geometry.js';
import { lumaOf, type Plane } from '../../ocr/plane.js';
import { findFigures, longerSide } from './figures.js';
import { backgroundOf, FAINT, inkIn, peakOf, spreadOf, type Ink, type Spread } from './ink.js';
import { paintOf, solidHueIn, type Paint } from './paint.js';
import { isPlain } from './plain.js';

/** A small picture of one icon, made ready to be looked for. */
export interface Reference extends Spread {
  readonly ink: Ink;
  /** Its box, and the space round it that must be empty: a plus in a circle is not a plus. */
  readonly clearing: Box;
  /** Only for a coloured icon. */
  readonly paint?: Paint;
  /** The grey level that it was cut on. */
  readonly background: number;
  /** Only for a plain shape, which nothing but its colour tells from others. */
  readonly onlyHue?: number;
}

const MAX_PICTURE_SIDE = 256;
const MAX_ICON_SIDE = 128;
const USUAL_ICON_SIDE = 72;
/** Anything smaller is a dot or a dash, whatever it was drawn as. */
export const MIN_ICON_SIDE = 7;
/** Grey levels. */
export const MIN_CONTRAST = 24;
/** As a share of the icon's size. */
const CLEARANCE = 0.3;

const HOW = 'Cut one whole icon, with a little of its plain background all round.';

/** `subject` names the picture in errors. */
export function checkPictureSize(subject: string, { width, height }: Size): void {
  if (Math.max(width, height) <= MAX_PICTURE_SIDE) return;
  const cause = `${subject} is ${width}x${height} pixels, and a reference is at most ${MAX_PICTURE_SIDE} a side.`;
  throw new PanewrightError('too_large', cause, HOW);
}

/** Ink that is only in the picture's outermost pixels is a neighbour's, and shows how close one may stand on that side. */
export function referenceOf(subject: string, picture: Frame): Reference {
  const luma = lumaOf(picture);
  const { spread, background } = iconIn(subject, luma, boundsOf(luma));
  const { box } = spread;
  const room = roomAround(luma, spread, background);
  // The soft rim of a neighbour may reach a pixel further at another scale.
  const clear = room.map(({ gap, isBounded }) => (isBounded ? Math.max(1, gap - 1) : gap));
  const ink = inkIn(luma, grow(box, 1), background);
  const reference = { ...spreadOf(ink), ink, background, clearing: grownBy(box, clear), paint: paintOf(picture, ink) };
  if (!isPlain(ink, reference)) return reference;
  const onlyHue = solidHueIn(picture, box);
  if (onlyHue !== undefined) return { ...reference, onlyHue };
  throw new PanewrightError(
    'bad_image',
    `${subject} shows a plain dot, dash or block with no colour, which cannot be told from a bullet or a rule.`,
    'Cut an icon with more detail, or give another target, such as a spot.',
  );
}

/** The icon in `around`, with the background that a reference should have. */
export function cutReference(subject: string, frame: Frame, around: Box): Frame {
  checkPictureSize(subject, around);
  const luma = lumaOf(frame);
  const { spread, background } = iconIn(subject, luma, around);
  const margins = roomAround(luma, spread, background).map(({ gap, isBounded }) => (isBounded ? gap + 1 : gap));
  return cropFrame(frame, intersection(grownBy(spread.box, margins), boundsOf(frame)) ?? around);
}

/** A box round the smallest figure at the point that is no part of a larger one. */
export function iconAt(frame: Frame, point: Point): Box | undefined {
  const luma = lumaOf(frame);
  const figures = findFigures(luma, USUAL_ICON_SIDE)
    .filter((figure) => longerSide(figure) >= MIN_ICON_SIDE && containsPoint(grow(figure, 1), point))
    .sort((a, b) => area(a) - area(b));
  const standsApart = (figure: Box): boolean => {
    const background = backgroundOf(luma, grow(figure, 2));
    const spread = spreadOf(inkIn(luma, grow(figure, 1), background));
    // A bar or a row of dots is often one of several.
    const isThin = 2 * area(figure) < longerSide(figure) ** 2;
    return roomAround(luma, spread, background, isThin ? 0.45 : 0.2).every(({ isBounded }) => !isBounded);
  };
  const figure = figures.find(standsApart) ?? figures.at(0);
  return figure && intersection(grow(figure, 2), boundsOf(frame));
}

function iconIn(subject: string, luma: Plane, around: Box): { spread: Spread; background: number } {
  const background = backgroundOf(luma, around);
  const inner = spreadOf(inkIn(luma, grow(around, -1), background));
  if (inner.peak < MIN_CONTRAST) throw new PanewrightError('bad_image', `${subject} is flat: it shows no icon.`, HOW);
  const spread = spreadOf(inkIn(luma, grow(inner.box, 1), background));
  const side = longerSide(spread.box);
  if (side >= MIN_ICON_SIDE && side <= MAX_ICON_SIDE) return { spread, background };
  const cause = `${subject} shows something ${side} pixels across, and an icon has ${MIN_ICON_SIDE} to ${MAX_ICON_SIDE}.`;
  throw new PanewrightError(side > MAX_ICON_SIDE ? 'too_large' : 'bad_image', cause, HOW);
}

/** The empty pixels to the left, above, to the right and below, as far as they matter. */
function roomAround(
  luma: Plane,
  { box, peak }: Spread,
  background: number,
  share = CLEARANCE,
): { gap: number; isBounded: boolean }[] {
  const most = Math.ceil(share * longerSide(box));
  const sides = [0, 1, 2, 3].map(() => ({ gap: 1, isBounded: false }));
  for (let gap = 2; gap <= most; gap++) {
    sides.forEach((side, index) => {
      if (side.isBounded) return;
      const gaps = sides.map((each) => (each === side ? gap : each.gap));
      const next = grownBy(box, gaps);
      const line = [
        { ...next, width: 1 },
        { ...next, height: 1 },
        { ...next, x: right(next) - 1, width: 1 },
        { ...next, y: bottom(next) - 1, height: 1 },
      ][index];
      side.isBounded = peakOf(inkIn(luma, line, background).values) >= (FAINT / 2) * peak;
      if (!side.isBounded) side.gap = gap;
    });
  }
  return sides;
}

function grownBy(box: Box, [left, above, toRight, below]: readonly number[]): Box {
  return boxFromEdges(box.x - left, box.y - above, right(box) + toRight, bottom(box) + below);
}
