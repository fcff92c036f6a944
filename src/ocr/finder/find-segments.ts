import { bottom, boxFromEdges, right } from '../../core/geometry.js';
import type { Plane } from '../plane.js';
import { findBlobs, type Blob } from './blobs.js';
import { eraseDottedLines, eraseUprightBorders, isPieceOfRule, isSideOfBox } from './borders.js';
import { chainAligned } from './chains.js';
import { BlobGrid } from './blob-grid.js';
import { GrowingLine } from './growing-line.js';
import { loneDashes } from './dashes.js';
import { findEdges, type Edges } from './edges.js';
import { withWholeEnds } from './line-ends.js';
import { columnPieces, rowProfile, typeLines, valleyIn } from './profile.js';
import type { Segment } from './segment.js';
import { tonesOf } from './tones.js';

const SHORTEST_TEXT = 5;
/** Anything taller is a picture. */
const TALLEST_TEXT = 110;
/** Grey levels between ink and background. */
const FAINTEST_TEXT = 18;

export function findSegments(luma: Plane): Segment[] {
  const edges = findEdges(luma);
  eraseUprightBorders(edges, luma);
  eraseDottedLines(edges);
  const blobs = findBlobs(edges).filter(
    (blob) => blob.edgeCount > 1 && !isSideOfBox(blob, luma) && !isPieceOfRule(blob, luma),
  );
  const pieces = chainAligned(blobs, luma)
    .flatMap((chain) => partLines(chain, edges, luma))
    .filter(({ height }) => height <= TALLEST_TEXT);
  const grid = new BlobGrid(pieces, luma);

  const segments: Segment[] = [];
  // Words have more strokes across than icons or noise, so they get the first claim on their neighbours.
  for (const seed of pieces.filter(couldBeText).sort((a, b) => b.strokes - a.strokes)) {
    if (seed.claim !== 'none') continue;
    const start = typeLines(edges, seed);
    const line = new GrowingLine(seed, start.baseline, start.capHeight, luma);
    line.grow(grid);
    const { x, y, width, height } = line.extent;
    const tones = tonesOf(luma, line.letters);
    if (Math.abs(tones.ink - tones.background) < FAINTEST_TEXT) continue;
    const type = line.letters.width > seed.width ? typeLines(edges, line.letters) : start;
    segments.push(withWholeEnds({ box: { x, y, width, height }, ...type, ...tones }, luma, grid));
  }
  const unclaimed = pieces.filter(({ claim }) => claim === 'none');
  return segments.concat(loneDashes(unclaimed, segments, luma));
}

function couldBeText({ width, height, strokes }: Blob): boolean {
  const isBar = height > 24 && width < height / 4;
  return height >= SHORTEST_TEXT && strokes >= 0.5 && !isBar;
}

/** Cuts apart lines whose letters touch. */
function partLines(blob: Blob, edges: Edges, luma: Plane): Blob[] {
  if (blob.height < 14 || blob.edgeCount < 0.04 * blob.width * blob.height) return [blob];
  const profile = rowProfile(edges, blob);
  const valley = valleyIn(profile);
  // The box of a frame or a curve holds other blobs, which are already on their way.
  if (valley === undefined || blob.edgeCount < 0.4 * profile.reduce((sum, count) => sum + count)) return [blob];
  const cut = blob.y + valley;
  return [boxFromEdges(blob.x, blob.y, right(blob), cut), boxFromEdges(blob.x, cut, right(blob), bottom(blob))]
    .flatMap((half) => chainAligned(columnPieces(edges, half), luma))
    .flatMap((piece) => partLines(piece, edges, luma));
}
