import { plainPunctuation, withoutAccents } from '../core/text.js';
import type { Plane } from './plane.js';
import { UNKNOWN_SCRIPT } from './reading.js';
import type { ReadSegment, RecognisedWord, Recogniser, Transcript } from './recogniser.js';
import { rereadParts, runsOf, WORDLESS } from './reread.js';

/** Marks the words that another engine reads differently. */
export async function crossCheck(
  other: Recogniser,
  luma: Plane,
  read: readonly ReadSegment[],
  signal: AbortSignal,
): Promise<ReadSegment[]> {
  const opinions = await other.recognise(
    luma,
    read.map(({ segment }) => segment),
    signal,
  );
  return read.map(({ segment, transcript }, index) => {
    const agrees = (word: RecognisedWord): boolean =>
      opinions[index].some(
        ({ text, left, right }) => left < word.right && right > word.left && plain(text) === plain(word.text),
      );
    return { segment, transcript: transcript.map((word) => (agrees(word) ? word : { ...word, uncertain: true })) };
  });
}

/** Tesseract's English knows few accents, and the screen model no curly quotes: neither is a disagreement. */
const plain = (text: string): string => plainPunctuation(withoutAccents(text));

/** A reader that is less sure than this has met a script that it does not know either. */
const CONVINCING = 0.6;

const isInUnknownScript = ({ text }: RecognisedWord): boolean => text.includes(UNKNOWN_SCRIPT);

/** Has `reader` go over everything but the words in other scripts, which it would turn into Latin noise. */
export function rereadLatin(
  reader: Recogniser,
  luma: Plane,
  read: readonly ReadSegment[],
  signal: AbortSignal,
): Promise<ReadSegment[]> {
  return rereadParts(
    read,
    (transcript) => (transcript.length === 0 ? [WORDLESS] : runsOf(transcript.map((word) => !isInUnknownScript(word)))),
    (segments) => reader.recognise(luma, segments, signal),
  );
}

/** Has every reader try the words in other scripts, and keeps the surest reading of each run of them. */
export function rereadOtherScripts(
  readers: readonly Recogniser[],
  luma: Plane,
  read: readonly ReadSegment[],
  signal: AbortSignal,
): Promise<ReadSegment[]> {
  return rereadParts(
    read,
    (transcript) => runsOf(transcript.map(isInUnknownScript)),
    async (segments, drafts) => {
      const attempts = await Promise.all(readers.map((reader) => reader.recognise(luma, segments, signal)));
      return drafts.map((draft, index) => {
        const convincing = attempts
          .map((attempt) => attempt[index])
          .filter((transcript) => confidenceOf(transcript) >= CONVINCING);
        return convincing.sort((a, b) => confidenceOf(b) - confidenceOf(a)).at(0) ?? draft;
      });
    },
  );
}

function confidenceOf(transcript: Transcript): number {
  const length = transcript.reduce((sum, { text }) => sum + text.length, 0);
  return length === 0
    ? 0
    : transcript.reduce((sum, { text, confidence }) => sum + text.length * confidence, 0) / length;
}
