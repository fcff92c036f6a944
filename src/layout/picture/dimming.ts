import type { Frame } from '../../core/frame.js';
import { area, grow, type Box } from '../../core/geometry.js';
import { patchOf } from '../colours.js';
import { quantile } from '../lines.js';
import type { Likeness, Site } from './compare.js';
import type { Reference } from './reference.js';

/** Of the strongest ink that a background allows. Disabled ink has 0.2 to 0.4, and secondary or accent ink over 0.5. */
const WEAKEST_ENABLED = 0.45;
/** Of the reference's strength. */
const MOST_LEFT_BY_DIMMING = 0.55;

const strongestOn = (background: number): number => Math.max(background, 255 - background);

/**
 * Whether a match is drawn as a disabled icon is. It must be faint, which a theme's ink never is; and much weaker than
 * its reference, which a thin stroke that is only smeared over two pixels is not.
 */
export function isDimmed(
  { box, gain }: Likeness,
  reference: Reference,
  { frame, background, isTinted }: Site,
): boolean {
  // Dark green on dark is faint too, but dimming would have drained its colour.
  if (isTinted && reference.paint?.hue !== undefined) return false;
  const left = (Math.abs(gain) * strongestOn(reference.background)) / strongestOn(background);
  return left < MOST_LEFT_BY_DIMMING && contrastIn(frame, grow(box, 1)) < WEAKEST_ENABLED * strongestOn(background);
}

/**
 * Against the top row, and in the channel where it is greatest, since yellow is almost as bright as white. The very
 * strongest pixels are a codec's overshoot.
 */
function contrastIn(frame: Frame, wanted: Box): number {
  const { box, pixels, ground } = patchOf(frame, wanted);
  const contrasts = Array.from({ length: area(box) }, (_, at) =>
    Math.max(...ground.map((level, channel) => Math.abs(pixels[4 * at + channel] - level))),
  );
  return quantile(contrasts, 0.99);
}
