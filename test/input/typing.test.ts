/** What the operator sends, as a viewer that forwards bare keys and adds nothing would get it. */
import { expect, test } from 'vitest';
import type { RawEvent } from '../../src/input/device.js';
import { KEYS, US_KEYS } from '../../src/input/keys.js';
import { borrowed } from './borrowed.js';

const PLAIN = "1234567890-=qwertyuiop[]asdfghjkl;'`\\zxcvbnm,./ ";
const SHIFTED = '!@#$%^&*()_+QWERTYUIOP{}ASDFGHJKL:"~|ZXCVBNM<>? ';
const CODES = [...US_KEYS.values(), KEYS.Space];

/** Types by keys, and gives each character that a US keyboard makes of them, with its time. */
async function typed(text: string, paceMs: number) {
  const levels = [PLAIN, SHIFTED].flatMap((row) =>
    CODES.map((key, at) => ({ key, shift: row === SHIFTED, altGr: false, dead: false, character: row[at] })),
  );
  const arrived: { character: string; at: number }[] = [];
  let isShifted = false;
  const receive = (event: RawEvent) => {
    if (event.kind !== 'key') return;
    if (event.key === KEYS.Shift) isShifted = event.down;
    else if (event.down)
      arrived.push({ character: (isShifted ? SHIFTED : PLAIN)[CODES.indexOf(event.key)], at: performance.now() });
  };
  const { deliver } = await borrowed(receive, { levels, paceMs });
  await deliver({ kind: 'type', text });
  expect(isShifted).toBe(false);
  return arrived;
}

test('all 95 ASCII characters arrive at a viewer that adds no Shift', async () => {
  const ascii = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
  expect((await typed(ascii, 0)).map(({ character }) => character).join('')).toBe(ascii);
});

test('no key follows another sooner than the pace of its client', async () => {
  const times = (await typed('Slow gate', 50)).map(({ at }) => at);
  expect(times).toHaveLength(9);
  // A timer may fire a little early by this clock.
  expect(Math.min(...times.slice(1).map((at, index) => at - times[index]))).toBeGreaterThan(45);
});
