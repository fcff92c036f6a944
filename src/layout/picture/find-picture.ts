import type { Frame } from '../../core/frame.js';
import { centre, containsPoint, grow, type Box } from '../../core/geometry.js';
import { lumaOf, type Plane } from '../../ocr/plane.js';
import { groupRows } from '../lines.js';
import type { Element } from '../screen.js';
import { compare, placed, type Likeness } from './compare.js';
import { findFigures, longerSide, newBoxTest } from './figures.js';
import { backgroundOf, inkIn, spreadOf, type Spread } from './ink.js';
import { hasOtherHue, hasTint, inkOn } from './paint.js';
import { MIN_CONTRAST, MIN_ICON_SIDE, type Reference } from './reference.js';

/** From 100% to 200% or back, and a little for rounding. */
const MAX_SCALE = 2.15;
/** Pixels by which soft rims and a codec's ringing may widen a figure's box. */
const SLACK = 4;

/** Used again by the next search: fresh memory for a whole screen takes as long as filling it. */
let spare: Plane | undefined;

/** Every place where the icon shows, in reading order: at half to twice its size, in any ink on any plain background. */
export function findPicture(frame: Frame, reference: Reference): Element[] {
  const luma = (spare = lumaOf(frame, spare));
  const matches: Element[] = [];
  const isNew = newBoxTest();
  for (const figure of findFigures(luma, Math.ceil(MAX_SCALE * longerSide(reference.box)) + SLACK)) {
    if (!hasShapeOf(reference.box, figure)) continue;
    const background = backgroundOf(luma, grow(figure, 2));
    const seen = spreadOf(inkIn(luma, grow(figure, 1), background));
    if (seen.peak < MIN_CONTRAST || longerSide(seen.box) < MIN_ICON_SIDE || !isNew(seen.box)) continue;
    if (reference.paint && hasOtherHue(frame, grow(seen.box, 1), reference.paint)) continue;
    const match = looksOf(reference, frame, figure, background)
      .map((look) => likenessAt(seen, look, luma, background))
      .find(Boolean);
    if (match && !matches.some(({ box }) => containsPoint(box, centre(match.box))))
      matches.push({ role: 'icon', box: match.box, words: [], confidence: 1 - match.flaw, source: 'image' });
  }
  return groupRows(matches).flat();
}

function hasShapeOf(icon: Box, figure: Box): boolean {
  const scale = longerSide(figure) / longerSide(icon);
  const misfit = Math.abs(figure.width - scale * icon.width) + Math.abs(figure.height - scale * icon.height);
  return longerSide(figure) + 1 >= longerSide(icon) / MAX_SCALE && misfit <= SLACK * Math.max(1, scale);
}

/** The icon as it was cut and, where the figure has its colours, as it would be on this background. */
function looksOf(reference: Reference, frame: Frame, figure: Box, background: number): Reference[] {
  const { paint } = reference;
  if (!paint || !hasTint(frame, grow(figure, Math.round(longerSide(figure) / longerSide(reference.box))), paint))
    return [reference];
  const ink = inkOn(background, reference.ink, paint);
  return [reference, { ...reference, ...spreadOf(ink), ink }];
}

function likenessAt(seen: Spread, reference: Reference, luma: Plane, background: number): Likeness | undefined {
  const pose = { centre: seen.centre, scale: seen.radius / reference.radius };
  if (!(pose.scale <= MAX_SCALE && pose.scale >= 1 / MAX_SCALE)) return undefined;
  // Where the ink's weight puts the icon, its outline must be too.
  const expected = placed(reference.box, reference, pose);
  const play = 1.5 + 0.1 * longerSide(expected);
  const fits = (['x', 'y', 'width', 'height'] as const).every((key) => Math.abs(expected[key] - seen.box[key]) <= play);
  return fits ? compare(reference, luma, background, pose) : undefined;
}
