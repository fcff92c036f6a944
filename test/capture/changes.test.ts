import { expect, test } from 'vitest';
import { changedBoxes } from '../../src/capture/changes.js';
import type { Box } from '../../src/core/geometry.js';
import { grey, picture, type Rgba } from './pictures.js';

const box = (x: number, y: number, width: number, height: number): Box => ({ x, y, width, height });
const page = (...marks: Box[]) => picture(96, 61, grey(255), ...marks.map((mark): [Box, Rgba] => [mark, grey(0)]));

test("equal frames, and frames that differ by a codec's noise, have no changes", () => {
  expect(changedBoxes(page(), page())).toEqual([]);
  expect(changedBoxes(page(), picture(96, 61, grey(249)))).toEqual([]);
});

test.each([
  ['a caret', [box(41, 5, 1, 19)]],
  ['the last pixel', [box(95, 60, 1, 1)]],
  ['marks at the two ends of a row', [box(0, 9, 2, 2), box(94, 9, 2, 2)]],
  ['marks far apart, from top to bottom', [box(70, 2, 9, 9), box(3, 40, 30, 12)]],
])('%s: the boxes are exact', (_, marks) => {
  expect(changedBoxes(page(), page(...marks))).toEqual(marks);
});

test('the letters of a word share a box', () => {
  expect(changedBoxes(page(), page(box(10, 10, 5, 9), box(18, 13, 5, 9)))).toEqual([box(10, 10, 13, 12)]);
});

test('a resized frame has changed everywhere', () => {
  expect(changedBoxes(page(), picture(61, 96, grey(255)))).toEqual([box(0, 0, 61, 96)]);
});
