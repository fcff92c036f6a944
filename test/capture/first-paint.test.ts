import { expect, test, vi } from 'vitest';
import { paintedFrame, type Shot } from '../../src/capture/first-paint.js';
import { grey, picture } from './pictures.js';

const { signal } = new AbortController();
const stroke = (level: number) => picture(20, 20, grey(255), [{ x: 5, y: 5, width: 2, height: 9 }, grey(level)]);
const [black, blurred, sharp] = [picture(20, 20, grey(0)), stroke(170), stroke(0)];

function camera(frames: Shot['frame'][], repainting = false) {
  let taken = 0;
  return vi.fn(async () => ({
    repainting: repainting && taken === 0,
    frame: frames[Math.min(taken++, frames.length - 1)],
  }));
}

test('a finished picture costs one shot', async () => {
  const shoot = camera([sharp, blurred]);
  expect(await paintedFrame(shoot, signal)).toBe(sharp);
  expect(shoot).toHaveBeenCalledOnce();
});

test('of black, then blurred, then sharp, the sharp frame is read', async () => {
  expect(await paintedFrame(camera([black, blurred, sharp]), signal)).toBe(sharp);
});

test('a window that is being redrawn is read when it is done', async () => {
  expect(await paintedFrame(camera([blurred, sharp], true), signal)).toBe(sharp);
});

test('a frame that stays flat, give or take noise, is blank', async () => {
  await expect(paintedFrame(camera([stroke(252)]), signal)).rejects.toMatchObject({ code: 'blank' });
});

test('cancelling ends the wait', async () => {
  await expect(paintedFrame(camera([black]), AbortSignal.abort(new Error('enough')))).rejects.toThrow('enough');
});
