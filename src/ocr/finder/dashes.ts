import type { Plane } from '../plane.js';
import type { Blob } from './blobs.js';
import type { Segment } from './segment.js';
import { tonesOf } from './tones.js';

/** Grey levels. Codec noise makes flat specks too, but faint ones. */
const FAINTEST_DASH = 50;

/** A dash alone in a cell is a value. It has no size of its own, so it takes that of the text in its row. */
export function loneDashes(unclaimed: readonly Blob[], lines: readonly Segment[], luma: Plane): Segment[] {
  const lineAtDashHeight = new Map<number, Segment>();
  for (const line of lines) {
    const { baseline, capHeight, box } = line;
    if (box.width < 2 * capHeight) continue;
    for (let y = Math.floor(baseline - 0.55 * capHeight); y < baseline - 0.25 * capHeight; y++)
      lineAtDashHeight.set(y, line);
  }
  return unclaimed.flatMap(({ x, y, width, height }) => {
    const line = lineAtDashHeight.get(y);
    if (!line || height > 0.3 * line.capHeight || width < 2 * height + 2 || width > line.capHeight + 2) return [];
    const { baseline, capHeight } = line;
    const box = { x, y: Math.max(0, baseline - capHeight), width, height: capHeight };
    const tones = tonesOf(luma, box);
    return Math.abs(tones.ink - tones.background) < FAINTEST_DASH ? [] : [{ box, baseline, capHeight, ...tones }];
  });
}
