import { bottom, overlapX, overlapY } from '../../core/geometry.js';
import type { Plane } from '../plane.js';
import type { Blob } from './blobs.js';
import { onOneBackground } from './tones.js';

/** The tallest that a dot or a dash of small text is, and the longest that the dash is, in pixels. */
const SPECK_HEIGHT = 4;
const DASH_LENGTH = 9;

/** Joins blobs that stand side by side and share a top or a foot: letters into words, and words into phrases. */
export function chainAligned(blobs: Blob[], luma: Plane): Blob[] {
  const chains: Blob[] = [];
  const firstHeights: number[] = [];
  // Indices of the chains that last began or ended in each row.
  const byTop = new Int32Array(luma.height + 2).fill(-1);
  const byFoot = new Int32Array(luma.height + 2).fill(-1);
  for (const blob of blobs.sort((a, b) => a.x - b.x)) {
    let index = -1;
    for (let row = 0; row < 6 && index < 0; row++) {
      const candidate = row < 3 ? byFoot[bottom(blob) + row - 1] : byTop[blob.y + row - 3];
      if (candidate >= 0 && continues(chains[candidate], firstHeights[candidate], blob, luma)) index = candidate;
    }
    if (index >= 0) chains[index].absorb(blob);
    else firstHeights[(index = chains.push(blob) - 1)] = blob.height;
    byFoot[bottom(blob)] = byTop[blob.y + 1] = index;
  }
  return chains;
}

function continues(chain: Blob, firstHeight: number, next: Blob, luma: Plane): boolean {
  const joinedHeight = chain.height + next.height - overlapY(chain, next);
  const gap = -overlapX(chain, next);
  // A dash shows only its two ends.
  if (joinedHeight <= SPECK_HEIGHT) return gap <= DASH_LENGTH;
  // Measured against the first blob too, or a chain could swell step by step until it took in anything.
  const shortest = Math.min(firstHeight, next.height);
  return joinedHeight <= 1.5 * shortest && gap <= 0.8 * shortest && onOneBackground(luma, chain, next);
}
