import { packedPixels, type Frame } from '../../../core/frame.js';
import { bottom, boxFromEdges, centre, overlapX, right, type Box } from '../../../core/geometry.js';
import { quantile } from '../../../layout/lines.js';
import { LEAST_INK } from './font.js';

/** Levels of a colour from one pixel to the next: over a codec's noise and a picture behind the text. */
const SMOOTH = 12;
/** A side is where the background ends along this share of it. */
const SIDE_SHARE = 0.92;
/** Pixels looked at along a side. */
const SAMPLES = 64;
const CHANNELS = [0, 8, 16];

const level = (colour: number, shift: number): number => (colour >> shift) & 0xff;
const isAlike = (a: number, b: number, levels: number): boolean =>
  CHANNELS.every((shift) => Math.abs(level(a, shift) - level(b, shift)) <= levels);
/** One level at a time, which follows a gradient and not the soft edge of a letter. */
const towards = (from: number, to: number): number =>
  CHANNELS.reduce((colour, shift) => colour + (Math.sign(level(to, shift) - level(from, shift)) << shift), from);
const spread = (first: number, length: number): number[] =>
  Array.from({ length: SAMPLES }, (_, index) => first + Math.floor((index * length) / SAMPLES));

/** Grows `seed` to the sides of its background, which may be a gradient. It passes rows of `text` that have their own. */
export function backgroundAround(frame: Frame, seed: Box, text: readonly Box[]): Box {
  const pixels = packedPixels(frame);
  const [xs, ys] = [spread(seed.x, seed.width), spread(seed.y, seed.height)];
  const samples = xs.flatMap((x, index) => [ys[index], seed.y].map((y) => pixels[y * frame.width + x]));
  const usual = CHANNELS.reduce(
    (colour, shift) =>
      colour |
      (quantile(
        samples.map((sample) => level(sample, shift)),
        0.5,
      ) <<
        shift),
    0,
  );
  const reach = (span: Box, isUpright: boolean, step: 1 | -1): number => {
    const places = isUpright ? spread(span.x, span.width) : spread(span.y, span.height).map((y) => y * frame.width);
    const [stride, limit] = isUpright ? [frame.width, frame.height] : [1, frame.width];
    const crossed = isUpright ? text.filter((box) => overlapX(box, seed) > 0) : [];
    let last = isUpright ? centre(seed).y : centre(seed).x;
    // A picture behind the text differs from place to place, but by less than ink does.
    const background = places.map((place) => {
      const colour = pixels[last * stride + place] & 0xffffff;
      return isAlike(colour, usual, LEAST_INK) ? colour : usual;
    });
    for (let at = last + step; at >= 0 && at < limit; at += step) {
      let unlike = 0;
      places.forEach((place, index) => {
        const colour = pixels[at * stride + place] & 0xffffff;
        if (colour === background[index]) return;
        if (isAlike(colour, background[index], SMOOTH)) background[index] = towards(background[index], colour);
        else unlike++;
      });
      if (unlike < SIDE_SHARE * SAMPLES) last = at;
      else if (!crossed.some((box) => at >= box.y && at < bottom(box))) break;
    }
    return step > 0 ? last + 1 : last;
  };
  const upright = (span: Box): Box => boxFromEdges(span.x, reach(span, true, -1), right(span), reach(span, true, 1));
  const tall = upright(seed);
  return upright(boxFromEdges(reach(tall, false, -1), tall.y, reach(tall, false, 1), bottom(tall)));
}
