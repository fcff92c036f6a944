import { ALPHABET } from './format.js';

const BLANK = 0;
const CLASSES = ALPHABET.length;
/** A class this far below the best has a probability under 0.1%. */
const NEGLIGIBLE = 7;

export interface Token {
  readonly character: string;
  /** The first and last output that say it. */
  readonly first: number;
  last: number;
  /** The chance that it is there, and that nothing else is there or beside it. */
  confidence: number;
}

export interface Tokens {
  readonly tokens: readonly Token[];
  /** With no tokens: the chance that there is no text. */
  readonly blankConfidence: number;
}

/**
 * Greedy CTC decoding. A network is often unsure which of two neighbouring outputs should say a character. That
 * is no doubt about the text, so confidence counts only a character's absence and its rivals.
 */
export function tokensOf(logits: Float32Array): Tokens {
  const count = logits.length / CLASSES;
  const best = new Int32Array(count);
  const contested: (Float32Array | undefined)[] = [];
  const tokens: Token[] = [];
  for (let output = 0; output < count; output++) {
    const start = output * CLASSES;
    let top = logits[start];
    let second = -Infinity;
    for (let index = 1; index < CLASSES; index++) {
      const logit = logits[start + index];
      if (logit <= second) continue;
      second = Math.min(top, logit);
      if (logit <= top) continue;
      top = logit;
      best[output] = index;
    }
    contested.push(top - second < NEGLIGIBLE ? softmax(logits.subarray(start, start + CLASSES), top) : undefined);
    if (best[output] === BLANK) continue;
    if (output > 0 && best[output] === best[output - 1]) tokens[tokens.length - 1].last = output;
    else tokens.push({ character: ALPHABET[best[output]], first: output, last: output, confidence: 1 });
  }

  for (const token of tokens) {
    const index = best[token.first];
    let absent = 1;
    for (let output = Math.max(0, token.first - 1); output <= token.last + 1 && output < count; output++) {
      absent *= 1 - (contested[output]?.[index] ?? Number(best[output] === index));
    }
    token.confidence = 1 - absent;
  }

  let blankConfidence = 1;
  let nearest = 0;
  contested.forEach((chances, output) => {
    if (!chances) return;
    const unrivalled = 1 - rivalChance(chances, best, output);
    blankConfidence = Math.min(blankConfidence, unrivalled);
    while (nearest + 1 < tokens.length && tokens[nearest + 1].first - output < output - tokens[nearest].last) nearest++;
    if (tokens.length > 0) tokens[nearest].confidence = Math.min(tokens[nearest].confidence, unrivalled);
  });
  return { tokens, blankConfidence };
}

function softmax(logits: Float32Array, top: number): Float32Array {
  const chances = new Float32Array(CLASSES);
  let sum = 0;
  for (let index = 0; index < CLASSES; index++) {
    if (top - logits[index] < NEGLIGIBLE) sum += chances[index] = Math.exp(logits[index] - top);
  }
  for (let index = 0; index < CLASSES; index++) chances[index] /= sum;
  return chances;
}

/** The chance that an output says something that would change the text. */
function rivalChance(chances: Float32Array, best: Int32Array, output: number): number {
  const before = output > 0 ? best[output - 1] : BLANK;
  const after = output + 1 < best.length ? best[output + 1] : BLANK;
  // The same character on both sides would merge into one.
  const harmless = new Set(before === after ? [BLANK, best[output]] : [BLANK, best[output], before, after]);
  let chance = 1;
  for (const index of harmless) chance -= chances[index];
  return Math.max(0, chance);
}
