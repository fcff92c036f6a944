import type { Frame } from '../../../core/frame.js';
import { bottom, centre, grow, right, type Box } from '../../../core/geometry.js';
import { blueOver, colourAt, colourIn, difference, greyOf, type Rgb } from '../../../layout/colours.js';
import { textHeight } from '../../../layout/lines.js';
import type { Line } from '../../../ocr/reading.js';
import { runsOf } from '../../../ocr/reread.js';
import { isInitials } from '../fields.js';

/** Half the faintest step from a thread to a bubble. */
export const FAINTEST_FILL = 4.5;
/** Own bubbles are bluer than the thread by about 18 in every theme. */
const OWN_TINT = 9;
const SAMPLES = 48;

export interface Bubble {
  readonly own: boolean;
  readonly top: number;
  readonly bottom: number;
  /** The strip of its padding that runs down its aligned side. */
  readonly spine: Box;
}

/** Columns spread evenly over a box. */
export const columnsOf = ({ x, width }: Box): number[] => spread(x, width);

const spread = (start: number, length: number): number[] =>
  Array.from({ length: SAMPLES }, (_, index) => start + Math.floor(((index + 0.5) * length) / SAMPLES));

/** The share of a column that has a colour. */
export function shareOf(frame: Frame, box: Box, x: number, colour: Rgb): number {
  return spread(box.y, box.height).filter((y) => difference(colourAt(frame, x, y), colour) < 3.5).length / SAMPLES;
}

/** The thread's own colour, and a column where it shows. */
export interface Ground {
  readonly colour: Rgb;
  readonly x: number;
}

/** Most columns that have nothing drawn in them are the thread's margins. */
export function groundOf(frame: Frame, box: Box): Ground {
  const columns = columnsOf(box).map((x) => {
    const colour = colourIn(frame, { ...box, x, width: 1 });
    return { x, colour, plain: shareOf(frame, box, x, colour) };
  });
  const plainest = Math.max(...columns.map(({ plain }) => plain));
  const empty = columns.filter(({ plain }) => plain >= plainest - 0.06);
  const support = (column: { colour: Rgb }): number =>
    empty.filter(({ colour }) => difference(colour, column.colour) < 3).length;
  return empty.toSorted((a, b) => support(b) - support(a))[0];
}

export const fillBehind = (frame: Frame, { box }: Pick<Line, 'box'>): Rgb => colourIn(frame, grow(box, 3, 1));

/**
 * Others' bubbles share their left edge, and own ones their right. So one strip down each edge meets them all, with or
 * without text, and shows even the two pixels between bubbles of a group.
 */
export function findBubbles(frame: Frame, box: Box, lines: readonly Line[], ground: Rgb): Bubble[] {
  const unit = textHeight(lines);
  const filled = lines.flatMap((line) => {
    const fill = fillBehind(frame, line);
    const step = difference(fill, ground);
    if (step < FAINTEST_FILL || step > 60) return [];
    const own = blueOver(fill, ground) >= OWN_TINT;
    const edge = edgeOfFill(frame, line.box, fill, step, own ? 1 : -1, box);
    return own && edge < centre(box).x ? [] : [{ line, fill, own, edge }];
  });
  const bare = lines.filter((line) => difference(fillBehind(frame, line), ground) < FAINTEST_FILL);
  const width = Math.max(3, Math.round(0.4 * unit));
  return [false, true].flatMap((own) => {
    const side = filled.filter((each) => each.own === own).sort((a, b) => (own ? b.edge - a.edge : a.edge - b.edge));
    // An avatar with initials is filled too, so an edge needs some words behind it.
    const worded = side.filter(({ line }) => own || !isInitials(line));
    const support = ({ edge }: { edge: number }): number =>
      worded.reduce((sum, each) => sum + (Math.abs(each.edge - edge) <= 3 ? each.line.text.length : 0), 0);
    const enough = Math.min(12, Math.max(...worded.map(support)));
    const outermost = worded.find((each) => support(each) >= enough) ?? side.at(-1);
    if (!outermost) return [];
    const { fill, edge } = outermost;
    const spine = { ...box, x: own ? edge - 2 - width : edge + 2, width };
    // By brightness alone, since codecs smear hue over a gap.
    const least = Math.max(3, Math.min(12, 0.55 * Math.abs(greyOf(fill) - greyOf(ground))));
    const isInside = Array.from(
      { length: box.height },
      (_, row) => Math.abs(greyOf(colourIn(frame, { ...spine, y: box.y + row, height: 1 })) - greyOf(ground)) >= least,
    );
    // A name over a bubble begins at its very edge.
    for (const { box: text } of bare) {
      if (Math.abs((own ? right(text) : text.x) - edge) <= unit / 2)
        isInside.fill(false, Math.max(0, text.y - 1 - box.y), bottom(text) - box.y);
    }
    return runsOf(isInside)
      .filter(({ from, to }) => to - from >= 1.3 * unit || from === 0 || to === box.height)
      .map(({ from, to }) => ({ own, top: box.y + from, bottom: box.y + to, spine }))
      .filter(
        ({ top, bottom: end }) =>
          blueOver(colourIn(frame, { ...spine, y: top, height: end - top }), ground) >= OWN_TINT === own,
      );
  });
}

/** Going outwards from the middle of a line, since OCR may have joined an avatar to its end: where its fill stops. */
function edgeOfFill(frame: Frame, text: Box, fill: Rgb, step: number, way: -1 | 1, limit: Box): number {
  const rows = [text.y - 3, text.y - 2, bottom(text) + 1, bottom(text) + 2].filter((y) => y >= 0 && y < frame.height);
  const isFill = (x: number): boolean =>
    rows.filter((y) => difference(colourAt(frame, x, y), fill) < Math.max(FAINTEST_FILL, step / 2)).length >= 2;
  let last = centre(text).x;
  for (let x = last; x > limit.x && x < right(limit) && Math.abs(x - last) <= 4; x += way) if (isFill(x)) last = x;
  return way < 0 ? last : last + 1;
}

/** Whether a line lies in a box of its own inside the bubble, as a quote or a card does. */
export function isInset(frame: Frame, line: Line, { spine, own }: Bubble): boolean {
  const [fill, around] = [
    fillBehind(frame, line),
    colourIn(frame, { ...line.box, x: own ? spine.x : right(spine) - 2, width: 2 }),
  ];
  if (difference(fill, around) > FAINTEST_FILL + 2) return true;
  // Its left side is a thin upright stroke, taller than the text.
  const { y, height } = line.box;
  const from = Math.max(own ? 0 : right(spine), line.box.x - 2 * height);
  const isStroke = Array.from({ length: Math.max(0, line.box.x - 1 - from) }, (_, column) =>
    [y - 4, y + (height >> 1), y + height].every(
      (row) => difference(colourIn(frame, { x: from + column, y: row, width: 1, height: 3 }), fill) > 25,
    ),
  );
  return runsOf(isStroke).some(({ from: start, to }) => start > 0 && to - start <= 0.4 * height);
}
