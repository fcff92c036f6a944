import { expect, test } from 'vitest';
import { bottom, right } from '../../src/core/geometry.js';
import { findSegments } from '../../src/ocr/finder/find-segments.js';
import { lumaOf } from '../../src/ocr/plane.js';
import { Page } from '../drawing/page.js';
import { throughJpeg } from './reader.js';

async function segmentsOf(page: Page, jpegQuality?: number) {
  const frame = await page.frame();
  return findSegments(lumaOf(jpegQuality ? await throughJpeg(frame, jpegQuality) : frame)).sort(
    (a, b) => a.baseline - b.baseline || a.box.x - b.box.x,
  );
}

test.each([9, 12, 16, 24, 48])('a line of %i px is one segment, on its baseline and at its size', async (size) => {
  const page = new Page(900, 100).text(20, 60, '"Typing," it said - 1,024.5 _x_', '#111', size);
  const [segment, ...others] = await segmentsOf(page);
  const ink = page.lines[0].box;
  expect(others).toEqual([]);
  expect(segment.baseline).toBe(60);
  expect(Math.abs(segment.capHeight - 0.745 * size)).toBeLessThanOrEqual(1.5);
  expect(Math.abs(segment.box.x - ink.x)).toBeLessThanOrEqual(2);
  expect(Math.abs(right(segment.box) - right(ink))).toBeLessThanOrEqual(2);
});

test('each line has its own background and ink', async () => {
  const page = new Page(300, 90).fill(0, 30, 300, 30, '#000').fill(0, 60, 300, 30, '#0060c0');
  page.text(10, 20, 'Light row', '#000').text(10, 50, 'Dark row', '#fff').text(10, 80, 'Selected row', '#fff');
  const segments = await segmentsOf(page);
  expect(segments.map(({ background }) => background)).toEqual([255, 0, 96]);
  expect(segments.map(({ ink, background }) => ink > background)).toEqual([false, true, true]);
});

test('table rules are set aside, even a pixel from the text', async () => {
  const page = new Page(320, 120);
  for (let row = 0; row <= 4; row++) page.fill(10, 10 + 20 * row, 301, 1, '#444');
  for (let column = 0; column <= 3; column++) page.fill(10 + 100 * column, 10, 1, 81, '#444');
  for (let cell = 0; cell < 12; cell++)
    page.text(12 + 100 * (cell % 3), 26 + 20 * Math.floor(cell / 3), cell % 2 ? '7' : 'Held');
  const segments = await segmentsOf(page);
  expect(segments.map(({ baseline }) => baseline)).toEqual([26, 26, 26, 46, 46, 46, 66, 66, 66, 86, 86, 86]);
  expect(Math.max(...segments.map(({ box }) => box.height))).toBeLessThanOrEqual(14);
});

test('lines whose letters touch are cut apart', async () => {
  const page = new Page(400, 80).column(10, 20, ['jumping quickly', 'highlight the bill', 'piggyback query'], 15);
  expect((await segmentsOf(page)).map(({ baseline }) => baseline)).toEqual([20, 35, 50]);
});

test('an avatar does not join the two lines beside it', async () => {
  const page = new Page(300, 70)
    .fill(10, 14, 36, 36, '#c33', 18)
    .column(54, 28, ['Release planning', 'Moved to Friday'], 19);
  const lines = (await segmentsOf(page)).filter(({ box }) => box.width > 60);
  expect(lines.map(({ baseline, box }) => [baseline, box.x > 48, bottom(box) - box.y < 20])).toEqual([
    [28, true, true],
    [47, true, true],
  ]);
});

test('ringing from a codec adds no segment and moves no baseline', async () => {
  const page = new Page(400, 110).column(10, 24, ['Strong black text', 'on a white page', 'rings the most'], 24);
  expect((await segmentsOf(page, 60)).map(({ baseline }) => baseline)).toEqual([24, 48, 72]);
});
