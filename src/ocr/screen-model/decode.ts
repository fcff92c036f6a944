import { UNKNOWN_SCRIPT } from '../reading.js';
import type { RecognisedWord, Transcript } from '../recogniser.js';
import { tokensOf, type Token } from './ctc.js';
import { ALPHABET, COLUMNS_PER_OUTPUT } from './format.js';
import { placesOf, type HasInk } from './word-places.js';

/** A wrong digit costs more than a wrong letter, and the reader has no context to notice it by. */
const DOUBTFUL_BELOW = { withDigit: 0.95, other: 0.7 };
/** In a code of letters and digits, nothing but its shape tells one of these from its twin, and the model overrates that. */
const LOOKALIKE = { characters: '0O1lI5S8B', doubtfulBelow: 0.99 };
/** With nothing after it, an r is apt to pass for an n. */
const FINAL_N_DOUBTFUL_BELOW = 0.8;

export interface Decoded {
  readonly transcript: Transcript;
  /** With no words: the chance that there is no text. */
  readonly blankConfidence: number;
  /** That of the last character. */
  readonly endConfidence: number;
}

export interface StripView {
  readonly isInk: HasInk;
  /** Frame pixels from the left of the segment's box. */
  offsetOf(column: number): number;
}

export function decode(logits: Float32Array, strip: StripView): Decoded {
  const { tokens, blankConfidence } = tokensOf(logits);
  const words: { tokens: Token[]; text: string; confidence: number; isUnknown: boolean }[] = [];
  for (let start = 0, end: number; start < tokens.length; start = end + 1) {
    for (end = start; end < tokens.length && tokens[end].character !== ' ';) end++;
    const text = withLikelierInitial(textOf(tokens.slice(start, end)), tokens[start].confidence);
    // A doubtful space puts both its neighbours in doubt.
    const confidence = tokens
      .slice(Math.max(0, start - 1), end + 1)
      .reduce((least, token) => Math.min(least, token.confidence), 1);
    if (text !== '')
      words.push({ tokens: tokens.slice(start, end), text, confidence, isUnknown: text.includes(UNKNOWN_SCRIPT) });
  }
  const places = placesOf(words, strip.isInk, (logits.length / ALPHABET.length) * COLUMNS_PER_OUTPUT);
  const transcript = words.map(({ tokens: own, text, confidence }, index): RecognisedWord => ({
    text,
    left: strip.offsetOf(places[index][0]),
    right: strip.offsetOf(places[index][1] + 1),
    confidence,
    uncertain:
      isDoubtful(text, confidence) || hasUnsureLookalike(own) || (index === words.length - 1 && endsInUnsureN(own)),
  }));
  return { transcript, blankConfidence, endConfidence: tokens.at(-1)?.confidence ?? 1 };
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

const endsInUnsureN = (tokens: readonly Token[]): boolean =>
  tokens.slice(-1).some(({ character, confidence }) => character === 'n' && confidence < FINAL_N_DOUBTFUL_BELOW);

/** Many fonts draw I and l alike. Where the network is torn at the start of a plain word, the next letter decides. */
function withLikelierInitial(word: string, confidence: number): string {
  if (confidence >= 0.9 || !/^[Il]\p{Ll}{2,}\p{P}?$/u.test(word)) return word;
  return word.replace(/^I(?=[eiu]|l[aeu])/, 'l').replace(/^l(?=[cdfgmnprstvz])/, 'I');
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
