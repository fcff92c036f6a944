// Picture targets: hits, misses, false matches and time.
// npm run bench:image -- [FOLDER of SVG icons | LIGHT=DARK folders | SCREENSHOT]...
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { loadImage } from '../src/capture/image-file.js';
import { PanewrightError } from '../src/core/errors.js';
import { cropFrame, type Frame } from '../src/core/frame.js';
import { area, boundsOf, centre, containsPoint, type Box } from '../src/core/geometry.js';
import { quantile } from '../src/layout/lines.js';
import { findPicture } from '../src/layout/picture/find-picture.js';
import { cutReference, iconAt, referenceOf, type Reference } from '../src/layout/picture/reference.js';
import { boxText } from '../src/layout/region.js';
import { createOcr } from '../src/ocr/create-ocr.js';
import { fluentIcons, iconSheet, THEMES, type Icon, type Theme } from '../test/drawing/icons.js';
import { median, never } from './timing.js';

/** The scale at which a reference is cut, in the light theme; then the screen's scale, theme and JPEG quality. */
const CHANGES: readonly (readonly [number, number, Theme, number?])[] = [
  [1, 1.5, THEMES.dark],
  [1, 1.25, THEMES.accent, 70],
  [1, 2, THEMES.dark, 85],
  [1.25, 1.75, THEMES.dark, 70],
  [1.5, 1, THEMES.dark],
  [2, 1, THEMES.dark, 70],
];
/** Fluent's inks for what is disabled, and Material's 38% of black. No icon in these should match. */
const DIMMED: typeof CHANGES = [
  [1, 1, { ...THEMES.light, ink: '#bdbdbd' }],
  [1, 1.5, { ...THEMES.dark, ink: '#5c5c5c' }, 85],
  [1.5, 1.25, { ink: '#9e9e9e', background: '#ffffff' }, 70],
];
const ICONS_A_SHEET = 200;
const SEARCHES_A_SHEET = 50;

class Tally {
  plain = 0;
  refused = 0;
  hits = 0;
  searches = 0;
  readonly wrong: string[] = [];
  private readonly times: number[] = [];

  /** As `calibrate` does, which refuses a reference that does not find itself. */
  cut(frame: Frame, around: Box): { reference: Reference; places: Box[] } | undefined {
    try {
      const reference = referenceOf('It', cutReference('It', frame, around));
      const places = findPicture(frame, reference)
        .filter(({ dimmed }) => !dimmed)
        .map(({ box }) => box);
      if (places.some((box) => containsPoint(around, centre(box)))) return { reference, places };
      this.refused++;
    } catch (error) {
      if (!(error instanceof PanewrightError)) throw error;
      this[error.message.includes('a plain dot') ? 'plain' : 'refused']++;
    }
    return undefined;
  }

  search(frame: Frame, reference: Reference): Box[] {
    const start = performance.now();
    const matches = findPicture(frame, reference);
    this.times.push(performance.now() - start);
    this.searches++;
    return matches.filter(({ dimmed }) => !dimmed).map(({ box }) => box);
  }

  print(name: string): void {
    const { searches, hits, plain, refused, wrong, times } = this;
    if (searches === 0) return;
    const share = ((100 * hits) / searches).toFixed(1);
    const ms = `${median(times).toFixed(0)}, ${quantile(times, 0.95).toFixed(0)}`;
    console.log(
      `| ${name} | ${searches} | ${share}% | ${searches - hits} | ${wrong.length} | ${plain}, ${refused} | ${ms} |`,
    );
    if (wrong.length > 0) console.error(`  taken for it: ${[...new Set(wrong)].join(', ')}`);
  }
}

async function changed({ width, height, pixels }: Frame, change: (image: Sharp) => Sharp): Promise<Frame> {
  const encoded = await change(sharp(pixels, { raw: { width, height, channels: 4 } })).toBuffer();
  const { data, info } = await sharp(encoded).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, pixels: new Uint8Array(data) };
}

/** Sets hold the same drawing under several names. */
function areTwins(sheet: Frame, one: Box, other: Box): boolean {
  const { pixels } = cropFrame(sheet, other);
  return cropFrame(sheet, one).pixels.every((level, at) => Math.abs(level - pixels[at]) <= 8);
}

