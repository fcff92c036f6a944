import { UNKNOWN_SCRIPT } from '../reading.js';
import type { RecognisedWord, Transcript } from '../recogniser.js';
import { tokensOf, type Token } from './ctc.js';
import { ALPHABET, COLUMNS_PER_OUTPUT, SHAPE } from './format.js';

/** A wrong digit costs more than a wrong letter, and the reader has no context to notice it by. */
const DOUBTFUL_BELOW = { withDigit: 0.9, other: 0.7 };
/** In a code of letters and digits, nothing but its shape tells one of these from its twin, and the model overrates that. */
const LOOKALIKE = { characters: '0O1lI5S8B', doubtfulBelow: 0.99 };

/** In columns of a strip. A narrow 1 or a monospace full stop leaves nearly this much. */
const WIDEST_BLANK_IN_A_WORD = 7;

export interface Decoded {
  readonly transcript: Transcript;
  /** With no words: the chance that there is no text. */
  readonly blankConfidence: number;
}

export interface StripView {
  isInk(column: number): boolean;
  /** Frame pixels from the left of the segment's box. */
  offsetOf(column: number): number;
}

export function decode(logits: Float32Array, strip: StripView): Decoded {
  const { tokens, blankConfidence } = tokensOf(logits);
  const transcript: RecognisedWord[] = [];
  for (let start = 0, end: number; start < tokens.length; start = end + 1) {
    for (end = start; end < tokens.length && tokens[end].character !== ' ';) end++;
    const text = textOf(tokens.slice(start, end));
    if (text === '') continue;
    // A doubtful space puts both its neighbours in doubt.
    const confidence = tokens
      .slice(Math.max(0, start - 1), end + 1)
      .reduce((least, token) => Math.min(least, token.confidence), 1);
    // A run of unknown letters is one token, anywhere in the run, so only the spaces tell where it ends.
    const [first, last] = text.includes(UNKNOWN_SCRIPT)
      ? [start > 0 ? tokens[start - 1].last + 2 : 0, (tokens.at(end)?.first ?? logits.length / ALPHABET.length) - 2]
      : [tokens[start].first, tokens[end - 1].last];
    const [before, after] = [start > 1 ? tokens[start - 2].last : -Infinity, tokens.at(end + 1)?.first ?? Infinity];
    transcript.push({
      text,
      left: strip.offsetOf(endOfInk(strip, first * COLUMNS_PER_OUTPUT + 1, -1, (first - before) * COLUMNS_PER_OUTPUT)),
      right: strip.offsetOf(endOfInk(strip, last * COLUMNS_PER_OUTPUT, 1, (after - last) * COLUMNS_PER_OUTPUT) + 1),
      confidence,
      uncertain: isDoubtful(text, confidence) || hasUnsureLookalike(tokens.slice(start, end)),
    });
  }
  return { transcript, blankConfidence };
}

function isDoubtful(text: string, confidence: number): boolean {
  return (
    text.includes(UNKNOWN_SCRIPT) || confidence < (/\d/.test(text) ? DOUBTFUL_BELOW.withDigit : DOUBTFUL_BELOW.other)
  );
}

function hasUnsureLookalike(tokens: readonly Token[]): boolean {
  const spelt = tokens.map(({ character }) => character).join('');
  return [...spelt.matchAll(/[A-Za-z\d]+/g)].some(
    ({ 0: run, index }) =>
      /\d/.test(run) &&
      /\D/.test(run) &&
      tokens
        .slice(index, index + run.length)
        .some(
          ({ character, confidence }) =>
            LOOKALIKE.characters.includes(character) && confidence < LOOKALIKE.doubtfulBelow,
        ),
  );
}

function textOf(tokens: readonly Token[]): string {
  const composed = tokens
    .map((token) => token.character)
    .join('')
    .normalize('NFC')
    .replace(/\p{M}/gu, '');
  // Letters of other scripts that look Latin must not pass for Latin.
  return composed.replace(/[\p{L}\uFFFD]+/gu, (letters) =>
    letters.includes(UNKNOWN_SCRIPT) ? UNKNOWN_SCRIPT : letters,
  );
}

/**
 * The last column of a word's ink, going outwards from a column near its outermost letter, for at most the `room` up
 * to the next word's. A letter may be said in the blank on either side of it, so the space is the widest blank there.
 */
function endOfInk(strip: StripView, from: number, direction: 1 | -1, room: number): number {
  let inside = from;
  for (let steps = 0; steps < 4 && !strip.isInk(inside); steps++) inside -= direction;
  const reach = Math.min(room, 1.5 * SHAPE.capHeight) + Math.abs(from - inside);
  let [end, widest, lastInk] = [inside, 0, inside];
  for (let steps = 1; steps <= reach && widest < WIDEST_BLANK_IN_A_WORD; steps++) {
    const column = inside + direction * steps;
    if (strip.isInk(column)) lastInk = column;
    else if (Math.abs(column - lastInk) > widest) [end, widest] = [lastInk, Math.abs(column - lastInk)];
  }
  return widest > 0 ? end : lastInk;
}
