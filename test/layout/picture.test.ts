import { expect, test } from 'vitest';
import type { Frame } from '../../src/core/frame.js';
import { centre, containsPoint } from '../../src/core/geometry.js';
import { findPicture } from '../../src/layout/picture/find-picture.js';
import { cutReference, iconAt, referenceOf, type Reference } from '../../src/layout/picture/reference.js';
import { fluentIcons, iconSheet, THEMES, type Icon } from '../drawing/icons.js';
import { Page } from '../drawing/page.js';
import { throughJpeg } from '../ocr/reader.js';

const SIZE = { width: 800, height: 260 };
const named = (set: Icon[], names: string) => names.split(' ').map((name) => set.find((icon) => icon.name === name));
const regular = fluentIcons(20, 'Regular');
const siblings = named(
  regular,
  'Add AddCircle AddSquare Dismiss DismissCircle ArrowDown ArrowDownload ArrowReply ArrowReplyAll ArrowForward ' +
    'ChevronDown ChevronDoubleDown Mail MailAdd MailDismiss Mic MicOff Send SendCopy MoreHorizontal Navigation Stop',
);

/** For each icon, cut by a point in the light theme, the names of all that match it. */
async function matchesOf(icons: Icon[], from: number, to: number, theme = THEMES.dark, quality?: number) {
  const [source, sheet] = [await iconSheet(icons, from, THEMES.light, SIZE), await iconSheet(icons, to, theme, SIZE)];
  const screen = quality ? await throughJpeg(sheet.frame, quality) : sheet.frame;
  return source.cells.map((cell) =>
    findPicture(screen, referenceOf('It', cutReference('It', source.frame, cell)))
      .filter(({ dimmed }) => !dimmed)
      .map(({ box }) => icons[sheet.cells.findIndex((each) => containsPoint(each, centre(box)))].name)
      .join(),
  );
}

test.each([
  [1, 1.5, 'dark', undefined],
  [1, 2, 'accent', 70],
  [2, 1, 'dark', 85],
  [1.5, 1.25, 'light', 70],
] as const)(
  'cut at %d and shown at %d, %s, JPEG %s: icons match, and no sibling does',
  async (from, to, theme, quality) => {
    const matches = await matchesOf(siblings, from, to, THEMES[theme], quality);
    expect(matches).toEqual(siblings.map(({ name }, index) => matches[index] && name));
    // A miss is the price of refusing look-alikes; bench/image.ts measures it.
    expect(matches.filter((names) => names === '').length).toBeLessThanOrEqual(1);
  },
);

test('a coloured icon is found on another background', async () => {
  const icons = named(fluentIcons(24, 'Color'), 'Mail Chat Clock Person');
  expect(await matchesOf(icons, 1, 1.5)).toEqual(icons.map(({ name }) => name));
});

test('a coloured icon with holes is found on another background', async () => {
  const icons = named(fluentIcons(24, 'Color'), 'LockClosed Gift LockShield');
  expect(await matchesOf(icons, 1.25, 1.75)).toEqual(icons.map(({ name }) => name));
});

test.each(['light', 'dark'] as const)('on %s, a coloured icon is not the same without its glyph', async (theme) => {
  const icons = named(fluentIcons(24, 'Color'), 'Clipboard ClipboardTask Cloud CloudWords Clock Globe');
  expect(await matchesOf(icons, 1, 1.5, THEMES[theme])).toEqual(icons.map(({ name }) => name));
});

test.each([
  ['#bdbdbd', '#f5f5f5', 0],
  ['#9e9e9e', '#ffffff', 0],
  ['#5c5c5c', '#292929', 0],
  ['#8a8cd8', '#5b5fc7', 0],
  ['#707070', '#ffffff', 3],
  ['#999999', '#292929', 3],
  ['#7f85f5', '#292929', 3],
  ['#ffffff', '#5b5fc7', 3],
])('dimmed ink is no match, and secondary or accent ink is: %s on %s', async (ink, background, count) => {
  const matches = await matchesOf(named(regular, 'Send Delete Attach'), 1, 1.5, { ink, background }, 85);
  expect(matches.filter(Boolean)).toHaveLength(count);
});

test('every place is given, in reading order', async () => {
  const { frame, cells } = await iconSheet(named(regular, 'Edit Delete Edit Edit'), 1, THEMES.light, {
    width: 120,
    height: 80,
  });
  const matches = findPicture(frame, referenceOf('It', cutReference('It', frame, cells[3])));
  expect(matches.map(({ box }) => cells.findIndex((cell) => containsPoint(cell, centre(box))))).toEqual([0, 2, 3]);
  expect(matches[0]).toMatchObject({ role: 'icon', source: 'image', words: [] });
  expect(matches[0].confidence).toBeGreaterThan(0.95);
});

