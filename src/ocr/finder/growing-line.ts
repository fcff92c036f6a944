import { bottom, boxFromEdges, overlapX, right, type Box } from '../../core/geometry.js';
import type { Plane } from '../plane.js';
import type { BlobGrid } from './blob-grid.js';
import { Blob } from './blobs.js';
import { hasBorderBetween } from './borders.js';
import { contrastIn, onOneBackground } from './tones.js';

/** All in cap heights. A seed may hold only short letters, and an accented capital is far taller than those. */
const HEADROOM = 0.8;
const LEGROOM = 0.6;
/** A monospace space, with the bearings of its neighbours. */
const WIDEST_GAP = 1.45;
/** Narrower than any space. */
const LETTER_GAP = 0.25;
/** Of the seed's contrast. Anything thin and fainter is the edge of a fill, and must not bridge a gap. */
const FAINTEST_STROKE = 0.15;

/** The line passes a stranger by, and ends at an obstacle. */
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
  #seedContrast: number | undefined;

  constructor(
    private readonly seed: Blob,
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
    const { extent } = this;
    const reach = (): number => Math.ceil(WIDEST_GAP * this.capHeight) + 1;
    // Each window begins at the former end, so that it also holds the dots and accents of what was just taken.
    for (let end = extent.x; end < right(extent);) {
      const ahead = this.#window(end, (end = right(extent)) + reach());
      this.#takeUpToObstacle(grid.touching(ahead).sort((a, b) => a.x - b.x));
    }
    for (let end = extent.x + 1; end > extent.x;) {
      const ahead = this.#window(extent.x - reach(), end);
      end = extent.x;
      this.#takeUpToObstacle(grid.touching(ahead).sort((a, b) => right(b) - right(a)));
    }
  }

  #takeUpToObstacle(blobs: readonly Blob[]): void {
    for (const blob of blobs) {
      const role = this.#roleOf(blob);
      if (role === 'obstacle' && overlapX(this.extent, blob) <= 0) return;
      if (role === 'entangled') this.#share(blob);
      else if (role === 'letters' || role === 'punctuation') this.#take(blob, role);
    }
  }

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
    // How far the blob reaches over the capitals and under the baseline, and how far off it stands.
    const above = (baseline - capHeight - blob.y) / capHeight;
    const below = (bottom(blob) - baseline) / capHeight;
    const gap = -overlapX(extent, blob) / capHeight;
    const crossesMiddle = above >= -0.65 && below >= -0.35;
    const unrelated = crossesMiddle ? 'obstacle' : 'stranger';
    if (blob.claim === 'whole') return unrelated;
    if (gap > LETTER_GAP && blob.width <= 4 && this.#isFaint(blob)) return 'stranger';

    if (above > HEADROOM || below > LEGROOM) {
      const isEntangled = crossesMiddle && gap <= LETTER_GAP && blob.height <= 3 * capHeight && blob.width > 4;
      return isEntangled ? 'entangled' : unrelated;
    }
    // Icons before a field would read its text at their own size.
    if (gap > WIDEST_GAP / 2 && hasBorderBetween(this.luma, extent, blob)) return unrelated;
    const isQuote = Math.abs(above) < 0.25 && blob.width < 1.3 * capHeight;
    const isWord = blob.height >= 5 && blob.strokes >= 3 && blob.width >= 1.5 * blob.height && !isQuote;
    if (isWord && (blob.height < 0.58 * capHeight || below < -0.2 || (above < -0.15 && below > 0.45))) return unrelated;
    if (!crossesMiddle) {
      const isSmall = blob.height <= 0.6 * capHeight || blob.width <= capHeight;
      return isSmall && (gap < 0 || below > -0.9) ? 'punctuation' : 'stranger';
    }
    if (gap > LETTER_GAP) {
      const isIcon = above > 0.2 && below > 0.12 && blob.width >= 0.65 * blob.height && blob.width <= 1.4 * blob.height;
      const isLabelOfIcon = extent.width < 2 * capHeight && above < -0.1 && below < -0.1 && blob.height >= 6;
      if (isIcon || isLabelOfIcon || !onOneBackground(this.luma, extent, blob)) return 'obstacle';
    }
    return Math.abs(bottom(blob) - baseline) <= 1 && blob.height <= 1.6 * this.#seedHeight ? 'letters' : 'punctuation';
  }

  #isFaint(blob: Blob): boolean {
    const { luma, seed } = this;
    this.#seedContrast ??= contrastIn(luma, {
      x: seed.x,
      y: seed.y,
      width: Math.min(seed.width, 24),
      height: seed.height,
    });
    return contrastIn(luma, blob) < FAINTEST_STROKE * this.#seedContrast;
  }

  #take(blob: Blob, role: 'letters' | 'punctuation'): void {
    // What floats over this line may be an accent of its own, or a comma of the line above.
    blob.claim = bottom(blob) < this.baseline - this.capHeight ? 'shared' : 'whole';
    this.extent.absorb(blob);
    if (role === 'punctuation') return;
    this.letters.absorb(blob);
    this.capHeight = Math.max(this.capHeight, this.baseline - blob.y);
  }

  /** Takes the width of letters that touch a border or the next line, which may need them too. */
  #share(blob: Blob): void {
    blob.claim = 'shared';
    this.extent.absorb(new Blob(blob.x, this.extent.y, blob.width, this.extent.height, 0));
  }
}
