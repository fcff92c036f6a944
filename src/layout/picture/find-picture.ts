import type { Frame } from '../../core/frame.js';
import { centre, containsPoint, grow, type Box } from '../../core/geometry.js';
import { lumaOf, type Plane } from '../../ocr/plane.js';
import { groupRows } from '../lines.js';
import type { Element } from '../screen.js';
import { compare, placed, type Likeness, type Site } from './compare.js';
import { isDimmed } from './dimming.js';
import { findFigures, longerSide, newBoxTest } from './figures.js';
import { backgroundOf, distanceOf, inkIn, spreadOf, type Spread } from './ink.js';
import { hasOtherHue, hasTint, inksOn, isSameHue, solidHueIn } from './paint.js';
import { MIN_CONTRAST, MIN_ICON_SIDE, type Reference } from './reference.js';

/** From 100% to 200% or back, and a little for rounding. */
const MAX_SCALE = 2.15;
/** Pixels by which soft rims and a codec's ringing may widen a figure's box. */
const SLACK = 4;
/** Spares five of six comparisons. Nine in ten true matches are within a third of it. */
const MAX_IMBALANCE = 0.15;

/** Used again by the next search, since fresh memory for a whole screen is slow to fill and to free. */
let spare: Plane | undefined;

/** Every place where the icon shows, in reading order: at half to twice its size, in any ink on any plain background. */
export function findPicture(frame: Frame, reference: Reference): Element[] {
  const luma = (spare = lumaOf(frame, spare));
  const matches: Element[] = [];
  const [isNew, looksAt] = [newBoxTest(), looksOf(reference)];
  for (const figure of findFigures(luma, Math.ceil(MAX_SCALE * longerSide(reference.box)) + SLACK)) {
    if (!hasShapeOf(reference.box, figure)) continue;
    const background = backgroundOf(luma, grow(figure, 2));
    const seen = spreadOf(inkIn(luma, grow(figure, 1), background));
    if (seen.peak < MIN_CONTRAST || longerSide(seen.box) < MIN_ICON_SIDE || !isNew(seen.box)) continue;
    const withRim = grow(figure, Math.round(longerSide(figure) / longerSide(reference.box)));
    const isTinted = reference.paint !== undefined && hasTint(frame, withRim, reference.paint);
    const site = { frame, luma, background, isTinted };
    const match = looksAt(site).reduce<Likeness | undefined>(
      (found, look) => found ?? likenessAt(seen, look, site),
      undefined,
    );
    if (!match || matches.some(({ box }) => containsPoint(box, centre(match.box)))) continue;
    if (!hasHueOf(reference, frame, seen.box)) continue;
    const dimmed = isDimmed(match, reference, site);
    matches.push({ role: 'icon', box: match.box, words: [], confidence: 1 - match.flaw, source: 'image', dimmed });
  }
  return groupRows(matches).flat();
}

function hasShapeOf(icon: Box, figure: Box): boolean {
  const scale = longerSide(figure) / longerSide(icon);
  const misfit = Math.abs(figure.width - scale * icon.width) + Math.abs(figure.height - scale * icon.height);
  return longerSide(figure) + 1 >= longerSide(icon) / MAX_SCALE && misfit <= SLACK * Math.max(1, scale);
}

function hasHueOf({ paint, onlyHue }: Reference, frame: Frame, box: Box): boolean {
  if (onlyHue !== undefined) return isSameHue(onlyHue, solidHueIn(frame, box));
  return !paint || !hasOtherHue(frame, grow(box, 1), paint);
}

/** The icon as it was cut and, where a figure has its colours, as it would be on that figure's background.
 * The latter have no paint, since a colour that a theme keeps is not reshaded either.
 */
function looksOf(reference: Reference): (site: Site) => Reference[] {
  const { paint } = reference;
  const byBackground = new Map([[reference.background, [reference]]]);
  return ({ background, isTinted }) => {
    if (!paint || !isTinted) return [reference];
    return byBackground.getOrInsertComputed(background, () => [
      reference,
      ...inksOn(reference.background - background, reference.ink, paint).map((ink) => ({
        ...reference,
        ...spreadOf(ink),
        ink,
        paint: undefined,
      })),
    ]);
  };
}

function likenessAt(seen: Spread, reference: Reference, site: Site): Likeness | undefined {
  const pose = { centre: seen.centre, scale: seen.radius / reference.radius };
  if (!(pose.scale <= MAX_SCALE && pose.scale >= 1 / MAX_SCALE)) return undefined;
  if (distanceOf(seen.balance, reference.balance) > MAX_IMBALANCE) return undefined;
  // Where the ink's weight puts the icon, its outline must be too.
  const expected = placed(reference.box, reference, pose);
  const play = 1.5 + 0.1 * longerSide(expected);
  const fits = (['x', 'y', 'width', 'height'] as const).every((key) => Math.abs(expected[key] - seen.box[key]) <= play);
  return fits ? compare(reference, site, pose) : undefined;
}
