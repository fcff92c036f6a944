import { boxFromEdges, overlapX, overlapY, right, union, type Box } from '../../core/geometry.js';
import type { Plane } from '../plane.js';
import type { BlobGrid } from './blob-grid.js';
import { isSideOfBox } from './borders.js';
import type { Segment } from './segment.js';

/** All in cap heights. Small letters run together, so a whole word may stand between two blank columns. */
const WIDEST_FIGURE = 8;
const WIDEST_SPACE = 0.7;
const SHORTEST_LETTER = 0.55;
/** A line of short letters measures small, so its capital may be this tall. */
const TALLEST_LETTER = 1.5;
const LONGEST_TAIL = 0.4;
/** Of the line's contrast. */
const FAINTEST_INK = 0.3;

/**
 * Takes in the letters at a line's ends that its edges did not give it. The bars of E, L or r make no edges, and the
 * edges of a stem fuse with those of an icon or a border two pixels away. In the ink, such a letter still stands apart.
 */
export function withWholeEnds(segment: Segment, luma: Plane, grid: BlobGrid): Segment {
  const ink = new LineInk(segment, luma, grid);
  const letters = [...ink.lettersBeyond(segment.box.x, -1), ...ink.lettersBeyond(right(segment.box) - 1, 1)];
  if (letters.length === 0) return segment;
  const box = letters.reduce(union, segment.box);
  // Or the icon would grow into a second line over the same letters.
  for (const blob of grid.touching(box)) {
    if (blob.claim === 'whole' || overlapX(blob, box) <= blob.width / 2) continue;
    if (overlapY(blob, box) === blob.height) blob.claim = 'whole';
    else if (letters.some((letter) => overlapX(letter, blob) > 0 && overlapY(letter, blob) === letter.height))
      blob.claim = 'shared';
  }
  return { ...segment, box, capHeight: Math.max(segment.capHeight, ...letters.map(({ y }) => segment.baseline - y)) };
}

/** The pixels in line with a segment. A figure is what stands there between two blank columns. */
class LineInk {
  constructor(
    private readonly segment: Segment,
    private readonly luma: Plane,
    private readonly grid: BlobGrid,
  ) {}

  lettersBeyond(end: number, way: -1 | 1): Box[] {
    const letters: Box[] = [];
    // A stroke's edge lies a pixel outside it.
    let lastInk = this.#isInked(end) ? end : end - way;
    // One comma or point is passed over, and counts if a letter follows it.
    for (let from = end + way, specks = 0; specks < 2; from = lastInk + way) {
      while (Math.abs(from - lastInk) <= WIDEST_SPACE * this.segment.capHeight && !this.#isInked(from)) from += way;
      const figure = this.#figureFrom(from, way);
      if (!figure || isSideOfBox(figure, this.luma)) break;
      if (this.grid.touching(figure).some(({ claim }) => claim === 'whole')) break;
      const isBar = from === lastInk + way && figure.width <= figure.height;
      const isLetter = isBar || this.#isAsTallAsALetter(figure);
      if (isLetter) letters.push(figure);
      specks = isLetter ? 0 : specks + 1;
      lastInk = from + way * (figure.width - 1);
    }
    return letters;
  }

  /** None for a border or an icon, which reach further up or down than letters do, or both ways at once. */
  #figureFrom(from: number, way: -1 | 1): Box | undefined {
    const { capHeight, baseline } = this.segment;
    if (!this.#isInked(from)) return undefined;
    let to = from;
    while (Math.abs(to - from) < WIDEST_FIGURE * capHeight && this.#isInked(to + way)) to += way;
    const [left, end] = [Math.min(from, to), Math.max(from, to) + 1];
    let [height, tail] = [capHeight, 0];
    while (height <= TALLEST_LETTER * capHeight && this.#crosses(left, end, baseline - height - 1)) height++;
    while (tail <= LONGEST_TAIL * capHeight && this.#crosses(left, end, baseline + tail)) tail++;
    const tallest = tail > 0 ? capHeight + 1 : TALLEST_LETTER * capHeight;
    if (this.#isInked(to + way) || tail > LONGEST_TAIL * capHeight || height > tallest) return undefined;
    return boxFromEdges(left, Math.max(0, baseline - height), end, baseline + tail);
  }

  /** From the baseline up, without a break. */
  #isAsTallAsALetter(figure: Box): boolean {
    const { capHeight, baseline } = this.segment;
    for (let rise = 1; rise <= SHORTEST_LETTER * capHeight; rise++)
      if (!this.#crosses(figure.x, right(figure), baseline - rise)) return false;
    return true;
  }

  #isInked(x: number): boolean {
    const { capHeight, baseline } = this.segment;
    for (let y = baseline - capHeight; y < baseline; y++) if (this.#isInk(x, y)) return true;
    return false;
  }

  #crosses(left: number, end: number, y: number): boolean {
    for (let x = left; x < end; x++) if (this.#isInk(x, y)) return true;
    return false;
  }

  #isInk(x: number, y: number): boolean {
    const { background, ink } = this.segment;
    const { width, height, values } = this.luma;
    if (x < 0 || x >= width || y < 0 || y >= height) return false;
    return (values[y * width + x] - background) / (ink - background) > FAINTEST_INK;
  }
}
