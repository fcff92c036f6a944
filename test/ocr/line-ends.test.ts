import { describe, expect, test } from 'vitest';
import type { Frame } from '../../src/core/frame.js';
import { right } from '../../src/core/geometry.js';
import { Page } from '../drawing/page.js';
import { newReader, textsOf } from './reader.js';

const read = newReader();

const unsmoothed = (frame: Frame): Frame => ({
  ...frame,
  pixels: frame.pixels.map((value) => (value < 160 ? 0 : 255)),
});

/** One text to a row, each with what `decorate` draws round its ink. */
function listOf(texts: string[], size: number, decorate?: (page: Page, left: number, end: number, y: number) => void) {
  const page = new Page(260, 26 * texts.length + 20);
  texts.forEach((text, row) => {
    const baseline = 28 + 26 * row;
    const box = page.text(50, baseline, text, '#000', size).boxOf(text);
    decorate?.(page, box.x, right(box), baseline);
  });
  return page.frame();
}

function dots(page: Page, x: number, y: number, count: number, way: 'down' | 'across') {
  for (let dot = 0; dot < 2 * count; dot += 2)
    page.fill(way === 'down' ? x : x + dot, way === 'down' ? y + dot : y, 1, 1, '#000');
}

const NAMES = ['Environment', 'Fonts', 'Language', 'Event', 'Lounge', 'Home', 'Themes', 'Printer'];

describe.each([
  ['smoothed', 13, (frame: Frame) => frame],
  ['unsmoothed', 14, unsmoothed],
])('%s text', (_, size, finish) => {
  test('keeps a first letter that stands two pixels from an icon', async () => {
    const frame = await listOf(NAMES, size, (page, left, _end, y) => page.fill(left - 22, y - 15, 20, 20, '#357', 6));
    expect(textsOf(await read(finish(frame)))).toEqual(NAMES);
  });

  test('keeps a last word that all but touches an icon', async () => {
    const texts = ['Room 944', 'Send it', 'Total 1,250', 'Either or'];
    const frame = await listOf(texts, size, (page, _left, end, y) => page.fill(end + 1, y - 18, 26, 26, '#357', 13));
    expect(textsOf(await read(finish(frame)))).toEqual(texts);
  });

  test('gains no letter from a focus rectangle', async () => {
    const frame = await listOf(NAMES, size, (page, left, end, y) => {
      for (const x of [left - 4, end + 3]) dots(page, x, y - 13, 9, 'down');
      for (const row of [y - 13, y + 3]) dots(page, left - 4, row, (end - left + 8) >> 1, 'across');
    });
    expect(textsOf(await read(finish(frame)))).toEqual(NAMES);
  });

  test('gains no dash from the lines of a tree', async () => {
    const frame = await listOf(NAMES, size, (page, left, _end, y) => {
      dots(page, 38, y - 18, 13, 'down');
      dots(page, 38, y - 4, (left - 39) >> 1, 'across');
    });
    expect(textsOf(await read(finish(frame)))).toEqual(NAMES);
  });
});

test.each([11, 12, 13, 14, 15, 16])('at %i px, the last character of a line is right or in doubt', async (size) => {
  const texts = ['Sam Cole jr', 'Ed Grant Jr', 'Reach jr', 'Well done!', 'Signed by:'];
  const { lines } = await read(await listOf(texts, size));
  expect(lines.map(({ text }) => text.length)).toEqual(texts.map(({ length }) => length));
  const wrong = lines.filter(({ text }) => !texts.includes(text));
  expect(wrong.filter(({ words }) => !words.at(-1)?.uncertain)).toEqual([]);
});
