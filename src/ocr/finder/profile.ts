import type { Box } from '../../core/geometry.js';
import type { Plane } from '../plane.js';
import { Blob } from './blobs.js';

/** Edge pixels in each row of `box`. */
export function rowProfile({ width, values }: Plane, box: Box): number[] {
  const counts: number[] = [];
  for (let y = box.y; y < box.y + box.height; y++) {
    let count = 0;
    for (let at = y * width + box.x, end = at + box.width; at < end; at++) count += values[at];
    counts.push(count);
  }
  return counts;
}

/** The pieces of `box` between empty columns, each trimmed to its edge pixels. */
export function columnPieces({ width, values }: Plane, box: Box): Blob[] {
  const pieces: Blob[] = [];
  let piece: Blob | undefined;
  for (let x = box.x; x < box.x + box.width; x++) {
    let top = -1;
    let end = 0;
    let count = 0;
    for (let y = box.y; y < box.y + box.height; y++) {
      if (values[y * width + x] === 0) continue;
      if (count++ === 0) top = y;
      end = y + 1;
    }
    if (count === 0) continue;
    const column = new Blob(x, top, 1, end - top, count);
    if (piece && x - piece.x - piece.width <= 1) piece.absorb(column);
    else pieces.push((piece = column));
  }
  return pieces;
}

/** Fewer rows cannot hold a line of text. */
const THINNEST_LINE = 5;
/** Between two lines, only a few ascenders and descenders cross. */
const VALLEY_DEPTH = 0.22;

/** The row of a profile at which two touching lines part, if it holds two. */
export function valleyIn(profile: readonly number[]): number | undefined {
  const peaksBelow = [...profile];
  for (let y = profile.length - 2; y >= 0; y--) peaksBelow[y] = Math.max(profile[y], peaksBelow[y + 1]);
  let valley: number | undefined;
  let deepest = VALLEY_DEPTH;
  let peakAbove = 0;
  for (let y = 0; y <= profile.length - THINNEST_LINE; y++) {
    const depth = (profile[y] + 0.01) / Math.min(peakAbove, peaksBelow[y]);
    const balanced = Math.min(y, profile.length - y) >= Math.max(THINNEST_LINE, Math.min(8, 0.3 * profile.length));
    if (balanced && depth < deepest) [valley, deepest] = [y, depth];
    peakAbove = Math.max(peakAbove, profile[y]);
  }
  return valley;
}

/** Where the letters in `box` stand and how tall they are, from the rows at which their strokes thin out. */
export function typeLines(edges: Plane, box: Box): { baseline: number; capHeight: number } {
  const profile = rowProfile(edges, box);
  const peak = Math.max(...profile);
  const at = (y: number): number => profile[y] ?? 0;
  let baseline = profile.length;
  let steepest = 0;
  for (let y = Math.ceil(0.55 * profile.length); y <= profile.length; y++) {
    const drop = at(y - 1) + 0.5 * at(y - 2) - at(y) - 0.5 * at(y + 1);
    if (drop > steepest) [baseline, steepest] = [y, drop];
  }
  // The dense rows are the short letters, or capitals and digits alone.
  const dense = Math.max(1, baseline - profile.findIndex((count) => count >= 0.5 * peak));
  const heightWith = (fewestEdges: number): number => {
    let height = dense;
    while (height < 1.6 * dense && at(baseline - height - 1) >= fewestEdges) height++;
    return height;
  };
  const [common, tallest] = [heightWith(0.06 * peak), heightWith(2)];
  // Where tall letters are rare, even one gives the size.
  const capHeight =
    common < 1.2 * dense && tallest >= 1.25 * dense ? Math.min(tallest, Math.round(1.4 * dense)) : common;
  return { baseline: box.y + baseline, capHeight: Math.max(THINNEST_LINE, capHeight) };
}
