import pixelmatch from 'pixelmatch';
import type { Frame } from '../core/frame.js';
import { boundsOf, boxFromEdges, union, type Box } from '../core/geometry.js';

/** A tenth of the way from black to white: over a lossy codec's noise, under the faintest readable text. */
const THRESHOLD = 0.1;
/** Changes in the same or in touching squares of this side share a box, so the letters of a word do. */
const CELL = 8;

/**
 * Tight boxes round what visibly differs, from top to bottom; none when the frames look the same.
 * Frames of different sizes differ everywhere.
 */
export function changedBoxes(before: Frame, after: Frame): Box[] {
  if (before.width !== after.width || before.height !== after.height) return [boundsOf(after)];
  // One spare column keeps the cells at the two ends of a row from being neighbours.
  const columns = Math.ceil(after.width / CELL) + 1;
  return joinNeighbours(changedCells(before, after, columns), columns);
}

/** The changed pixels' bounds in each cell that has any, by the cell's index. */
function changedCells(before: Frame, after: Frame, columns: number): Map<number, Box> {
  const { width, height } = after;
  const cells = new Map<number, Box>();
  const mask = new Uint32Array(width * CELL);
  for (let top = 0; top < height; top += CELL) {
    const rows = Math.min(CELL, height - top);
    const [old, fresh] = [before, after].map(({ pixels }) =>
      pixels.subarray(top * width * 4, (top + rows) * width * 4),
    );
    if (Buffer.compare(old, fresh) === 0) continue;
    const output = new Uint8Array(mask.fill(0).buffer, 0, fresh.length);
    if (!pixelmatch(old, fresh, output, width, rows, { threshold: THRESHOLD, includeAA: true, diffMask: true })) {
      continue;
    }
    for (let left = 0; left < width; left += CELL) {
      const box = markedBounds(mask, width, left, top);
      if (box) cells.set((top / CELL) * columns + left / CELL, box);
    }
  }
  return cells;
}

/** Looks at one cell of `mask`, which covers the strip of the frame that starts at `top`. */
function markedBounds(mask: Uint32Array, width: number, left: number, top: number): Box | undefined {
  const end = Math.min(left + CELL, width);
  let [minX, maxX, minY, maxY] = [end, -1, CELL, -1];
  for (let y = 0; y < CELL; y++) {
    for (let x = left; x < end; x++) {
      if (mask[y * width + x] === 0) continue;
      minX = Math.min(minX, x);
      maxX = Math.max(maxX, x);
      minY = Math.min(minY, y);
      maxY = y;
    }
  }
  return maxY < 0 ? undefined : boxFromEdges(minX, top + minY, maxX + 1, top + maxY + 1);
}

function joinNeighbours(cells: Map<number, Box>, columns: number): Box[] {
  const steps = [-columns - 1, -columns, -columns + 1, -1, 1, columns - 1, columns, columns + 1];
  const boxes: Box[] = [];
  for (const [first, firstBox] of cells) {
    let box = firstBox;
    const group = [first];
    cells.delete(first);
    for (const cell of group) {
      for (const step of steps) {
        const neighbour = cells.get(cell + step);
        if (!neighbour) continue;
        cells.delete(cell + step);
        group.push(cell + step);
        box = union(box, neighbour);
      }
    }
    boxes.push(box);
  }
  return boxes;
}
