/** The text in a cell as pixels, without the borders, buttons and markers that a spreadsheet draws there too. */
import type { Frame } from '../../../core/frame.js';
import { boxFromEdges, grow, translate, type Box } from '../../../core/geometry.js';
import { quantile } from '../../../layout/lines.js';
import { tonesOf } from '../../../ocr/finder/tones.js';
import type { Plane } from '../../../ocr/plane.js';

/** Grey levels from the background. A codec's noise stays under the first, and text reaches the second. */
const FAINTEST_LINE = 22;
export const FAINTEST_TEXT = 56;
/** Between the strongest and the weakest channel of a marker's colour. */
const LEAST_CHROMA = 60;
/** Over the other channels. The fringes of ClearType text have less. */
const LEAST_RED = 100;
/** Pixels from a cell's edge within which a line is its border, or that of the selection. */
export const BORDER = 3;

export interface Ink {
  /** How far each pixel of the cell is from its background. */
  readonly contrast: Plane;
  readonly background: number;
  /** Round the text, in the frame. None in an empty cell. */
  readonly box?: Box;
  /** The right edge of the room for text, in the frame: that of the cell, or the left one of a button or an arrow. */
  readonly end: number;
  /** An arrow says that the text goes on. */
  readonly hasArrow: boolean;
}

/** `unit` is the height of a usual row. */
export function inkOf(frame: Frame, luma: Plane, cell: Box, unit: number): Ink {
  const { width, height } = cell;
  const background = backgroundOf(luma, cell);
  const values = new Uint8Array(width * height);
  for (let y = 0, at = 0; y < height; y++)
    for (let x = 0, from = (cell.y + y) * luma.width + cell.x; x < width; x++)
      values[at++] = Math.abs(luma.values[from + x] - background);
  const contrast = { width, height, values };
  if (!values.some((value) => value >= FAINTEST_TEXT))
    return { contrast, background, end: cell.x + width, hasArrow: false };

  const colourAt = (x: number, y: number): Uint8Array => {
    const at = ((cell.y + y) * frame.width + cell.x + x) * 4;
    return frame.pixels.subarray(at, at + (values[y * width + x] >= FAINTEST_LINE ? 3 : 0));
  };
  const isColoured = (x: number, y: number): boolean =>
    Math.max(...colourAt(x, y)) - Math.min(...colourAt(x, y)) >= LEAST_CHROMA;
  const isRed = (x: number, y: number): boolean => {
    const [red = 0, green = 0, blue = 0] = colourAt(x, y);
    return red - Math.max(green, blue) >= LEAST_RED;
  };
  const button = buttonIn(contrast, unit);
  const inner = eraseBorders(contrast, unit);
  if (button !== undefined) erase(contrast, boxFromEdges(button, 0, width, height));
  eraseCornerMarkers(contrast, inner, isColoured, unit);
  const arrow = arrowIn(inner, isRed, unit);
  if (arrow !== undefined) erase(contrast, boxFromEdges(arrow, 0, width, height));
  const box = boundsOfInk(contrast);
  const end = cell.x + (button ?? arrow ?? width);
  return { contrast, background, box: box && translate(box, cell), end, hasArrow: arrow !== undefined };
}

function backgroundOf(luma: Plane, { x, y, width, height }: Box): number {
  const by = Math.min(2, (Math.min(width, height) - 1) >> 1);
  return tonesOf(luma, { x: x + by, y: y + by, width: width - 2 * by, height: height - 2 * by }).background;
}

function erase({ width, height, values }: Plane, box: Box): void {
  const [from, to] = [Math.max(0, box.x), Math.min(width, box.x + box.width)];
  for (let y = Math.max(0, box.y); y < Math.min(height, box.y + box.height); y++)
    values.fill(0, y * width + from, y * width + to);
}

/** The share of a box that differs from the background. */
function coverage({ width, values }: Plane, box: Box): number {
  let count = 0;
  for (let y = box.y; y < box.y + box.height; y++)
    for (let x = box.x; x < box.x + box.width; x++) count += Number(values[y * width + x] >= FAINTEST_LINE);
  return count / (box.width * box.height);
}

/** Gives what lies inside the borders. A line's neighbour goes with it, unless it is as strong as text. */
function eraseBorders(contrast: Plane, unit: number): Box {
  const { width, height } = contrast;
  const reach = Math.min(Math.max(BORDER, Math.round(unit / 8)), width >> 1, height >> 1);
  const depthOf = (lineAt: (depth: number) => Box, least: number): number => {
    let depth = reach;
    while (depth > 0 && coverage(contrast, lineAt(depth - 1)) < least) depth--;
    return depth;
  };
  const [top, foot] = [(at: number) => at, (at: number) => height - 1 - at].map((yOf) =>
    depthOf((depth) => ({ x: 0, y: yOf(depth), width, height: 1 }), 0.85),
  );
  const [left, end] = [(at: number) => at, (at: number) => width - 1 - at].map((xOf) =>
    depthOf((depth) => ({ x: xOf(depth), y: 0, width: 1, height }), 0.9),
  );
  erase(contrast, boxFromEdges(0, 0, width, top));
  erase(contrast, boxFromEdges(0, height - foot, width, height));
  erase(contrast, boxFromEdges(0, 0, left, height));
  erase(contrast, boxFromEdges(width - end, 0, width, height));
  return boxFromEdges(left, top, width - end, height - foot);
}

