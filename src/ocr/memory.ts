import { boundsOf, grow, intersection, right, translate, union, type Box } from '../core/geometry.js';
import type { Segment } from './finder/segment.js';
import type { Plane } from './plane.js';
import { shifted, type ReadSegment } from './recogniser.js';

/** Pixels by which codec noise can move the ends of a segment. */
const SLACK = 3;
/**
 * Two pictures of a line are the same when no pixel differs by more than this share of the line's contrast.
 * RemoteFX stays under it; the faintest decimal point, or the tail that makes it a comma, goes over.
 */
const TOLERANCE = 0.14;
/** Grey levels. A faint word in a strong line has less contrast than the line. */
const MOST_TOLERANCE = 22;

/** A transcript with the very pixels that it was read from. Comparing with those, a slow fade cannot slip through. */
export interface Remembered extends ReadSegment {
  readonly patch: Box;
  readonly pixels: Uint8Array;
}

export function remember(luma: Plane, { segment, transcript }: ReadSegment): Remembered {
  const patch = intersection(grow(segment.box, 2 * SLACK), boundsOf(luma)) ?? segment.box;
  const pixels = new Uint8Array(patch.width * patch.height);
  for (let row = 0; row < patch.height; row++) {
    const start = (patch.y + row) * luma.width + patch.x;
    pixels.set(luma.values.subarray(start, start + patch.width), row * patch.width);
  }
  return { segment, transcript, patch, pixels };
}

/** The segments of an earlier frame, to be found again where they were or scrolled up or down. */
export class Memory {
  readonly #byLeft = new Map<number, Remembered[]>();

  constructor(entries: Iterable<Remembered>) {
    for (const entry of new Set(entries)) {
      const column = this.#byLeft.get(entry.segment.box.x);
      if (column) column.push(entry);
      else this.#byLeft.set(entry.segment.box.x, [entry]);
    }
  }

  recall(luma: Plane, segment: Segment): (ReadSegment & { readonly source: Remembered }) | undefined {
    for (let shift = -SLACK; shift <= SLACK; shift++) {
      const source = this.#byLeft
        .get(segment.box.x + shift)
        ?.find((candidate) => looksTheSame(candidate, segment, luma));
      if (source) return { segment, transcript: shifted(source.transcript, shift), source };
    }
    return undefined;
  }
}

function looksTheSame({ segment: old, patch, pixels }: Remembered, segment: Segment, luma: Plane): boolean {
  if (Math.abs(right(old.box) - right(segment.box)) > SLACK || Math.abs(old.box.height - segment.box.height) > SLACK)
    return false;
  const scroll = segment.baseline - old.baseline;
  const compared = grow(union(old.box, translate(segment.box, { x: 0, y: -scroll })), 1);
  const inPatch = intersection(compared, patch);
  const inFrame = intersection(translate(compared, { x: 0, y: scroll }), boundsOf(luma));
  // A line that the frame's edge cuts differently is not the same line.
  if (
    !inPatch ||
    inPatch.width !== inFrame?.width ||
    inPatch.height !== inFrame.height ||
    inPatch.y + scroll !== inFrame.y
  )
    return false;

  const tolerance = Math.min(MOST_TOLERANCE, TOLERANCE * Math.abs(old.ink - old.background));
  // From the middle row on, where other text differs at once.
  for (let step = 0; step < inPatch.height; step++) {
    const row = (step + (inPatch.height >> 1)) % inPatch.height;
    const before = (inPatch.y + row - patch.y) * patch.width + inPatch.x - patch.x;
    const now = (inFrame.y + row) * luma.width + inFrame.x;
    for (let x = 0; x < inPatch.width; x++)
      if (Math.abs(pixels[before + x] - luma.values[now + x]) > tolerance) return false;
  }
  return true;
}
