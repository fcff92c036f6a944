import { UNKNOWN_SCRIPT } from '../../src/ocr/reading.js';
import { ALPHABET } from '../../src/ocr/screen-model/format.js';

/** Characters that a few pixels cannot tell from plainer ones. */
const PLAINER: Record<string, string | undefined> = {
  '‘': "'",
  '’': "'",
  '“': '"',
  '”': '"',
  '–': '-',
  '−': '-',
  '…': '...',
  Ð: 'Đ',
  '\u00a0': ' ',
};

/** What the model should say for `text`, in its alphabet; undefined where that has no way to say it. */
export function spell(text: string): string | undefined {
  let spelt = '';
  for (const character of text) {
    const parts = (PLAINER[character] ?? character).normalize('NFD');
    if (Array.from(parts).every((part) => ALPHABET.includes(part))) spelt += parts;
    else if (/[^\p{Script=Latin}\p{Script=Common}]|[ー、。]/u.test(character)) spelt += UNKNOWN_SCRIPT;
    else return undefined;
  }
  return spelt;
}
