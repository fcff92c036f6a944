import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { encodePng } from '../../src/capture/image-file.js';
import { configPath } from '../../src/core/folders.js';
import { centre, containsPoint } from '../../src/core/geometry.js';
import { createPanewright } from '../../src/index.js';
import { callTool } from '../../src/tools/call.js';
import { CATALOGUE } from '../../src/tools/catalogue.js';
import { fluentIcons, iconSheet, THEMES } from '../drawing/icons.js';
import { Page } from '../drawing/page.js';
import { Scene } from '../guard/scene.js';
import { runCli, scratch } from './harness.js';

const all = fluentIcons(20, 'Regular');
const icons = ['Attach', 'Edit', 'Delete', 'Edit'].map((name) => all.find((icon) => icon.name === name));
const SIZE = { width: 400, height: 120 };

async function screenshot(name: string, ...look: [number, typeof THEMES.dark]) {
  const sheet = await iconSheet(icons, ...look, SIZE);
  await writeFile(join(scratch, name), await encodePng(sheet.frame));
  return { ...sheet, path: join(scratch, name) };
}
const [light, dark] = [await screenshot('light.png', 1, THEMES.light), await screenshot('dark.png', 1.5, THEMES.dark)];
const apps = join(scratch, 'apps');
await mkdir(join(apps, 'images'), { recursive: true });

const calibrate = (...words: string[]) =>
  runCli(['calibrate', '--replay', light.path, '--out', join(scratch, 'check.png'), '--force', ...words]);

/** Gives the cells of the dark screenshot in which a target matches. */
function finder() {
  const session = createPanewright({ replay: dark.path, apps });
  onTestFinished(() => session.close());
  return async (target: string) =>
    (await session.find({ target })).matches.map(({ click }) =>
      dark.cells.findIndex((cell) => containsPoint(cell, click)),
    );
}

test('calibrate cuts references, counts their places, and overwrites none unasked', async () => {
  const { x, y } = centre(light.cells[0]);
  const { stdout } = await calibrate(`image:Clip=${x},${y}`, 'image:edit=40,0,40,40');
  expect(stdout).toMatch(/image:clip matches in 1 place:.*\n.*image:edit matches in 2 places: \d+,\d+ \d+,\d+\./);
  const find = finder();
  expect([await find('image:CLIP'), await find('image:edit'), await find('image:edit nth:2')]).toEqual([
    [0],
    [1, 3],
    [3],
  ]);

  const before = await readFile(configPath('images/clip.png'));
  for (const words of [['image:new=80,0,40,40', 'image:clip=80,0,40,40'], ['image:clip=']])
    expect(await calibrate(...words)).toMatchObject({ code: 2, stderr: expect.stringContaining('--replace') });
  expect(await readFile(configPath('images/clip.png'))).toEqual(before);
  expect(existsSync(configPath('images/new.png'))).toBe(false);

  await calibrate('image:clip=80,0,40,40', 'image:edit=', '--replace');
  expect(await find('image:clip')).toEqual([2]);
  await expect(find('image:edit')).rejects.toThrow('There is no picture "edit"');
});

test.each([
  ['image:../up=0,0,40,40', "cannot be a picture's name"],
  ['image:half=0,0,40,20', 'would not be found again'],
  ['image:empty=200,60,40,40', 'is flat'],
])('calibrate refuses %s', async (word, cause) => {
  expect(await calibrate(word)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

const svg = (ink: string) =>
  sharp(Buffer.from(`<svg viewBox="0 0 20 20" width="32" height="32">${icons[2].draw({ ink, background: '' })}</svg>`));
const opaque = () => svg('#000').flatten({ background: '#fff' }).extend({ top: 4, left: 9, background: '#fff' });

test('a reference is found however its PNG was saved', async () => {
  const files: Record<string, Sharp> = {
    'Transparent.PNG': svg('#000'),
    'white.png': svg('#fff'),
    'palette.png': opaque().png({ palette: true }),
    'images/grey.png': opaque().toColourspace('b-w'),
    'images/deep.png': opaque().toColourspace('rgb16'),
    'Papierkörbe.png': opaque().png({ progressive: true }),
  };
  const find = finder();
  for (const [file, image] of Object.entries(files)) {
    await image.toFile(join(apps, file));
    expect(await find(`image:${file.replace(/^images\/|\.png$/gi, '')}`), file).toEqual([2]);
  }
});

test('a bad reference is named, and spoils no other call', async () => {
  const plain = (side: number) => sharp({ create: { width: side, height: side, channels: 3, background: '#888' } });
  const files = {
    flat: [await plain(30).png().toBuffer(), /flat\.png is flat/],
    dash: [
      await plain(30)
        .resize(16, 2)
        .extend({ top: 9, bottom: 9, left: 5, right: 5, background: '#fff' })
        .png()
        .toBuffer(),
      /dash\.png shows a plain dot, dash or block/,
    ],
    huge: [await plain(2000).png().toBuffer(), /huge\.png is 2000x2000 pixels/],
    photo: [await opaque().jpeg().toBuffer(), /photo\.png cannot be read as a PNG/],
    cut: [(await opaque().png().toBuffer()).subarray(0, 90), /cut\.png cannot be read as a PNG/],
  } as const;
  const find = finder();
  for (const [name, [bytes, message]] of Object.entries(files)) {
    await writeFile(join(apps, `${name}.png`), bytes);
    await expect(find(`image:${name}`)).rejects.toThrow(message);
  }
  await expect(find('image:../light')).rejects.toThrow('There is no picture "../light"');
  expect(await find('20,20')).toEqual([0]);
});

test('a dimmed icon is a near miss that says so, and a match for is:disabled', async () => {
  const dimmed = await screenshot('dimmed.png', 1.5, { ...THEMES.dark, ink: '#5c5c5c' });
  await svg('#000').toFile(join(apps, 'bin.png'));
  const find = (target: string) => runCli(['find', target, '--replay', dimmed.path, '--apps', apps]);
  expect(await find('image:bin')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Near misses:.* dimmed at/s),
  });
  expect(await find('image:bin is:disabled')).toMatchObject({ code: 0, stdout: expect.stringContaining('1 match.') });
});

test('a held icon is held back though it is dimmed, and its neighbour is not', async () => {
  const { frame, cells } = await iconSheet(icons, 1.5, { ...THEMES.dark, ink: '#5c5c5c' }, { width: 480, height: 240 });
  const folder = join(scratch, 'held');
  await mkdir(folder);
  await svg('#000').toFile(join(folder, 'bin.png'));
  const profile =
    '[app]\nname = "desk"\ncues = [{ weight = 1, any = ["Parts desk"] }]\ninput.held_targets = ["image:bin"]';
  await writeFile(join(folder, 'desk.toml'), profile);
  const scene = new Scene({ allowInput: true, apps: folder });
  onTestFinished(() => scene.session.close());
  const heading = await new Page(480, 40).fill(0, 0, 480, 40, '#222').text(20, 26, 'Parts desk', '#fff').frame();
  frame.pixels.set(heading.pixels, frame.pixels.length - heading.pixels.length);
  scene.picture = () => frame;
  const click = (cell: number) => {
    const { x, y } = centre(cells[cell]);
    return callTool(scene.session, CATALOGUE.act, { steps: [{ click: `${x},${y}`, timeout: 0 }] });
  };
  await expect(click(2)).rejects.toMatchObject({ code: 'irreversible' });
  await click(0);
});