/** Each search is among 200 icons that are next to it by name, on a 1080p screen. */
async function measureIcons(name: string, all: readonly Icon[], changes = CHANGES): Promise<void> {
  const tally = new Tally();
  for (const [index, [from, to, theme, quality]] of changes.entries()) {
    const first = Math.floor((index * Math.max(0, all.length - ICONS_A_SHEET)) / (changes.length - 1));
    const icons = all.slice(first, first + ICONS_A_SHEET);
    const [source, sheet] = [await iconSheet(icons, from, THEMES.light), await iconSheet(icons, to, theme)];
    const screen = quality ? await changed(sheet.frame, (image) => image.jpeg({ quality })) : sheet.frame;
    for (let search = 0; search < SEARCHES_A_SHEET; search++) {
      const wanted = (Math.floor((search * icons.length) / SEARCHES_A_SHEET) + index) % icons.length;
      const cell = cropFrame(source.frame, source.cells[wanted]);
      const reference = tally.cut(cell, boundsOf(cell))?.reference;
      for (const box of reference ? tally.search(screen, reference) : []) {
        const found = sheet.cells.findIndex((cell) => containsPoint(cell, centre(box)));
        if (found === wanted) tally.hits++;
        else if (!areTwins(sheet.frame, sheet.cells[found], sheet.cells[wanted]))
          tally.wrong.push(`${icons[found].name} for ${icons[wanted].name}`);
      }
    }
  }
  tally.print(name);
}

/** An icon of one colour is drawn in the theme's; with a second folder, that holds the dark theme's own drawings. */
function svgIcons(light: string, dark?: string): Icon[] {
  const files = readdirSync(light).filter((name) => name.endsWith('.svg'));
  const distinct = new Map(files.sort().map((name) => [readFileSync(join(light, name), 'utf8'), name]));
  return [...distinct.values()].map((name) => ({
    name,
    size: 16,
    draw: (theme) => {
      const svg = readFileSync(join(theme === THEMES.dark ? (dark ?? light) : light, name), 'utf8');
      const drawing = svg.slice(svg.indexOf('<svg')).replace(/^<svg[^>]*/, (tag) => {
        return `${tag.replace(/\s(width|height)="[^"]*"/g, '')} width="16" height="16"`;
      });
      return dark ? drawing : `<g fill="${theme.ink}">${drawing.replace(/#[\da-f]{6}\b/gi, theme.ink)}</g>`;
    },
  }));
}

/**
 * Every icon that OCR sees is cut by its middle point, and looked for in the screenshot enlarged to 150%,
 * inverted in lightness and compressed.
 * A match is false where the reference does not match in the screenshot itself.
 */
async function measureScreenshots(paths: readonly string[]): Promise<void> {
  const [small, large, ocr] = [new Tally(), new Tally(), createOcr({})];
  for (const path of paths) {
    const frame = await loadImage(path);
    const width = Math.round(frame.width * 1.5);
    const screen = await changed(frame, (image) =>
      image.resize(width).modulate({ hue: 180 }).negate({ alpha: false }).jpeg({ quality: 80 }),
    );
    const tally = area(screen) <= 1920 * 1080 ? small : large;
    const marks = (await ocr.read(frame, never)).marks.filter((mark) => Math.min(mark.width, mark.height) >= 10);
    const icons = marks.flatMap((mark) => iconAt(frame, centre(mark)) ?? []);
    for (const mark of new Map(icons.map((box) => [boxText(box), box])).values()) {
      const made = tally.cut(frame, mark);
      for (const box of made ? tally.search(screen, made.reference) : []) {
        const point = { x: centre(box).x / 1.5, y: centre(box).y / 1.5 };
        if (containsPoint(mark, point)) tally.hits++;
        else if (!made?.places.some((place) => containsPoint(place, point)))
          tally.wrong.push(`${basename(path)} ${point.x | 0},${point.y | 0} for ${mark.x},${mark.y}`);
      }
    }
  }
  await ocr.close();
  small.print('screenshots, enlarged to at most the pixels of 1080p');
  large.print('screenshots, enlarged to more');
}

console.log(
  '| icons | searches | hits | misses | false matches | refused: as plain, otherwise | ms: median, 95th percentile |',
);
console.log('| - | - | - | - | - | - | - |');
const given = process.argv.slice(2);
const folders = given.filter((path) => statSync(path.split('=')[0]).isDirectory());
const screenshots = given.filter((path) => !folders.includes(path));
if (given.length === 0) {
  await measureIcons('Fluent regular, 20 px (the limits were set on these)', fluentIcons(20, 'Regular'));
  await measureIcons('Fluent regular, 16 px', fluentIcons(16, 'Regular'));
  await measureIcons('Fluent filled, 24 px', fluentIcons(24, 'Filled'));
  await measureIcons('Fluent colour, 24 px', fluentIcons(24, 'Color'));
  await measureIcons('Fluent regular, 20 px, dimmed (a hit is wrong)', fluentIcons(20, 'Regular'), DIMMED);
}
for (const pair of folders) {
  const [light, dark] = pair.split('=');
  await measureIcons(basename(light), svgIcons(light, dark));
}
if (screenshots.length > 0) await measureScreenshots(screenshots);
