import { greysOf } from '../../apps/readers/terminal/font.js';
import { brightness, packedPixels, type Frame } from '../../core/frame.js';
import { containsPoint, grow, type Box } from '../../core/geometry.js';
import { RULER } from './format.js';

/** Grey levels from one pixel to the next. */
const LEAST_STEP = 36;
/** Lower than any row of text. */
const SCAN_EVERY = 7;
const LEAST_CELL_WIDTH = 5;

/** The columns at which the ruler's runs begin and end. */
const MARKS = RULER.reduce((marks, cells) => [...marks, marks[marks.length - 1] + cells], [0]);
const CELLS = MARKS[RULER.length];

/** Where brightness steps along a row. A codec spreads a step over several pixels, and the steepest is its place. */
function stepsIn(frame: Frame, y: number): number[] {
  const row = packedPixels(frame).subarray(y * frame.width, (y + 1) * frame.width);
  const places: number[] = [];
  for (let x = 1, steepest = 0; x < row.length; x++) {
    const step = brightness(row[x]) - brightness(row[x - 1]);
    if (Math.abs(step) < LEAST_STEP) continue;
    const goesOn = step * steepest > 0 && x - places[places.length - 1] <= 2;
    if (goesOn && Math.abs(step) <= Math.abs(steepest)) continue;
    places[places.length - Number(goesOn)] = x;
    steepest = step;
  }
  return places;
}

/** The first cell of the row of a ruler that begins at `x`. */
function firstCell(frame: Frame, x: number, y: number, width: number): Box {
  const greyAt = (mark: number, row: number): number => {
    const size = { width: RULER[mark] * width - 2, height: 1 };
    const greys = greysOf(frame, { x: x + MARKS[mark] * width + 1, y: row }, size);
    return greys ? greys.reduce((a, b) => a + b) / greys.length : NaN;
  };
  const [reversed, plain] = [greyAt(RULER.length - 1, y), greyAt(RULER.length - 2, y)];
  const isInside = (row: number): boolean =>
    Math.abs(greyAt(RULER.length - 1, row) - reversed) < Math.abs(plain - reversed) / 2;
  let [top, foot] = [y, y + 1];
  while (isInside(top - 1)) top--;
  while (isInside(foot)) foot++;
  return { x: x - width, y: top, width, height: foot - top };
}

/** For each ruler in the frame, from the top down, the first cell of its row. It takes no OCR. */
export function findRulers(frame: Frame): Box[] {
  const cells: Box[] = [];
  for (let y = 0; y < frame.height; y += SCAN_EVERY) {
    const steps = stepsIn(frame, y);
    for (let first = 0; first + RULER.length < steps.length; first++) {
      const width = Math.round((steps[first + RULER.length] - steps[first]) / CELLS);
      if (width < LEAST_CELL_WIDTH) continue;
      const starts = MARKS.map((column, mark) => steps[first + mark] - column * width).sort((a, b) => a - b);
      const x = starts[starts.length >> 1];
      if (starts.some((start) => Math.abs(start - x) > 1)) continue;
      if (!cells.some((cell) => containsPoint(grow(cell, 2, 0), { x, y }))) cells.push(firstCell(frame, x, y, width));
    }
  }
  return cells;
}
