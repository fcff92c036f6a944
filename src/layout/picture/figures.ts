import { PanewrightError } from '../../core/errors.js';
import { area, bottom, grow, right, union, type Box } from '../../core/geometry.js';
import { BlobGrid } from '../../ocr/finder/blob-grid.js';
import { Blob, findBlobs } from '../../ocr/finder/blobs.js';
import { findEdges } from '../../ocr/finder/edges.js';
import { columnPieces } from '../../ocr/finder/profile.js';
import type { Plane } from '../../ocr/plane.js';

/** A figure takes in what is within this share of its size. */
const REACH = 0.1;
/** What is this many times larger than a figure is a frame round it or a rule beside it. */
const FRAME = 1.3;
/** A grid of nine dots is the most that icons are made of. */
const MAX_PARTNERS = 10;
/** Only a pattern of specks that fills a screen takes more. */
const MAX_LOOKS_A_MEGAPIXEL = 1_500_000;

type Search = (box: Box) => Blob[];

export const longerSide = ({ width, height }: Box): number => Math.max(width, height);

/**
 * The boxes of what stands apart on a screen and is at most `maxSide` across. An icon is one of them, and its box
 * gives its scale, so that nothing has to slide over the screen at every scale.
 */
export function findFigures(luma: Plane, maxSide: number): Box[] {
  const edges = findEdges(luma);
  const blobs = findBlobs(edges)
    .filter(({ height }) => height <= maxSide)
    .flatMap((blob) => (blob.width > 1.5 * blob.height ? partedAtEnds(columnPieces(edges, blob), blob) : blob))
    .filter(({ width }) => width <= maxSide);
  let looksLeft = MAX_LOOKS_A_MEGAPIXEL * Math.max(1, area(luma) / 1e6);
  const searchIn = (pieces: readonly Blob[]): Search => {
    const grid = new BlobGrid(pieces, luma);
    return (box) => {
      const found = grid.touching(box);
      looksLeft -= 4 + found.length;
      if (looksLeft >= 0) return found;
      throw new PanewrightError(
        'too_large',
        'The screen holds too many specks to find a picture.',
        'Use another target.',
      );
    };
  };
  const blobsTouching = searchIn(blobs);
  const figures: Blob[] = [];
  // Most seeds soon grow into a box that another has been, and would end as that one did.
  const isNew = newBoxTest();
  const add = (seed: Box): void => {
    for (let box = seed; longerSide(box) <= maxSide && isNew(box);) {
      const before = box;
      box = withNeighbours(box, blobsTouching);
      if (box === before) figures.push(new Blob(box.x, box.y, box.width, box.height, 0));
    }
  };
  blobs.forEach(add);

  // Dots, bars and the two sides of a square stand apart from each other too.
  const singles = [...figures];
  const singlesTouching = searchIn(singles);
  for (const one of singles) {
    const span = { x: one.x, y: bottom(one) - maxSide, width: maxSide, height: 2 * maxSide - one.height };
    const partners = new Set(singlesTouching(span).filter((other) => other !== one && other.x >= one.x - 1));
    const pairs = [...partners].map((other) => union(one, other)).filter((pair) => longerSide(pair) <= maxSide);
    pairs
      .sort((a, b) => longerSide(a) - longerSide(b))
      .slice(0, MAX_PARTNERS)
      .forEach(add);
  }
  // An edge is marked on both of its sides.
  return figures.map((box) => (box.width > 2 ? grow(box, -1, 0) : box));
}

/** A label that stands close runs together with its icon, which is then its first or last piece. */
function partedAtEnds(pieces: Blob[], whole: Blob): Blob[] {
  if (pieces.length <= 3) return pieces;
  const [first, last] = [pieces[0], pieces[pieces.length - 1]];
  const middle = new Blob(pieces[1].x, whole.y, right(pieces[pieces.length - 2]) - pieces[1].x, whole.height, 0);
  return [first, middle, last];
}

/** The same box if it has nothing to take in. */
function withNeighbours(seed: Box, touching: Search): Box {
  let box = seed;
  const size = longerSide(box);
  const reach = Math.round(size * REACH);
  for (const blob of touching(grow(box, Math.max(0, reach - 2), reach))) {
    const isInside = blob.x >= box.x && blob.y >= box.y && right(blob) <= right(box) && bottom(blob) <= bottom(box);
    if (!isInside && longerSide(blob) <= FRAME * size) box = union(box, blob);
  }
  return box;
}

/** Holds once for each box of under 512 pixels a side. */
export function newBoxTest(): (box: Box) => boolean {
  const seen = new Set<number>();
  return ({ x, y, width, height }) => seen.size < seen.add(((y * 2 ** 16 + x) * 512 + width) * 512 + height).size;
}
