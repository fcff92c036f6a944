import type { Segment } from '../finder/segment.js';
import type { Plane } from '../plane.js';
import { paired, type Transcript } from '../recogniser.js';
import { rereadParts, runsOf, WORDLESS, type Part } from '../reread.js';
import type { Decoded } from './decode.js';
import type { Network } from './network.js';

/** The careful network costs four times the quick one, so it gets only what the quick one is unsure of. */
const SURE = 0.95;
/** In characters. */
const SHORT_WORD = 5;

export async function readInTwoPasses(
  networks: { quick: Network; careful: Network },
  luma: Plane,
  segments: readonly Segment[],
): Promise<Transcript[]> {
  const drafts = await networks.quick(luma, segments);
  const parts = drafts.map(unsureParts);
  const endsUnsure = drafts.flatMap(({ transcript, endConfidence }, index) =>
    parts[index].map(({ to }) => to === transcript.length && endConfidence < SURE),
  );
  const read = await rereadParts(
    paired(segments, transcriptsOf(drafts)),
    (_, index) => parts[index],
    async (unsure) => transcriptsOf(await networks.careful(luma, unsure, endsUnsure)),
  );
  return transcriptsOf(read);
}

const transcriptsOf = (read: readonly { transcript: Transcript }[]): Transcript[] =>
  read.map(({ transcript }) => transcript);

function unsureParts({ transcript, blankConfidence }: Decoded): Part[] {
  if (transcript.length === 0) return blankConfidence < SURE ? [WORDLESS] : [];
  // A short word says little of its font or its case, so its neighbours go with it.
  const needsContext = (index: number): boolean =>
    index in transcript && transcript[index].confidence < SURE && transcript[index].text.length < SHORT_WORD;
  return runsOf(
    transcript.map((word, index) => word.confidence < SURE || needsContext(index - 1) || needsContext(index + 1)),
  );
}
