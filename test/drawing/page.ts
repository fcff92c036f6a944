import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import sharp from 'sharp';
import { encodePng } from '../../src/capture/image-file.js';
import type { Frame } from '../../src/core/frame.js';
import { boxFromEdges, union, type Box } from '../../src/core/geometry.js';
import { layOut } from '../../src/layout/lay-out.js';
import { lineOf } from '../../src/layout/lines.js';
import type { Screen } from '../../src/layout/screen.js';
import type { Line } from '../../src/ocr/reading.js';

/** The little of opentype.js that is used here; it ships no types. */
interface Font {
  readonly unitsPerEm: number;
  charToGlyph(character: string): {
    readonly advanceWidth: number;
    getPath(
      x: number,
      y: number,
      size: number,
    ): { toPathData(places: number): string; getBoundingBox(): Record<'x1' | 'y1' | 'x2' | 'y2', number> };
  };
}

const require = createRequire(import.meta.url);
const fontFile = new Uint8Array(readFileSync(require.resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf')));
const font = (require('opentype.js') as { parse(file: ArrayBuffer): Font }).parse(fontFile.buffer);

/** A drawn screen that knows its own text, so that layout can be tested apart from OCR. It uses no system font. */
export class Page {
  readonly lines: Line[] = [];
  private readonly marks: Box[] = [];
  private readonly shapes: string[] = [];

  constructor(
    readonly width: number,
    readonly height: number,
    background = '#fff',
  ) {
    this.fill(0, 0, width, height, background);
  }

  fill(x: number, y: number, width: number, height: number, colour: string, radius = 0): this {
    this.shapes.push(`<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}" fill="${colour}"/>`);
    return this;
  }

  field(x: number, y: number, width: number, height: number, radius = 0): this {
    return this.fill(x, y, width, height, '#888', radius).fill(x + 1, y + 1, width - 2, height - 2, '#fff', radius);
  }

  icon(x: number, y: number): this {
    this.marks.push({ x, y, width: 16, height: 16 });
    return this.fill(x, y, 16, 16, '#46a', 8);
  }

  text(x: number, baseline: number, text: string, colour = '#111', size = 16): this {
    let pen = x;
    const drawGlyph = (character: string): Box => {
      const glyph = font.charToGlyph(character);
      const path = glyph.getPath(Math.round(pen), baseline, size);
      pen += (glyph.advanceWidth * size) / font.unitsPerEm;
      this.shapes.push(`<path d="${path.toPathData(2)}" fill="${colour}"/>`);
      const { x1, y1, x2, y2 } = path.getBoundingBox();
      return boxFromEdges(Math.floor(x1), Math.floor(y1), Math.ceil(x2), Math.ceil(y2));
    };
    const words = text.split(' ').map((word) => {
      const box = [...word].map(drawGlyph).reduce(union);
      drawGlyph(' ');
      return { text: word, box, uncertain: false };
    });
    this.lines.push(lineOf(words, 1));
    return this;
  }

  /** One text to a row, from `baseline` down. An empty one leaves its row empty. */
  column(x: number, baseline: number, texts: readonly string[], pitch = 22): this {
    texts.forEach((text, row) => text && this.text(x, baseline + row * pitch, text));
    return this;
  }

  boxOf(text: string): Box {
    const line = this.lines.find((each) => each.text === text);
    if (!line) throw new Error(`"${text}" was not drawn.`);
    return line.box;
  }

  async frame(): Promise<Frame> {
    const { width, height } = this;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${this.shapes.join('')}</svg>`;
    return { width, height, pixels: new Uint8Array(await sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer()) };
  }

  /** As laid out after a flawless read of the frame, which `link` may first degrade. */
  async screen(link: (frame: Frame) => Promise<Frame> | Frame = (frame) => frame): Promise<Screen> {
    return layOut(await link(await this.frame()), { lines: this.lines, marks: this.marks });
  }

  async save(path: string): Promise<string> {
    await writeFile(path, await encodePng(await this.frame()));
    return path;
  }
}
