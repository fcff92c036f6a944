import { mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Collection } from '../../src/actions/scrolling/collection.js';
import { vetExport, writeExport } from '../../src/actions/scrolling/export-file.js';
import { moved, Strip } from '../../src/actions/scrolling/stitch.js';
import { cropFrame } from '../../src/core/frame.js';
import { act } from '../../src/tools/act.js';
import { callTool } from '../../src/tools/call.js';
import { Page } from '../drawing/page.js';
import { Scene } from '../guard/scene.js';
import { scratch } from '../tools/harness.js';

const [WIDTH, HEIGHT, HEADER, PITCH] = [480, 400, 40, 30];
const apps = join(scratch, 'book.toml');
await writeFile(apps, '[app]\nname = "book"\nregions.page = {}');

const numbered = (count: number) => Array.from({ length: count }, (_, row) => `Entry ${101 + 7 * row} of the book`);

/** Collects a document under a sticky header. `disturb` may change how far each turn of the wheel goes. */
async function collect(
  rows: string[],
  disturb: (pixels: number, turn: number) => number = (pixels) => pixels,
  more = {},
) {
  const height = Math.max(HEIGHT, HEADER + PITCH * rows.length + 20);
  const whole = await new Page(WIDTH, height).column(20, HEADER + 22, rows, PITCH).frame();
  const header = await new Page(WIDTH, HEADER, '#ddd').text(20, 26, 'Contents').frame();
  const scene = new Scene({ allowInput: true, apps });
  let [top, turns] = [Math.min(200, height - HEIGHT), 0];
  scene.picture = () => {
    const frame = cropFrame(whole, { x: 0, y: top, width: WIDTH, height: HEIGHT });
    frame.pixels.set(header.pixels);
    return frame;
  };
  scene.onCall = (name, gesture) => {
    if (name !== 'deliver' || gesture?.kind !== 'wheel') return;
    const pixels = disturb(53 * gesture.notches * (gesture.direction === 'up' ? -1 : 1), ++turns);
    top = Math.max(0, Math.min(height - HEIGHT, top + pixels));
  };
  const { collections } = await callTool(scene.session, act, { steps: { collect: 'book.page', ...more } }).finally(() =>
    scene.session.close(),
  );
  return { ...collections[0], texts: collections[0].items.map(({ text }) => text) };
}

test.each([
  ['as it is', undefined],
  ['with a turn of the wheel lost', (pixels: number, turn: number) => (turn === 5 ? 0 : pixels)],
  ['with a jump ahead', (pixels: number, turn: number) => (turn === 5 ? 700 : pixels)],
  ['with a jump back', (pixels: number, turn: number) => (turn === 6 ? -600 : pixels)],
])('a document with a run of identical rows is read once, %s', async (_, disturb) => {
  const rows = numbered(50).fill('The same again', 20, 28);
  expect(await collect(rows, disturb)).toMatchObject({ complete: true, texts: ['Contents', ...rows] });
});

test('a document that fits the view is complete', async () => {
  expect(await collect(numbered(3))).toMatchObject({ complete: true, count: 4 });
});

test.each([
  ['identical rows that fill the view', numbered(60).fill('The same again', 5), undefined, {}, /look alike/],
  [
    'a link that stops answering',
    numbered(60),
    (pixels: number, turn: number) => (turn > 4 ? 0 : pixels),
    {},
    /did not answer/,
  ],
  [
    'a jump too far to find the way back',
    numbered(300),
    (pixels: number, turn: number) => (turn === 5 ? 8000 : pixels),
    {},
    /jumped/,
  ],
  ['a limit', numbered(60), undefined, { screens: 2 }, /limit/],
])('a read is not complete with %s', async (_, rows, disturb, more, why) => {
  const { complete, gaps, texts } = await collect(rows, disturb, more);
  expect([complete, gaps[0]]).toEqual([false, expect.stringMatching(why)]);
  expect(texts.slice(1, 6)).toEqual(rows.slice(0, 5));
});

test('stitching keeps each piece once, whatever the steps and the jitter', async () => {
  const steps = fc.array(fc.record({ by: fc.integer({ min: 0, max: 300 }), jitter: fc.integer({ min: -2, max: 2 }) }));
  const property = fc.property(steps, (views) => {
    const strip = new Strip(400);
    let top = 0;
    [{ by: 0, jitter: 0 }, ...views].forEach(({ by, jitter }, index) => {
      top += by;
      const shown = Array.from({ length: 22 }, (_, row) => 20 * (Math.floor(top / 20) + row))
        .filter((y) => y >= top && y + 14 <= top + 400)
        .map((y) => ({ y, doubts: 0, box: { x: 0, y, width: 90, height: 14 } }));
      strip.add(
        moved(shown, { x: 0, y: jitter }),
        index > 0 ? { axis: 'y', at: top + (400 - by) / 2, sign: 1 } : undefined,
      );
    });
    const kept = strip.pieces.map((piece) => piece['y']).sort((a, b) => a - b);
    expect(kept).toEqual(Array.from({ length: Math.floor((top + 386) / 20) + 1 }, (_, row) => 20 * row));
  });
  await fc.assert(property, { seed: 5 });
});

test('a CSV file holds no formula, lists its doubts beside it, and overwrites nothing', async () => {
  const folder = await mkdtemp(join(scratch, 'export-'));
  const items = [
    { cells: ['=1+1', '-12.5', '@x', '-2+3', 'a;=b', 'say "hi"'], doubtful: ['cells.1'] },
    { cells: ['Zoë'] },
  ];
  await writeExport(await vetExport(join(folder, 'rows.csv')), {
    items,
    gaps: ['Cut short.'],
  } as unknown as Collection);
  expect(await readFile(join(folder, 'rows.csv'), 'utf8')).toBe(
    `\uFEFF'=1+1,-12.5,'@x,'-2+3,"a;=b","say ""hi"""\r\nZoë,,,,,\r\n`,
  );
  expect(await readFile(join(folder, 'rows.doubts.csv'), 'utf8')).toContain(
    ',,incomplete,Cut short.\r\n1,2,doubtful,-12.5',
  );
  await expect(vetExport(join(folder, 'rows.csv'))).rejects.toThrow('never overwritten');
  await expect(vetExport(join(folder, 'run.bat'))).rejects.toThrow('neither .csv nor .json');
  await expect(vetExport(join(folder, 'missing', 'rows.csv'))).rejects.toThrow('cannot be written');
});