/** The left edge of a filter's button: a square, about as high as a row, in the bottom right corner. */
function buttonIn(contrast: Plane, unit: number): number | undefined {
  const { width, height } = contrast;
  const isLine = (box: Box): boolean => box.y >= 0 && coverage(contrast, box) >= 0.95;
  for (let side = Math.min(width - 1, Math.round(1.3 * unit)); side >= 0.6 * unit; side--) {
    const x = width - side;
    const upright = Math.round(0.72 * Math.min(side, height));
    const levels = (from: number, to: number): boolean =>
      Array.from({ length: to - from }, (_, at) => from + at).some((y) =>
        isLine({ x: x + 1, y, width: side - BORDER - 1, height: 1 }),
      );
    const hasSide = [1, BORDER].some((gap) => isLine({ x, y: height - gap - upright, width: 1, height: upright }));
    // A tall row may hold letters of a button's size.
    const square = boxFromEdges(x, Math.max(0, height - side), width, height);
    if (!hasSide || (height > 1.4 * unit && !hasPlainRim(contrast, square))) continue;
    const fillsRow = isLine({ x, y: 0, width: 1, height });
    if (
      fillsRow ||
      (levels(height - BORDER - 1, height) && levels(Math.max(0, height - side - BORDER), height - upright))
    )
      return x - 1;
  }
  return undefined;
}

/** Between a button's outline and its arrow there is only its face, which no letter has. */
function hasPlainRim({ width, values }: Plane, button: Box): boolean {
  const { x, y, width: across, height: down } = grow(button, -Math.max(BORDER, Math.round(button.width / 6)));
  const level = (row: number): number[] => [...values.subarray(row * width + x, row * width + x + across)];
  const upright = (column: number): number[] =>
    Array.from({ length: down }, (_, at) => values[(y + at) * width + column]);
  const rim = [...level(y), ...upright(x), ...upright(x + across - 1)];
  const face = quantile(rim, 0.5);
  return rim.filter((value) => Math.abs(value - face) >= FAINTEST_TEXT).length <= 0.2 * rim.length;
}

/** The triangles of errors and notes, and the handles of a selection or a table: small, coloured and in a corner. */
function eraseCornerMarkers(
  contrast: Plane,
  inner: Box,
  isColoured: (x: number, y: number) => boolean,
  unit: number,
): void {
  const largest = Math.min(Math.round(0.45 * unit), inner.width - 1, inner.height - 1);
  for (const [stepX, stepY] of [
    [1, 1],
    [-1, 1],
    [1, -1],
    [-1, -1],
  ]) {
    const xAt = (by: number): number => (stepX > 0 ? inner.x : inner.x + inner.width - 1) + stepX * by;
    const yAt = (by: number): number => (stepY > 0 ? inner.y : inner.y + inner.height - 1) + stepY * by;
    const start = [0, 1].find((by) => by < largest && isColoured(xAt(by), yAt(by)));
    if (start === undefined) continue;
    let leg = start;
    while (leg < largest && isColoured(xAt(leg), yAt(start))) leg++;
    for (let down = 0; down <= leg; down++)
      for (let across = 0; across <= leg; across++) {
        const [x, y] = [xAt(across), yAt(down)];
        if (across + down <= leg + start || (leg <= unit / 4 && isColoured(x, y)))
          contrast.values[y * contrast.width + x] = 0;
      }
  }
}

/** The left edge of a red triangle that points out of the cell's right side. */
function arrowIn(inner: Box, isRed: (x: number, y: number) => boolean, unit: number): number | undefined {
  const heightAt = (x: number): number =>
    x < inner.x ? 0 : Array.from({ length: inner.height }, (_, y) => isRed(x, inner.y + y)).filter(Boolean).length;
  const last = inner.x + inner.width - 1;
  const heights = Array.from({ length: Math.round(0.45 * unit) }, (_, at) => heightAt(last - at));
  const base = heights.indexOf(Math.max(...heights));
  const slope = heights.slice(0, base + 1).filter(Boolean);
  const widens = slope.length >= 3 && slope.every((height, at) => at === 0 || height >= slope[at - 1]);
  const isArrow = widens && slope[0] <= heights[base] / 2 && heights[base] >= 0.3 * unit && heights.at(-1) === 0;
  return isArrow && heights[0] + heights[1] > 0 ? last - base : undefined;
}

function boundsOfInk({ width, height, values }: Plane): Box | undefined {
  let [left, top, end, foot] = [width, height, 0, 0];
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      if (values[y * width + x] < FAINTEST_TEXT) continue;
      [left, top, end, foot] = [Math.min(left, x), Math.min(top, y), Math.max(end, x + 1), y + 1];
    }
  return end > left ? boxFromEdges(left, top, end, foot) : undefined;
}
