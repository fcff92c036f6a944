import { isUtf8 } from 'node:buffer';
import { PanewrightError } from '../../core/errors.js';
import { decode, hasSum } from './encoding.js';
import { MOST_OUTPUT, PAGE } from './format.js';
import type { Tab } from './tab.js';

/** For the rest of a page to arrive, or to sharpen. */
const PAGE_MS = 400;

export interface Result {
  readonly exitCode: number;
  readonly output: string;
  /** Why the output is not proved to be whole and exact. */
  readonly doubt?: string;
}

/** The part of the output that begins at `from`: as text, and if that is misread, in hex. */
async function pageAt(tab: Tab, from: number): Promise<string> {
  let best = '';
  for (const kind of [PAGE.text, PAGE.hex, PAGE.hex]) {
    const isShown = best === '' && tab.status.from === from && tab.status.page === kind;
    if (!isShown && !(await tab.say(`pwp ${from} ${kind}`))) continue;
    const { text, isProved } = await tab.readPage(PAGE_MS);
    if (isProved) return text;
    best ||= text;
  }
  if (best === '') throw new PanewrightError('unverified', 'Its output cannot be shown.', 'Read the window.');
  return best;
}

/** The result of the tab's last command, page by page. It runs nothing again. */
export async function collectResult(tab: Tab): Promise<Result> {
  const { exitCode, size, outputSum } = tab.status;
  let encoded = '';
  while (encoded.length < size) encoded += await pageAt(tab, encoded.length);
  const bytes = decode(encoded);
  const doubt = !hasSum(encoded, outputSum)
    ? 'The output as read does not have the checksum that the shell gave.'
    : bytes.length > MOST_OUTPUT
      ? `The output is cut after ${MOST_OUTPUT} bytes.`
      : isUtf8(bytes)
        ? undefined
        : 'The output is not UTF-8, so some bytes were replaced. Have the command print it as base64.';
  return { exitCode, output: bytes.subarray(0, MOST_OUTPUT).toString(), doubt };
}
