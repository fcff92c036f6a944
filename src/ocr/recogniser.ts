import type { Segment } from './finder/segment.js';
import type { Plane } from './plane.js';

export interface RecognisedWord {
  readonly text: string;
  /** Frame pixels from the left of the segment's box, so that the word holds wherever the segment moves. */
  readonly left: number;
  readonly right: number;
  /** From 0 to 1. */
  readonly confidence: number;
  readonly uncertain: boolean;
}

/** The words of one segment, left to right; none when it is not text. */
export type Transcript = readonly RecognisedWord[];

export interface Recogniser {
  warmUp(): Promise<void>;
  /** One transcript for each segment. */
  recognise(luma: Plane, segments: readonly Segment[], signal: AbortSignal): Promise<Transcript[]>;
  close(): Promise<void>;
}

export interface ReadSegment {
  readonly segment: Segment;
  readonly transcript: Transcript;
}

export function paired(segments: readonly Segment[], transcripts: readonly Transcript[]): ReadSegment[] {
  return segments.map((segment, index) => ({ segment, transcript: transcripts[index] }));
}

/** The same words, measured from a box that begins `by` pixels further left. */
export function shifted(transcript: Transcript, by: number): Transcript {
  return transcript.map((word) => ({ ...word, left: word.left + by, right: word.right + by }));
}
