import { changedBoxes } from '../capture/changes.js';
import { cropFrame, type Frame } from '../core/frame.js';
import { area, boundsOf, grow, intersection, translate, type Box, type Point } from '../core/geometry.js';
import { poll } from '../core/poll.js';
import { fieldAround, sharesField } from '../layout/field.js';
import type { View } from '../layout/view.js';

/** Two whole blinks, and a slow link's delay. */
const LIMIT_MS = 3000;
/** More changes than this at once are text that was redrawn, whose stems look like carets. */
const MOST_CHANGES = 2;

export const isBar = ({ width, height }: Box): boolean =>
  height >= 8 && height <= 120 && width <= Math.min(6, height / 3);
const isBlock = ({ width, height }: Box): boolean => height >= 8 && height <= 56 && width <= 0.75 * height;

export function mostlyTheSame(a: Box, b: Box): boolean {
  const shared = intersection(a, b);
  return shared !== undefined && area(shared) >= 0.6 * Math.max(area(a), area(b));
}

/**
 * Watches for a caret: a bar that comes or goes in the field that was just clicked, or anything of a caret's shape
 * that blinks. A focus ring is no evidence, since a button has one too.
 */
export function findCaret(
  view: View,
  since: Frame,
  clicked: Point | undefined,
  signal: AbortSignal,
): Promise<Box | undefined> {
  // A focus ring can run into a caret near the edge, and without a ring a caret can stand on the very edge.
  const field = clicked && fieldAround(since, clicked);
  const areas = field ? [grow(field, -2, -2), grow(field, 0, -2)] : [boundsOf(since)];
  const watches = areas.map((watched) => caretWatch(since, watched, clicked));
  return poll({ limitMs: LIMIT_MS, signal, everyMs: 15 }, async () => {
    const frame = await view.capture();
    if (frame.width !== since.width || frame.height !== since.height) return undefined;
    return watches.map((see) => see(frame)).find(Boolean);
  });
}

function caretWatch(since: Frame, watched: Box, clicked: Point | undefined): (frame: Frame) => Box | undefined {
  let last = cropFrame(since, watched);
  let toggled: Box[] = [];
  return (frame) => {
    const changes = changedBoxes(last, (last = cropFrame(frame, watched)));
    const isAlone = changes.length <= MOST_CHANGES;
    const shapes = changes.filter((box) => isBar(box) || isBlock(box)).map((box) => translate(box, watched));
    // A digit of a clock changes again and again too, but is never one flat colour.
    const blinked = (box: Box): boolean =>
      toggled.some((other) => mostlyTheSame(box, other)) && (isBar(box) || isFlat(frame, box));
    const caret = shapes.find((box) => {
      const appeared = clicked && isAlone && isBar(box) && box.height < watched.height;
      return (appeared || blinked(box)) && (!clicked || sharesField(since, clicked, box));
    });
    if (isAlone) toggled = [...toggled.slice(-8), ...shapes];
    return caret;
  };
}

/** One colour throughout, give or take a codec's noise. */
export function isFlat(frame: Frame, box: Box): boolean {
  const { pixels } = cropFrame(frame, intersection(box, boundsOf(frame)) ?? { ...box, width: 0, height: 0 });
  return pixels.every((value, at) => Math.abs(value - pixels[at & 3]) <= 24);
}
