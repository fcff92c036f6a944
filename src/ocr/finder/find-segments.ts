import { bottom, boxFromEdges, right, type Box } from '../../core/geometry.js';
import type { Plane } from '../plane.js';
import { findBlobs, type Blob } from './blobs.js';
import { eraseUprightBorders, isPieceOfRule, isSideOfBox } from './borders.js';
import { attachPunctuation, chainNeighbours } from './chains.js';
import { findEdges, type Edges } from './edges.js';
import { columnPieces, rowProfile, typeLines, valleyIn } from './profile.js';
import { onOneBackground, tonesOf, type Tones } from './tones.js';

/** Ink that may be a line of text, or a part of one, measured for a recogniser. */
export interface Segment extends Tones {
  readonly box: Box;
  /** The first row under the letters that do not descend. */
  readonly baseline: number;
  /** Rows from the top of the tall letters to the baseline. */
  readonly capHeight: number;
}

const SHORTEST_TEXT = 5;
/** Anything taller is a picture. */
const TALLEST_TEXT = 110;
/** Grey levels between ink and background. */
const FAINTEST_TEXT = 18;

export function findSegments(luma: Plane): Segment[] {
  const edges = findEdges(luma);
  eraseUprightBorders(edges, luma);
  const chain = (blobs: Blob[]): Blob[] => chainNeighbours(blobs, luma.height, (a, b) => onOneBackground(luma, a, b));
  const part = (blob: Blob): Blob[] => partLines(blob, edges, chain);

  const blobs = findBlobs(edges).filter(
    (blob) => blob.edgeCount > 1 && !isSideOfBox(blob, luma) && !isPieceOfRule(blob, luma),
  );
  const words = chain(blobs)
    .flatMap(part)
    .filter(({ height }) => height <= TALLEST_TEXT);
  return chain(attachPunctuation(words, luma.height))
    .flatMap(part)
    .filter(couldBeText)
    .flatMap((line) => detachIcons(line, edges))
    .map((box) => measure(box, edges, luma))
    .filter(({ ink, background }) => Math.abs(ink - background) >= FAINTEST_TEXT);
}

function couldBeText({ width, height, edgeCount }: Blob): boolean {
  const isBar = height > 24 && width < height / 4;
  return height >= SHORTEST_TEXT && height <= TALLEST_TEXT && edgeCount >= 1.5 * height && !isBar;
}

/** Cuts apart lines whose letters touch, or that an icon beside them has chained. */
function partLines(blob: Blob, edges: Edges, chain: (blobs: Blob[]) => Blob[]): Blob[] {
  if (blob.height < 14 || blob.edgeCount < 0.04 * blob.width * blob.height) return [blob];
  const profile = rowProfile(edges, blob);
  const valley = valleyIn(profile);
  // The box of a frame or a curve holds other blobs, which are already on their way.
  if (valley === undefined || blob.edgeCount < 0.4 * profile.reduce((sum, count) => sum + count)) return [blob];
  const cut = blob.y + valley;
  return [boxFromEdges(blob.x, blob.y, right(blob), cut), boxFromEdges(blob.x, cut, right(blob), bottom(blob))]
    .flatMap((half) => chain(columnPieces(edges, half)))
    .flatMap((piece) => partLines(piece, edges, chain));
}

/** An icon at either end of a label would set its scale wrongly. A word taken for one is joined on again later. */
function detachIcons(line: Blob, edges: Edges): Box[] {
  if (line.width < 1.8 * line.height || line.width > 24 * line.height || line.height < 11) return [line];
  const pieces = columnPieces(edges, line);
  for (let split = 1; split < pieces.length; split++) {
    if (pieces[split].x - right(pieces[split - 1]) < 0.15 * line.height) continue;
    const leftIsSmall = right(pieces[split - 1]) - line.x <= 1.5 * line.height;
    if (!leftIsSmall && right(line) - pieces[split].x > 1.5 * line.height) continue;
    const [before, after] = [joined(pieces.slice(0, split)), joined(pieces.slice(split))];
    if (leftIsSmall && standsOut(before, after)) return [before, ...detachIcons(after, edges)];
    if (after.width <= 1.5 * line.height && standsOut(after, before)) return [...detachIcons(before, edges), after];
  }
  return [line];
}

function standsOut(icon: Box, label: Box): boolean {
  const isSquarish = icon.width >= 0.6 * icon.height;
  return (
    isSquarish &&
    label.height >= SHORTEST_TEXT &&
    icon.y <= label.y - Math.max(2, 0.12 * label.height) &&
    bottom(icon) >= bottom(label) - 1
  );
}

function joined([first, ...rest]: readonly Blob[]): Blob {
  const whole = first.copy();
  for (const piece of rest) whole.absorb(piece);
  return whole;
}

function measure({ x, y, width, height }: Box, edges: Edges, luma: Plane): Segment {
  const box = { x, y, width, height };
  const { capTop, baseline } = typeLines(rowProfile(edges, box));
  return { box, baseline: y + baseline, capHeight: baseline - capTop, ...tonesOf(luma, box) };
}
