import type { Box } from '../../core/geometry.js';
import { TILE, type Edges } from './edges.js';

/** Edge pixels this close in a row belong together: the two sides of a stroke, or letters of one word. */
const BRIDGED_GAP = 2;

/** Edge pixels that belong together: a letter, a word, an icon, a line of text. */
export class Blob implements Box {
  /** Whether a line has taken it. */
  claim: 'none' | 'shared' | 'whole' = 'none';

  constructor(
    public x: number,
    public y: number,
    public width: number,
    public height: number,
    public edgeCount: number,
  ) {}

  /** How many strokes a row crosses, on average. A thin stroke marks about three edge pixels. */
  get strokes(): number {
    return this.edgeCount / this.height / 3;
  }

  copy(): Blob {
    return new Blob(this.x, this.y, this.width, this.height, this.edgeCount);
  }

  absorb(other: Blob): void {
    const x = Math.min(this.x, other.x);
    const y = Math.min(this.y, other.y);
    this.width = Math.max(this.x + this.width, other.x + other.width) - x;
    this.height = Math.max(this.y + this.height, other.y + other.height) - y;
    this.x = x;
    this.y = y;
    this.edgeCount += other.edgeCount;
  }
}

/** The runs of edge pixels in one row, each with the index of its blob. */
class Runs {
  count = 0;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly edgeCounts: Int32Array;
  readonly blobs: Int32Array;

  constructor(width: number) {
    this.starts = new Int32Array(width);
    this.ends = new Int32Array(width);
    this.edgeCounts = new Int32Array(width);
    this.blobs = new Int32Array(width);
  }

  scan({ width, values, busyTiles }: Edges, y: number): void {
    const { starts, ends, edgeCounts } = this;
    const row = y * width;
    let last = -1;
    let end = -BRIDGED_GAP - 1;
    for (const left of busyTiles[Math.floor(y / TILE)]) {
      const stop = Math.min(left + TILE, width);
      for (let x = left; x < stop; x++) {
        if (values[row + x] === 0) continue;
        if (x - end > BRIDGED_GAP) {
          starts[++last] = x;
          edgeCounts[last] = 0;
        }
        ends[last] = end = x + 1;
        edgeCounts[last]++;
      }
    }
    this.count = last + 1;
  }
}

/** Connected components, by union-find over the runs of each row. */
export function findBlobs(edges: Edges): Blob[] {
  const blobs: Blob[] = [];
  const parents: number[] = [];
  const rootOf = (start: number): number => {
    let index = start;
    while (parents[index] !== index) index = parents[index] = parents[parents[index]];
    return index;
  };

  let above = new Runs(edges.width);
  let current = new Runs(edges.width);
  const piece = new Blob(0, 0, 0, 1, 0);
  for (let y = 0; y < edges.height; y++) {
    current.scan(edges, y);
    for (let run = 0, first = 0; run < current.count; run++) {
      const start = current.starts[run];
      const end = current.ends[run];
      while (first < above.count && above.ends[first] < start) first++;
      let root = -1;
      for (let touching = first; touching < above.count && above.starts[touching] <= end; touching++) {
        const other = rootOf(above.blobs[touching]);
        if (root < 0) root = other;
        else if (other !== root) {
          blobs[root].absorb(blobs[other]);
          parents[other] = root;
        }
      }
      if (root < 0) {
        root = blobs.length;
        parents.push(root);
        blobs.push(new Blob(start, y, end - start, 1, current.edgeCounts[run]));
      } else {
        piece.x = start;
        piece.y = y;
        piece.width = end - start;
        piece.edgeCount = current.edgeCounts[run];
        blobs[root].absorb(piece);
      }
      current.blobs[run] = root;
    }
    [above, current] = [current, above];
  }
  return blobs.filter((_, index) => parents[index] === index);
}
