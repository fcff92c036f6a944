import { expect, it } from 'vitest';
import { layOut } from '../../src/layout/lay-out.js';
import { lineOf } from '../../src/layout/lines.js';
import type { Line } from '../../src/ocr/reading.js';

const [WIDTH, HEIGHT] = [640, 400];

/** Rules, fills and lines on a coarse grid, so that they often line up as panes and tables do, and often collide. */
function randomScreen(seed: number) {
  const random = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
  const pixels = new Uint32Array(WIDTH * HEIGHT).fill(0xffffffff);
  for (let shape = random(30); shape > 0; shape--) {
    const [x, y] = [random(2) * random(8) * 80, random(2) * random(20) * 20];
    const [width, height] = [0, 1].map(() => [1, 1, 80, 240, WIDTH][random(5)]);
    const colour = 0xff000000 + 0x010101 * (160 + random(90));
    for (let row = y; row < Math.min(HEIGHT, y + height); row++) {
      pixels.fill(colour, row * WIDTH + x, row * WIDTH + Math.min(WIDTH, x + width));
    }
  }
  const jitter = 1 + random(3) * 4;
  const lines = Array.from({ length: random(160) }, (_, line): Line => {
    const [x, y] = [4 + random(7) * 80 + random(jitter), 4 + random(19) * 20 + random(jitter)];
    const words = Array.from({ length: 1 + random(2) * random(7) }, (_, word) => ({
      text: `${line}.${word}`,
      box: { x: x + 20 * word, y, width: 8 + random(9), height: 10 },
      uncertain: false,
    }));
    return lineOf(words, 1);
  });
  return { frame: { width: WIDTH, height: HEIGHT, pixels: new Uint8Array(pixels.buffer) }, lines };
}

const wordsOf = (lines: readonly Line[]) => lines.flatMap(({ words }) => words.map(({ text }) => text)).sort();

it('lays out every word exactly once, in tables whose rows are equally long, whatever the screen', () => {
  let tables = 0;
  for (let seed = 1; seed <= 400; seed++) {
    const { frame, lines } = randomScreen(seed * 7919);
    const blocks = layOut(frame, { lines, marks: [] }).panes.flatMap((pane) => pane.blocks);
    expect(wordsOf(blocks.flatMap(({ rows }) => rows.flat())), `seed ${seed}`).toEqual(wordsOf(lines));
    for (const { rows } of blocks.filter(({ kind }) => kind === 'table')) {
      expect(new Set(rows.map(({ length }) => length)).size, `seed ${seed}`).toBe(1);
      tables++;
    }
  }
  expect(tables).toBeGreaterThan(20);
});
