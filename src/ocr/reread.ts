import { right } from '../core/geometry.js';
import type { Segment } from './finder/segment.js';
import { shifted, type ReadSegment, type Transcript } from './recogniser.js';
import { narrowed } from './strip.js';

/** The words of a transcript from one index up to another, with the room around them. */
export interface Part {
  readonly from: number;
  readonly to: number;
}

/** All of a segment in which no word was read. */
export const WORDLESS: Part = { from: 0, to: 0 };

export function runsOf(chosen: readonly boolean[]): Part[] {
  const parts: Part[] = [];
  for (let from = chosen.indexOf(true); from >= 0;) {
    const end = chosen.indexOf(false, from);
    parts.push({ from, to: end < 0 ? chosen.length : end });
    from = end < 0 ? -1 : chosen.indexOf(true, end);
  }
  return parts;
}

/** Has another reader go over parts of what was read, all in one call, and puts its words in their place. */
export async function rereadParts(
  read: readonly ReadSegment[],
  partsOf: (transcript: Transcript, index: number) => readonly Part[],
  reader: (segments: Segment[], drafts: Transcript[]) => Promise<Transcript[]>,
): Promise<ReadSegment[]> {
  const jobs = read.flatMap((line, index) =>
    partsOf(line.transcript, index).map((part) => ({ index, part, segment: segmentOf(line, part) })),
  );
  const results = await reader(
    jobs.map(({ segment }) => segment),
    jobs.map(({ index, part, segment }) =>
      shifted(read[index].transcript.slice(part.from, part.to), read[index].segment.box.x - segment.box.x),
    ),
  );
  const transcripts = read.map(({ transcript }) => [...transcript]);
  // Backwards, so that the indices of the parts still to come stay true.
  for (let job = jobs.length - 1; job >= 0; job--) {
    const { index, part, segment } = jobs[job];
    const words = shifted(results[job], segment.box.x - read[index].segment.box.x);
    transcripts[index].splice(part.from, part.to - part.from, ...words);
  }
  return read.map(({ segment }, index) => ({ segment, transcript: transcripts[index] }));
}

function segmentOf({ segment, transcript }: ReadSegment, { from, to }: Part): Segment {
  const { box, capHeight } = segment;
  // A strip has a margin of its own, which must stop short of the next word.
  const clearance = 0.2 * capHeight;
  const left = from === 0 ? box.x : box.x + Math.min(transcript[from].left, transcript[from - 1].right + clearance + 1);
  const end =
    to === transcript.length
      ? right(box)
      : box.x + Math.max(transcript[to - 1].right, transcript[to].left - clearance - 1);
  return narrowed(segment, left, end);
}