test('a point stands for the whole icon, and not for the part under it', async () => {
  const icons = named(regular, 'AddCircle MoreHorizontal Navigation LockClosed Grid');
  const { frame, cells } = await iconSheet(icons, 2, THEMES.light, SIZE);
  const cutFrom = (box: (typeof cells)[0]) => cutReference('It', frame, box);
  expect(cells.map((cell) => cutFrom(iconAt(frame, centre(cell))))).toEqual(cells.map(cutFrom));
  expect(iconAt(frame, { x: 700, y: 200 })).toBeUndefined();
});

test('an icon close to its label is found, and a letter of a word is no icon', async () => {
  const ring = (page: Page, x: number) => page.fill(x, 20, 16, 16, '#111', 8).fill(x + 2, 22, 12, 12, '#fff', 6);
  const frame = await ring(new Page(400, 60), 20).text(40, 34, 'Open good BOOKS').frame();
  const reference = referenceOf('It', cutReference('It', frame, { x: 17, y: 17, width: 22, height: 22 }));
  expect(findPicture(frame, reference).map(({ box }) => box)).toEqual([{ x: 20, y: 20, width: 16, height: 16 }]);
});

test('noise holds no icon, and a screen of specks is refused', async () => {
  const { frame, cells } = await iconSheet(named(regular, 'Send'), 1, THEMES.light, SIZE);
  const reference = referenceOf('It', cutReference('It', frame, cells[0]));
  const filled = (level: (x: number, y: number) => number): Frame => ({
    ...SIZE,
    pixels: frame.pixels.map((_, at) => (at % 4 === 3 ? 255 : level((at >> 2) % 800, Math.floor(at / 3200)))),
  });
  expect(
    findPicture(
      filled((x, y) => Math.imul(x * 7919 + y, x + y * 104729) >>> 13),
      reference,
    ),
  ).toEqual([]);
  const specks = filled((x, y) => (x % 8 === 0 && y % 2 === 0 ? 0 : 255));
  expect(() => findPicture(specks, reference)).toThrow('too many specks');
});

type Drawing = (page: Page, x: number) => Page;

const disc =
  (colour: string): Drawing =>
  (page, x) =>
    page.fill(x, 20, 16, 16, colour, 8);
const flag =
  (pole: string, cloth: string): Drawing =>
  (page, x) =>
    page.fill(x, 20, 2, 20, pole).fill(x + 2, 20, 14, 10, cloth);

const inRow = (background: string, ...drawings: Drawing[]) =>
  drawings.reduce((page, draw, at) => draw(page, 20 + 60 * at), new Page(340, 60, background)).frame();

async function cutOn(background: string, drawing: Drawing) {
  return referenceOf(
    'It',
    cutReference('It', await inRow(background, drawing), { x: 12, y: 12, width: 36, height: 36 }),
  );
}

const placesOf = (screen: Frame, reference: Reference) =>
  findPicture(screen, reference)
    .filter(({ dimmed }) => !dimmed)
    .map(({ box }) => Math.floor(box.x / 60));

test.each(['#fff', '#33344a'])(
  'a red dot on %s is found in another shade, but not grey or in another hue',
  async (ground) => {
    const screen = await inRow('#292929', ...['#6bb700', '#f1707b', '#ffaa44', '#479ef5', '#d6d6d6'].map(disc));
    expect(placesOf(screen, await cutOn(ground, disc('#c4314b')))).toEqual([1]);
  },
);

test.each([
  ['dot', 10, 10, 5],
  ['dash', 14, 1, 0],
  ['bar', 3, 18, 1],
  ['block', 16, 16, 3],
])('a grey %s is refused', async (_, width, height, radius) => {
  const drawing: Drawing = (page, x) => page.fill(x, 20, width, height, '#242424', radius);
  await expect(cutOn('#fff', drawing)).rejects.toThrow('It shows a plain dot, dash or block');
});

test('a solid icon with a hole or a point is not plain', async () => {
  const icons = named(fluentIcons(24, 'Filled'), 'Play AddSquare SubtractCircle Grid Pause Shield');
  expect(await matchesOf(icons, 2, 1.5)).toEqual(icons.map(({ name }) => name));
});

test('an icon whose inks a theme changes one by one is found, but not with one of them gone', async () => {
  const reference = await cutOn('#fff', flag('#222', '#f05050'));
  const cloths = ['#ff8080', '#202020'];
  expect(placesOf(await inRow('#202020', ...cloths.map((cloth) => flag('#bcbcbc', cloth))), reference)).toEqual([0]);
});

test('an icon that keeps its dark colour on dark is not dimmed, and one that was cut dimmed is found enabled', async () => {
  const green = flag('#217346', '#217346');
  expect(placesOf(await inRow('#292929', green), await cutOn('#fff', green))).toEqual([0]);
  const [dimmed, enabled] = [flag('#bdbdbd', '#bdbdbd'), flag('#242424', '#242424')];
  expect(placesOf(await inRow('#fff', dimmed, enabled), await cutOn('#fff', dimmed))).toEqual([0, 1]);
});
