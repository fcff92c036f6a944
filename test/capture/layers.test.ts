import { expect, test } from 'vitest';
import { fromBgra, stackLayers } from '../../src/capture/layers.js';
import { fillPadding } from '../../src/capture/stretch.js';
import { colourAt, cornerColours } from '../lab/pixels.js';
import { grey, picture } from './pictures.js';

test('BGRA becomes opaque RGBA, wherever it lies in memory', () => {
  const unaligned = Uint8Array.of(9, 1, 2, 3, 0).subarray(1);
  expect([...fromBgra(unaligned, { width: 1, height: 1 }).pixels]).toEqual([3, 2, 1, 255]);
});

test('pop-ups are stacked in order, blended and cut, on a monitor left of the origin', () => {
  const frame = stackLayers({ x: -100, y: 50, ...picture(4, 1, grey(200)) }, [
    { x: -102, y: 49, ...picture(4, 3, grey(100)) },
    { x: -99, y: 50, ...picture(2, 1, grey(0, 128)) },
  ]);
  expect([0, 1, 2, 3].map((x) => colourAt(frame, x, 0))).toEqual(['#646464', '#313131', '#636363', '#c8c8c8']);
});

test.each([1.5, 2])('a window printed %f times too small is enlarged to its real size', async (stretch) => {
  const drawn = { x: 0, y: 0, width: 300 / stretch, height: 180 / stretch };
  const corner = { x: drawn.width - 10, y: drawn.height - 10, width: 10, height: 10 };
  const frame = await fillPadding(picture(300, 180, grey(0), [drawn, grey(255)], [corner, [255, 0, 0, 255]]), stretch);
  expect(frame).toMatchObject({ width: 300, height: 180 });
  expect(cornerColours(frame)).toEqual(['#ffffff', '#ffffff', '#ffffff', '#ff0000']);
});

test('a window that Windows has enlarged already, or need not, is left alone', async () => {
  const full = picture(300, 180, grey(0), [{ x: 280, y: 10, width: 9, height: 9 }, grey(255)]);
  expect(await fillPadding(full, 1.5)).toBe(full);
  const terminal = picture(300, 180, grey(0), [{ x: 5, y: 5, width: 9, height: 9 }, grey(255)]);
  expect(await fillPadding(terminal, 1)).toBe(terminal);
});
