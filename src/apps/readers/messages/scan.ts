import type { Frame } from '../../../core/frame.js';
import { bottom, centre, right, type Box } from '../../../core/geometry.js';
import { inkIn, type Rgb } from '../../../layout/colours.js';
import { linesIn } from '../../../layout/field.js';
import { boxAround, groupRows, keeping, partition, quantile } from '../../../layout/lines.js';
import type { Sight } from '../../../layout/view.js';
import type { Line, Word } from '../../../ocr/reading.js';
import { wordsShowing } from '../../phrases.js';
import type { RegionRules } from '../../profile.js';
import { doubtsIn, isWhole } from '../fields.js';
import type { Piece } from '../reader.js';
import { fillBehind, findBubbles, isInset, type Bubble } from './bubbles.js';

/** Names, times and links have at most this share of the contrast of what people write. */
const FAINT = 0.85;

export interface BubbleTop extends Piece {
  readonly kind: 'bubble';
  readonly own: boolean;
  /** It goes on under the region. */
  readonly isOpen: boolean;
}

export interface ThreadRow extends Piece {
  readonly kind: 'row';
  /** In whose bubble it is, or else how it is aligned. */
  readonly place: 'own' | 'other' | 'left' | 'middle' | 'right';
  readonly words: readonly Word[];
  /** The words in a quote or a card. */
  readonly inset: readonly Word[];
  /** Its last word is in a lighter ink. Nobody can type that, so a message cannot pose as a header. */
  readonly endsFaintly: boolean;
  readonly reactions: number;
  /** Its bubble, or what it stands over, goes on under the region. */
  readonly isOpen: boolean;
}

export type ThreadPiece = BubbleTop | ThreadRow;

export function scanThread({ frame, screen }: Sight, box: Box, ground: Rgb, rules: RegionRules): ThreadPiece[] {
  const lines = linesIn(screen, box).filter((line) => isWhole(line.box, box));
  const bubbles = findBubbles(frame, box, lines, ground);
  const contrasts = new Map(
    lines.flatMap((line) => {
      const fill = fillBehind(frame, line);
      return line.words.map((word) => [word, inkIn(frame, word.box, fill).contrast] as const);
    }),
  );
  const usual = quantile([...contrasts.values()], 0.8);
  const isFaint = (word: Word | undefined): boolean => (word ? (contrasts.get(word) ?? 0) < FAINT * usual : false);
  const furniture = new Set(wordsShowing(lines, rules.ignore).filter(isFaint));
  // Avatars stand left of the bubbles, and ticks right of them.
  const [from, to] = [false, true].map((own) => bubbles.find((bubble) => bubble.own === own)?.spine);
  const isInColumn = ({ box: word }: Word): boolean =>
    (!from || centre(word).x > from.x - 2) && (!to || word.x < right(to) + 2);

  const rows = groupRows(lines.flatMap((line) => keeping(line, (word) => isInColumn(word) && !furniture.has(word))));
  const pieces = rows.map((kept): ThreadRow => {
    const extent = boxAround(kept);
    const bubble = bubbles.findLast(({ top, bottom: end }) => centre(extent).y >= top && centre(extent).y < end);
    const [counts, text] = partition(kept, (line) => countsReactions(frame, line));
    const [inset, words] = partition(text, (line) => bubble !== undefined && isInset(frame, line, bubble)).map((part) =>
      part.flatMap((line) => line.words),
    );
    return {
      kind: 'row',
      box: extent,
      doubts: doubtsIn([...words, ...inset]),
      place: placeOf(extent, bubble, box),
      words,
      inset,
      endsFaintly: isFaint(words.at(-1)),
      reactions: counts.flatMap((line) => line.words).reduce((sum, word) => sum + Number(word.text), 0),
      isOpen: bubble
        ? bubble.bottom === bottom(box) || bubble.bottom < bottom(extent) + 3
        : bottom(box) - bottom(extent) < 4 * extent.height,
    };
  });
  const tops = bubbles
    .filter(({ top, bottom: end }) => top > box.y + 1 && end - top > 12)
    .map(({ own, top, bottom: end }): BubbleTop => ({
      isOpen: end - top < 24 || bottom(box) - end < 2,
      kind: 'bubble',
      own,
      doubts: 0,
      box: { x: box.x, y: top, width: 4, height: 12 },
    }));
  return [...tops, ...pieces].sort((a, b) => a.box.y - b.box.y);
}

function placeOf(row: Box, bubble: Bubble | undefined, thread: Box): ThreadRow['place'] {
  if (bubble) return bubble.own ? 'own' : 'other';
  const offset = centre(row).x - centre(thread).x;
  return Math.abs(offset) < 0.035 * thread.width ? 'middle' : offset < 0 ? 'left' : 'right';
}

/** Small numbers, each after an emoji. */
function countsReactions(frame: Frame, line: Line): boolean {
  return line.words.every(({ text, box }) => {
    const before = { ...box, x: box.x - 2 * box.height, width: 2 * box.height };
    return /^\d{1,3}$/.test(text) && inkIn(frame, before, [0, 0, 0]).coloured > 0.2;
  });
}
