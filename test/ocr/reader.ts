import sharp from 'sharp';
import { afterAll } from 'vitest';
import type { Frame } from '../../src/core/frame.js';
import { createOcr } from '../../src/ocr/create-ocr.js';
import type { OcrOptions, ReadOptions } from '../../src/ocr/ocr.js';
import type { Reading } from '../../src/ocr/reading.js';

/** Closed when the test file ends. */
export function newReader(options?: OcrOptions): (frame: Frame, options?: ReadOptions) => Promise<Reading> {
  const ocr = createOcr(options);
  afterAll(() => ocr.close());
  return (frame, readOptions) => ocr.read(frame, new AbortController().signal, readOptions);
}

export const textsOf = ({ lines }: Reading): string[] => lines.map(({ text }) => text);

export async function throughJpeg({ width, height, pixels }: Frame, quality: number): Promise<Frame> {
  const jpeg = await sharp(pixels, { raw: { width, height, channels: 4 } })
    .jpeg({ quality })
    .toBuffer();
  return { width, height, pixels: new Uint8Array(await sharp(jpeg).ensureAlpha().raw().toBuffer()) };
}
