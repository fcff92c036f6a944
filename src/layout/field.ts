import { brightness, packedPixels, type Frame } from '../core/frame.js';
import {
  bottom,
  boundsOf,
  boxFromEdges,
  centre,
  containsPoint,
  right,
  type Box,
  type Point,
} from '../core/geometry.js';
import type { Line } from '../ocr/reading.js';
import { groupRows, keeping, quantile, splitLine, textOf, within } from './lines.js';
import { textElements, type Screen } from './screen.js';

/** Grey levels: over a codec's noise, and under a faint border. */
const TOLERANCE = 9;
/** How far to each side of the point its background is looked for. */
const REACH = 16;
const PATCH = 6;
/** Anything smaller is the inside of a letter. */
const SMALLEST = { width: 20, height: 10 };
/** Pixels in a row that the background does not reach. A letter has fewer, in most fonts. */
const ENCLOSED_RUN = 16;
/** In heights of a label: how far its field may stand from it. */
const FURTHEST = { beside: 30, under: 1.5 };

/** The stretch of one background that `point` lies in: the inside of a text field, or else its pane or page. */
export const fieldAround = (frame: Frame, point: Point): Box => stretchAround(frame, point).box;

/** Whether text stands in a long field of one line, whatever the shape of its ends. */
export function isInLongField(frame: Frame, text: Box): boolean {
  // Just past its end, in case it is selected.
  const point = { x: Math.min(frame.width - 1, right(text) + text.height), y: centre(text).y };
  const { width, height } = fieldAround(frame, point);
  return height < 4 * text.height && width > 8 * height && width < 0.95 * frame.width;
}

/** Whether the background beside `box` is one stretch with that at `point`. */
export function sharesField(frame: Frame, point: Point, box: Box): boolean {
  const { filled } = stretchAround(frame, point);
  const rows = [box.y, centre(box).y, bottom(box) - 1];
  return rows.some((y) => [box.x - 2, centre(box).x, right(box) + 1].some((x) => filled[y * frame.width + x] === 1));
}

/** The field that a label names: the first thing beside it, or just under it, that is closed off from its background. */
export function fieldOfLabel(frame: Frame, label: Box, furthestX: number): Box | undefined {
  const { box: around, filled } = stretchAround(frame, centre(label));
  const firstFrom = ({ x, y }: Point, across: number, down: number, steps: number): Box | undefined => {
    for (let step = 0, run = 0; step < steps + ENCLOSED_RUN; step++) {
      const point = { x: x + across * step, y: y + down * step };
      if (!containsPoint(around, point)) return undefined;
      run = filled[point.y * frame.width + point.x] ? 0 : run + 1;
      if (run < ENCLOSED_RUN) continue;
      const field = fieldAround(frame, { x: point.x + down * REACH, y: point.y });
      return containsPoint(field, centre(label)) ? undefined : field;
    }
    return undefined;
  };
  const beside = firstFrom(
    { x: right(label), y: centre(label).y },
    1,
    0,
    Math.min(furthestX - right(label), FURTHEST.beside * label.height),
  );
  const under = firstFrom({ x: label.x + 4, y: bottom(label) }, 0, 1, FURTHEST.under * label.height);
  return beside ?? under;
}

function stretchAround(frame: Frame, { x, y }: Point): { box: Box; filled: Uint8Array } {
  const pixels = packedPixels(frame);
  const greyAt = (at: number): number => brightness(pixels[at]);
  const near = Array.from({ length: 2 * REACH }, (_, index) => x + (index % 2 ? (index + 1) / 2 : -index / 2))
    .filter((column) => column >= 0 && column < frame.width)
    .map((column) => y * frame.width + column);
  // Close to the point, so that a caret at the edge of a field does not get the colour outside it.
  const greys = near
    .slice(0, 2 * PATCH + 1)
    .flatMap((at) => [-PATCH, -PATCH / 2, 0, PATCH / 2, PATCH].map((rows) => at + rows * frame.width))
    .filter((at) => at >= 0 && at < pixels.length)
    .map(greyAt);
  const alike = (grey: number): number[] => greys.filter((other) => Math.abs(other - grey) <= TOLERANCE);
  const background = quantile(
    greys.map(alike).reduce((most, each) => (each.length > most.length ? each : most), []),
    0.5,
  );
  const seen = new Uint8Array(frame.width * frame.height);
  const isOpen = (at: number): boolean => seen[at] === 0 && Math.abs(greyAt(at) - background) <= TOLERANCE;
  for (const start of near) {
    const box = isOpen(start) ? flood(frame.width, seen, isOpen, start) : undefined;
    if (box && box.width >= SMALLEST.width && box.height >= SMALLEST.height) return { box, filled: seen };
  }
  return { box: boundsOf(frame), filled: seen };
}

/** Fills run by run, and gives the bounds of what it filled. */
function flood(width: number, seen: Uint8Array, isOpen: (at: number) => boolean, start: number): Box {
  let [left, top, end, foot] = [Infinity, Infinity, 0, 0];
  for (const stack = [start]; stack.length > 0;) {
    let from = stack.pop() ?? start;
    if (!isOpen(from)) continue;
    const y = Math.floor(from / width);
    const row = y * width;
    let to = from + 1;
    while (from > row && isOpen(from - 1)) from--;
    while (to < row + width && isOpen(to)) to++;
    seen.fill(1, from, to);
    [left, top, end, foot] = [
      Math.min(left, from - row),
      Math.min(top, y),
      Math.max(end, to - row),
      Math.max(foot, y + 1),
    ];
    for (const step of [-width, width]) {
      for (let at = from + step, wasOpen = false; at < to + step && at >= 0 && at < seen.length; at++) {
        const open = isOpen(at);
        if (open && !wasOpen) stack.push(at);
        wasOpen = open;
      }
    }
  }
  return boxFromEdges(left, top, end, foot);
}

/** What lies in a box of each line, whatever panes and columns they were given to. */
export function linesIn(screen: Screen, box: Box): Line[] {
  return (
    textElements(screen)
      .flatMap((line) => keeping(line, (word) => containsPoint(box, centre(word.box))))
      // A cell of a table may have several.
      .flatMap((line) => splitLine(line, (before, after) => after.x < before.x || after.y >= bottom(before) - 2))
  );
}

/** From top to bottom. */
export const rowsIn = (screen: Screen, box: Box): Line[][] => groupRows(linesIn(screen, box));

export function textIn(screen: Screen, box: Box): string {
  return rowsIn(screen, box)
    .map((row) => textOf(row.flatMap(({ words }) => words)))
    .join('\n');
}

/** The screen with only the elements that lie in a box. */
export const narrowedTo = (screen: Screen, box: Box): Screen => ({ ...screen, elements: within(screen.elements, box) });
