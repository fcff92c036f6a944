/** What an OCR thread does. The networks load on first need. */
import type { Segment } from './finder/segment.js';
import type { Plane } from './plane.js';
import type { Transcript } from './recogniser.js';
import { readInTwoPasses } from './screen-model/cascade.js';
import { loadNetworks } from './screen-model/network.js';

export { findSegments as default } from './finder/find-segments.js';

let networks: ReturnType<typeof loadNetworks> | undefined;

export async function load(): Promise<void> {
  await (networks ??= loadNetworks());
}

export async function recognise({
  luma,
  segments,
}: {
  luma: Plane;
  segments: readonly Segment[];
}): Promise<Transcript[]> {
  return readInTwoPasses(await (networks ??= loadNetworks()), luma, segments);
}
