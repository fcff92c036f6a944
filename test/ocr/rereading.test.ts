import { expect, test } from 'vitest';
import type { Frame } from '../../src/core/frame.js';
import { findSegments } from '../../src/ocr/finder/find-segments.js';
import { Memory, remember } from '../../src/ocr/memory.js';
import { lumaOf } from '../../src/ocr/plane.js';
import { Page } from '../drawing/page.js';
import { newReader, textsOf } from './reader.js';

const read = newReader();

const ROWS = ['Opening balance 1,204.50', 'Deposit 380.00', 'Card payment 18.99', 'Closing balance 1,565.51'];
const statement = (rows: string[], top = 80, colour = '#111', size = 16) =>
  rows.reduce((page, row, index) => page.text(12, top + 24 * index, row, colour, size), new Page(400, 200)).frame();

/** Moves every pixel by up to `levels`, as a codec does anew after a scroll. */
const withNoise = (frame: Frame, levels: number): Frame => ({
  ...frame,
  pixels: new Uint8Array(
    Uint8ClampedArray.from(frame.pixels, (value, index) =>
      index % 4 === 3 ? value : value + (((index >> 2) * 7919) % (2 * levels + 1)) - levels,
    ).buffer,
  ),
});

/** For each segment of `after`, from the top: whether it would be taken from `before` unread. */
function reused(before: Frame, after: Frame): boolean[] {
  const [old, fresh] = [lumaOf(before), lumaOf(after)];
  const memory = new Memory(findSegments(old).map((segment) => remember(old, { segment, transcript: [] })));
  return findSegments(fresh)
    .sort((a, b) => a.baseline - b.baseline)
    .map((segment) => memory.recall(fresh, segment) !== undefined);
}

test('an unchanged frame gives the earlier reading itself', async () => {
  const frame = await statement(ROWS);
  const reading = await read(frame);
  expect(await read(await statement(ROWS), { previous: { frame, reading } })).toBe(reading);
});

test('lines are reused after a scroll through a lossy codec, at their new places', async () => {
  const [frame, scrolled] = [await statement(ROWS), withNoise(await statement([...ROWS, 'New row'], 37), 4)];
  expect(reused(frame, scrolled)).toEqual([true, true, true, true, false]);
  const reading = await read(scrolled, { previous: { frame, reading: await read(frame) } });
  expect(textsOf(reading)).toEqual([...ROWS, 'New row']);
  expect(reading.lines.map(({ box }) => box.y)).toEqual((await read(scrolled)).lines.map(({ box }) => box.y));
});

const STYLES = [
  ['#111', 16],
  ['#111', 10],
  ['#a3a3a3', 11],
] as const;
const CHANGES = [
  ['18.99', '18.98'],
  ['18.99', '18,99'],
  ['18.99', '18 99'],
  ['Card', 'Curd'],
  ['payment', 'paymént'],
];

test.each(STYLES.flatMap((style) => CHANGES.map((change) => [...style, ...change] as const)))(
  'in %s at %i px, %s becoming %s is read anew',
  async (colour, size, from, to) => {
    const changed = ROWS.map((row) => row.replace(from, to));
    const after = withNoise(await statement(changed, 51, colour, size), 3);
    expect(reused(await statement(ROWS, 80, colour, size), after)).toEqual([true, true, false, true]);
  },
);

test('a change too slow to see between two frames is still seen', async () => {
  const fade = (share: number) =>
    new Page(200, 40).text(12, 26, 'Total 12 50').text(12, 26, 'Total 12.50', `rgba(0,0,0,${share})`).frame();
  let frame = await fade(0);
  let reading = await read(frame);
  for (let step = 1; step <= 20; step++) {
    const next = await fade(step / 20);
    [frame, reading] = [next, await read(next, { previous: { frame, reading } })];
  }
  expect(textsOf(reading)).toEqual(['Total 12.50']);
});
