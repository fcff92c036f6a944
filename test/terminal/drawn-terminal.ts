import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import sharp from 'sharp';
import type { Frame } from '../../src/core/frame.js';
import type { Box } from '../../src/core/geometry.js';
import { Page } from '../drawing/page.js';

/** The little of opentype.js that is used here; it ships no types. */
interface Outlines {
  getPath(text: string, x: number, y: number, size: number): { toPathData(places: number): string };
}

const require = createRequire(import.meta.url);
const fontFile = new Uint8Array(readFileSync(require.resolve('dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf')));
const outlines = (require('opentype.js') as { parse(file: ArrayBuffer): Outlines }).parse(fontFile.buffer);

export const CELL = { width: 10, height: 20 };
/** 80 columns and 20 rows, with padding. */
export const TEXT_AREA: Box = { x: 300, y: 70, width: 808, height: 408 };
/** In a row, a filled cell: the cursor, or a space in reverse video. */
export const BLOCK = '█';

/** A desktop with a window of prose, and a terminal with a title bar and a scroll bar. */
export async function drawTerminal(rows: readonly string[], [ink, paper] = ['#ccc', '#0c0c0c']): Promise<Frame> {
  const { x, y, width, height } = TEXT_AREA;
  const { pixels, ...size } = await new Page(1180, 520, '#357')
    .fill(10, 20, 270, 400, '#fff')
    .column(20, 50, ['Minutes of the meeting', 'Everyone agreed with the plan', 'Nothing else was decided'])
    .fill(x, y - 30, width + 16, height + 30, '#999')
    .text(x + 10, y - 9, 'Command Prompt - build')
    .fill(x, y, width, height, paper)
    .frame();
  const shapes = rows.flatMap((row, down) =>
    Array.from(row, (character, across) => {
      const [left, top] = [x + 4 + across * CELL.width, y + 4 + down * CELL.height];
      if (character === BLOCK) return `<rect x="${left}" y="${top}" width="${CELL.width}" height="${CELL.height}"/>`;
      return `<path d="${outlines.getPath(character, left, top + 15, 16).toPathData(2)}"/>`;
    }),
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}" fill="${ink}">${shapes.join('')}</svg>`;
  const drawn = sharp(pixels, { raw: { ...size, channels: 4 } }).composite([{ input: Buffer.from(svg) }]);
  return { ...size, pixels: new Uint8Array(await drawn.raw().toBuffer()) };
}
