import { bottom, overlapX, overlapY, type Box } from '../../core/geometry.js';
import type { Blob } from './blobs.js';

/** Above 0 when `next` may join `chain`; the highest wins. */
type Affinity = (chain: Blob, next: Blob) => number;

/** Gaps in heights of the line. A monospace space is about as wide as the line is tall. */
const WORD_GAP = 1.05;
const PUNCTUATION_GAP = 1.1;

/** Joins blobs of like height that stand side by side. */
export function chainNeighbours(
  blobs: Blob[],
  frameHeight: number,
  onOneBackground: (a: Box, b: Box) => boolean,
): Blob[] {
  return sweep(
    blobs.sort((a, b) => a.x - b.x),
    frameHeight,
    (chain, next) => {
      const shorter = Math.min(chain.height, next.height);
      const taller = Math.max(chain.height, next.height);
      const shared = overlapY(chain, next);
      const gap = -overlapX(chain, next);
      const ratio = chain.height > next.height ? heightRatioOfText(chain, next) : heightRatioOfText(next, chain);
      const alike = taller <= ratio * shorter && shared >= 0.6 * shorter && shorter - shared <= 0.3 * taller;
      if (!alike || gap > WORD_GAP * Math.min(taller, 1.5 * shorter)) return 0;
      return gap < 3 || onOneBackground(chain, next) ? shared / taller : 0;
    },
  );
}

/** How much taller one piece of a line can be than another. A bracket is over twice as tall as an x. */
function heightRatioOfText(taller: Box, shorter: Box): number {
  const isBar = taller.width <= Math.max(4, taller.height / 5);
  const isIconBesideLabel = taller.width < 2 * taller.height && shorter.width > 2.5 * shorter.height;
  return isBar || isIconBesideLabel ? 1.6 : 2.25;
}

/** Joins dots, accents, dashes and quotes to the text that they stand in or beside. */
export function attachPunctuation(blobs: Blob[], frameHeight: number): Blob[] {
  const affinity: Affinity = (chain, speck) => {
    const { height } = chain;
    const isSpeck =
      speck.height <= 0.55 * height &&
      (speck.height <= 4 ||
        (speck.width <= height && chain.width > 1.5 * height) ||
        (speck.width <= 0.6 * height && height <= 20));
    if (!isSpeck || height < 5) return 0;
    const gap = -overlapX(chain, speck);
    const slack = gap < 0 ? 0.45 : 0.6;
    if (
      gap > PUNCTUATION_GAP * height ||
      speck.y < chain.y - slack * height ||
      bottom(speck) > bottom(chain) + 0.45 * height
    )
      return 0;
    return 1 / (1 + Math.abs(speck.y + speck.height / 2 - chain.y - 0.4 * height));
  };
  const rightwards = sweep(
    blobs.sort((a, b) => a.x - b.x),
    frameHeight,
    affinity,
  );
  return sweep(
    rightwards.sort((a, b) => b.x + b.width - a.x - a.width),
    frameHeight,
    affinity,
  );
}

/** Rows above and below a blob in which its chain is looked for: an accent floats clear of its letter. */
const SEARCH_ROWS = 4;

/** Takes blobs in order, and offers each to the chains that last passed through its rows. */
function sweep(blobs: readonly Blob[], frameHeight: number, affinity: Affinity): Blob[] {
  const chains: Blob[] = [];
  const lastInRow = new Int32Array(frameHeight).fill(-1);
  const formerInRow = new Int32Array(frameHeight).fill(-1);
  const offeredTo = new Int32Array(blobs.length).fill(-1);
  blobs.forEach((blob, turn) => {
    let best = -1;
    let bestAffinity = 0;
    const end = Math.min(frameHeight, bottom(blob) + SEARCH_ROWS);
    for (let y = Math.max(0, blob.y - SEARCH_ROWS); y < end; y++) {
      for (let depth = 0; depth < 2; depth++) {
        const index = depth === 0 ? lastInRow[y] : formerInRow[y];
        if (index < 0 || offeredTo[index] === turn) continue;
        offeredTo[index] = turn;
        const value = affinity(chains[index], blob);
        if (value > bestAffinity) [best, bestAffinity] = [index, value];
      }
    }
    if (best < 0) best = chains.push(blob) - 1;
    else chains[best].absorb(blob);
    for (let y = blob.y; y < bottom(blob); y++) {
      if (lastInRow[y] === best) continue;
      formerInRow[y] = lastInRow[y];
      lastInRow[y] = best;
    }
  });
  return chains;
}
