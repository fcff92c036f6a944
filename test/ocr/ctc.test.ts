import { expect, test } from 'vitest';
import { tokensOf } from '../../src/ocr/screen-model/ctc.js';
import { ALPHABET } from '../../src/ocr/screen-model/format.js';

const _ = '\0';

/** Each output is a character, or the chances of several. */
function decoded(...outputs: (string | Record<string, number>)[]): [string, string][] {
  const logits = outputs.flatMap((output) => {
    const chances = typeof output === 'string' ? { [output]: 1 } : output;
    return Array.from(ALPHABET, (character) => Math.log(chances[character] ?? 1e-9));
  });
  return tokensOf(Float32Array.from(logits)).tokens.map(({ character, confidence }) => [
    character,
    confidence.toFixed(2),
  ]);
}

test('repeats merge unless a blank parts them', () => {
  expect(decoded('a', 'l', 'l', _, 'l').map(([character]) => character)).toEqual(['a', 'l', 'l']);
});

test('doubt about where a character is said is no doubt about the text', () => {
  expect(decoded(_, '7', { 7: 0.5, [_]: 0.49, 1: 0.01 }, _)).toEqual([['7', '0.99']]);
});

test('a rival, a possible absence and a possible extra character each lower confidence', () => {
  expect(decoded({ 8: 0.6, B: 0.4 })).toEqual([['8', '0.60']]);
  expect(decoded(_, { '.': 0.7, [_]: 0.3 }, _)).toEqual([['.', '0.70']]);
  expect(decoded('1', { [_]: 0.8, '.': 0.2 }, _, _, '5')).toEqual([
    ['1', '0.80'],
    ['5', '1.00'],
  ]);
});

test('a doubled character that may be single is in doubt', () => {
  expect(decoded('1', { [_]: 0.6, 1: 0.4 }, '1')[0]).toEqual(['1', '0.60']);
});
