import type { Plane } from '../plane.js';

/** The side of the squares that share a threshold: a JPEG block, inside which ringing stays. */
export const TILE = 8;
/** Grey levels. Codec noise on a flat colour stays below this. */
const FAINTEST_EDGE = 13;
/** Ringing reaches about these shares of the strongest edge in its own tile, and in the next. */
const RINGING_WITHIN = 0.3;
const RINGING_BESIDE = 0.14;

/** Used again by the next search, since a thread that makes little other garbage would be slow to free it. */
let room = new Uint8Array();

/** 1 where brightness changes from left to right. */
export interface Edges extends Plane {
  /** For each row of tiles, the left column of every tile that can hold an edge. Most of a screen is flat. */
  readonly busyTiles: readonly (readonly number[])[];
}

/**
 * Marks the sides of strokes. Only left-to-right change counts, so that underlines, table rules and the tops of
 * boxes never join the text they touch.
 */
export function findEdges(luma: Plane): Edges {
  const { width, height } = luma;
  const columns = Math.ceil(width / TILE);
  const rows = Math.ceil(height / TILE);
  const stride = columns + 2;
  const strongest = new Uint8Array(stride * (rows + 2));
  for (let y = 0; y < height; y++) raiseToRow(strongest, (Math.floor(y / TILE) + 1) * stride + 1, luma, y);

  if (room.length < width * height) room = new Uint8Array(width * height);
  const values = room.subarray(0, width * height).fill(0);
  const busyTiles: number[][] = [];
  for (let row = 0; row < rows; row++) {
    const busy: number[] = [];
    for (let column = 0, tile = (row + 1) * stride + 1; column < columns; column++, tile++) {
      if (strongest[tile] < FAINTEST_EDGE) continue;
      const beside = Math.max(
        strongest[tile - 1],
        strongest[tile + 1],
        strongest[tile - stride],
        strongest[tile + stride],
      );
      const threshold = Math.max(FAINTEST_EDGE, strongest[tile] * RINGING_WITHIN, beside * RINGING_BESIDE) | 0;
      markTile(values, luma, column * TILE, row * TILE, threshold);
      busy.push(column * TILE);
    }
    busyTiles.push(busy);
  }
  return { width, height, values, busyTiles };
}

function raiseToRow(strongest: Uint8Array, firstTile: number, { width, values }: Plane, y: number): void {
  const view = new DataView(values.buffer, values.byteOffset + y * width, width);
  const row = y * width;
  for (let left = 0, tile = firstTile; left < width; left += TILE, tile++) {
    if (left > 0 && left + TILE < width) {
      // Three overlapping loads show that the ten pixels around this tile's row are all alike.
      const first = view.getInt32(left - 1, true);
      if (
        first === view.getInt32(left + 2, true) &&
        first === view.getInt32(left + 5, true) &&
        first >>> 8 === (first & 0xffffff)
      )
        continue;
    }
    let most = strongest[tile];
    const end = row + Math.min(left + TILE, width - 1);
    for (let at = row + Math.max(left, 1); at < end; at++) {
      const change = values[at + 1] - values[at - 1];
      const excess = (change ^ (change >> 31)) - (change >> 31) - most;
      most += excess & ~(excess >> 31);
    }
    strongest[tile] = most;
  }
}

function markTile(
  edges: Uint8Array,
  { width, height, values }: Plane,
  left: number,
  top: number,
  threshold: number,
): void {
  const from = Math.max(left, 1);
  const to = Math.min(left + TILE, width - 1);
  const limit = threshold * threshold - 1;
  for (let y = top, row = top * width; y < top + TILE && y < height; y++, row += width) {
    for (let at = row + from; at < row + to; at++) {
      const change = values[at + 1] - values[at - 1];
      edges[at] = (limit - change * change) >>> 31;
    }
  }
}
