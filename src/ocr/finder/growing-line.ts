import { bottom, boxFromEdges, overlapX, right, type Box } from '../../core/geometry.js';
import type { Plane } from '../plane.js';
import type { BlobGrid } from './blob-grid.js';
import type { Blob } from './blobs.js';
import { onOneBackground } from './tones.js';

/** All in cap heights. A seed may hold only short letters, and an accented capital is far taller than those. */
const HEADROOM = 0.8;
const LEGROOM = 0.6;
/** A monospace space, with the bearings of its neighbours. */
const WIDEST_GAP = 1.45;
/** Narrower than any space. */
const LETTER_GAP = 0.25;

type Role = 'letters' | 'punctuation' | 'entangled' | 'stranger' | 'obstacle';

/**
 * A line of text that grows sideways from a seed. The seed alone sets the baseline and the size, so that icons,
 * borders and codec noise along the way cannot pull the line off its text.
 */
export class GrowingLine {
  /** All that belongs to the line. */
  readonly extent: Blob;
  /** The part that is surely letters. */
  readonly letters: Blob;
  readonly #seedHeight: number;

  constructor(
    seed: Blob,
    private readonly baseline: number,
    private capHeight: number,
    private readonly luma: Plane,
  ) {
    this.extent = seed.copy();
    this.letters = seed.copy();
    this.#seedHeight = capHeight;
    seed.claim = 'whole';
  }

  grow(grid: BlobGrid): void {
    for (const blob of grid.touching(this.#window(this.extent.x, right(this.extent))))
      this.#take(blob, this.#roleOf(blob));
    while (this.#step(grid, 1));
    while (this.#step(grid, -1));
  }

  /** Takes what lies within a gap's width of one end. Returns whether the line grew and can go on. */
  #step(grid: BlobGrid, direction: 1 | -1): boolean {
    const { extent } = this;
    const width = extent.width;
    const reach = Math.ceil(WIDEST_GAP * this.capHeight) + 1;
    const ahead =
      direction > 0
        ? this.#window(right(extent) - width, right(extent) + reach)
        : this.#window(extent.x - reach, extent.x);
    const from = direction > 0 ? Math.max(extent.x, this.#searchedTo) : ahead.x;
    this.#searchedTo = right(extent);
    const blobs = grid.touching({ ...ahead, x: from, width: right(ahead) - from });
    for (const blob of blobs.sort((a, b) => (direction > 0 ? a.x - b.x : right(b) - right(a)))) {
      const role = this.#roleOf(blob);
      if (role === 'obstacle' && -overlapX(extent, blob) >= 0) return false;
      this.#take(blob, role);
    }
    return extent.width > width;
  }

  #searchedTo = 0;

  #window(left: number, rightEdge: number): Box {
    const { baseline, capHeight } = this;
    return boxFromEdges(
      left,
      Math.floor(baseline - 1.35 * capHeight),
      rightEdge,
      Math.ceil(baseline + 0.3 * capHeight),
    );
  }

  #roleOf(blob: Blob): Role {
    const { baseline, capHeight, extent } = this;
    const above = (baseline - capHeight - blob.y) / capHeight;
    const below = (bottom(blob) - baseline) / capHeight;
    const gap = -overlapX(extent, blob) / capHeight;
    const crossesMiddle = above >= -0.65 && below >= -0.35;
    if (blob.claim === 'whole') return crossesMiddle && gap >= 0 ? 'obstacle' : 'stranger';
    if (above > HEADROOM || below > LEGROOM) {
      if (!crossesMiddle) return 'stranger';
      return gap <= LETTER_GAP && blob.height <= 3 * capHeight && blob.width > 4
        ? 'entangled'
        : gap < 0
          ? 'stranger'
          : 'obstacle';
    }
    const isWord = blob.height >= 5 && blob.strokes >= 3 && blob.width >= 1.5 * blob.height;
    const isOtherText = isWord && (blob.height < 0.58 * capHeight || below < -0.2 || (above < -0.15 && below > 0.45));
    if (isOtherText) return crossesMiddle && gap >= 0 ? 'obstacle' : 'stranger';
    if (!crossesMiddle) {
      const isAccent = gap < 0 || below > -0.9;
      return isAccent && (blob.height <= 0.6 * capHeight || blob.width <= capHeight) ? 'punctuation' : 'stranger';
    }
    if (gap > LETTER_GAP) {
      const isIcon = above > 0.2 && below > 0.12 && blob.width >= 0.65 * blob.height && blob.width <= 1.4 * blob.height;
      const isLabelOfIcon = extent.width < 2 * capHeight && above < -0.1 && below < -0.1 && blob.height >= 6;
      if (isIcon || isLabelOfIcon || !onOneBackground(this.luma, extent, blob)) return 'obstacle';
    }
    return Math.abs(bottom(blob) - baseline) <= 1 && blob.height <= 1.6 * this.#seedHeight ? 'letters' : 'punctuation';
  }

  #take(blob: Blob, role: Role): void {
    if (role === 'stranger' || role === 'obstacle') return;
    if (role === 'entangled') {
      // Letters that touch a border or the next line: that line may need them too.
      blob.claim = 'shared';
      this.extent.absorb(blob.copy().cutToRows(this.extent.y, bottom(this.extent)));
      return;
    }
    blob.claim = 'whole';
    this.extent.absorb(blob);
    if (role === 'letters') {
      this.letters.absorb(blob);
      this.capHeight = Math.max(this.capHeight, this.baseline - blob.y);
    }
  }
}
