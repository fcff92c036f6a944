import { area, bottom, boxFromEdges, intersection, overlapX, right, union, type Box } from '../core/geometry.js';
import type { Segment } from './finder/segment.js';
import type { Line, Reading, Word } from './reading.js';
import type { ReadSegment, RecognisedWord } from './recogniser.js';

/** In cap heights. Within a segment, a wider gap is where an icon stands between two labels. */
const WIDEST_SPACE = 1.9;
/** In cap heights. Between segments the finder saw a reason to stop, so only a plain space is bridged. */
const WIDEST_SPACE_BETWEEN_SEGMENTS = 1.2;
/** The share of a word's box that another's may cover. */
const MOST_OVERLAP = 0.75;

interface PlacedWord extends Word {
  readonly confidence: number;
  readonly segment: Segment;
}

/** Turns what was read of each segment into the frame's lines and marks. */
export function assemble(read: readonly ReadSegment[]): Reading {
  const words = read.flatMap(({ segment, transcript }) => transcript.map((word) => place(word, segment)));
  const lines = intoLines(withoutDoubles(words)).map(toLine);
  const marks = read.filter(({ segment, transcript }) => transcript.length === 0 && isCompact(segment.box));
  return {
    lines: lines.sort((a, b) => topDown(a.box, b.box)),
    marks: marks.map(({ segment }) => segment.box).sort(topDown),
  };
}

const topDown = (a: Box, b: Box): number => a.y - b.y || a.x - b.x;

function isCompact({ width, height }: Box): boolean {
  return Math.min(width, height) >= 7 && Math.max(width, height) <= 2.5 * Math.min(width, height);
}

function place({ text, left, right: end, confidence, uncertain }: RecognisedWord, segment: Segment): PlacedWord {
  const { box, baseline, capHeight } = segment;
  const x = Math.min(right(box) - 1, box.x + Math.max(0, Math.round(left)));
  // An icon in the segment may reach further than its letters do.
  const top = Math.max(box.y, Math.round(baseline - 1.3 * capHeight));
  const foot = Math.min(bottom(box), Math.round(baseline + 0.4 * capHeight));
  const rightEdge = Math.max(x + 1, Math.min(right(box), box.x + Math.round(end)));
  return { text, box: boxFromEdges(x, top, rightEdge, foot), uncertain, confidence, segment };
}

/** Two segments can take in the same ink, as when a picture's frame passes for a line. The surer reading stays, or the longer. */
function withoutDoubles(words: PlacedWord[]): PlacedWord[] {
  const doubles = new Set<PlacedWord>();
  words.sort((a, b) => a.box.y - b.box.y);
  words.forEach((word, index) => {
    for (let next = index + 1; next < words.length && words[next].box.y < bottom(word.box); next++) {
      const other = words[next];
      const shared = other.segment === word.segment ? undefined : intersection(word.box, other.box);
      if (!shared || area(shared) <= MOST_OVERLAP * Math.min(area(word.box), area(other.box))) continue;
      const isWeaker =
        (word.uncertain === other.uncertain ? word.text.length - other.text.length : Number(other.uncertain) - 0.5) < 0;
      doubles.add(isWeaker ? word : other);
    }
  });
  return words.filter((word) => !doubles.has(word));
}

function intoLines(words: PlacedWord[]): PlacedWord[][] {
  const lines: PlacedWord[][] = [];
  const lastOnBaseline = new Map<number, PlacedWord[]>();
  for (const word of words.sort((a, b) => a.box.x - b.box.x)) {
    const { baseline } = word.segment;
    let line = [baseline, baseline - 1, baseline + 1]
      .map((row) => lastOnBaseline.get(row))
      .find((candidate) => candidate && follows(candidate[candidate.length - 1], word));
    if (line) line.push(word);
    else lines.push((line = [word]));
    lastOnBaseline.set(baseline, line);
  }
  return lines;
}

function follows(last: PlacedWord, next: PlacedWord): boolean {
  const gap = -overlapX(last.box, next.box);
  const smaller = Math.min(last.segment.capHeight, next.segment.capHeight);
  const larger = Math.max(last.segment.capHeight, next.segment.capHeight);
  if (last.segment === next.segment) return gap <= WIDEST_SPACE * larger;
  // Short letters alone measure small, and a word with a caret at it large.
  if (gap <= 0.6 * larger) return larger <= 2 * smaller;
  return larger <= 1.6 * smaller && gap <= WIDEST_SPACE_BETWEEN_SEGMENTS * larger;
}

function toLine(words: readonly PlacedWord[]): Line {
  const meanConfidence = words.reduce((sum, word) => sum + word.confidence, 0) / words.length;
  return {
    text: words.map((word) => word.text).join(' '),
    box: words.map((word) => word.box).reduce(union),
    confidence: Math.round(meanConfidence * 1000) / 1000,
    words: words.map(({ text, box, uncertain }) => ({ text, box, uncertain })),
  };
}
