import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { describe, expect, test } from 'vitest';
import { changedBoxes } from '../../src/capture/changes.js';
import { encodePng, loadImage } from '../../src/capture/image-file.js';
import type { Frame } from '../../src/core/frame.js';
import { colourAt } from '../lab/pixels.js';
import { grey, picture, scratchFolder, type Rgba } from './pictures.js';

const PATCH = { x: 16, y: 0, width: 16, height: 16 };
const COLOURED = picture(49, 32, grey(255), [PATCH, [200, 30, 60, 255]]);
const GREY = picture(49, 32, grey(240), [PATCH, grey(40)]);

const image = ({ width, height, pixels }: Frame): Sharp => sharp(pixels, { raw: { width, height, channels: 4 } });

function load(bytes: Uint8Array | string): Promise<Frame> {
  const path = join(scratchFolder(), 'shot [1].png');
  writeFileSync(path, bytes);
  return loadImage(path);
}

/** Written from the format's description, so that the decoder is not checked against its own encoder. */
function bmp({ width, height, pixels }: Frame, bytesPerPixel: 3 | 4, topDown = false): Buffer {
  const stride = Math.ceil((width * bytesPerPixel) / 4) * 4;
  const file = Buffer.alloc(54 + stride * height);
  file.write('BM');
  [file.length, 0, 54, 40, width, topDown ? -height : height, 1 | (bytesPerPixel << 19)].forEach((field, index) =>
    file.writeInt32LE(field, 2 + index * 4),
  );
  for (let at = 0; at < width * height; at++) {
    const row = topDown ? Math.floor(at / width) : height - 1 - Math.floor(at / width);
    file.set(pixels.slice(at * 4, at * 4 + 3).reverse(), 54 + row * stride + (at % width) * bytesPerPixel);
  }
  return file;
}

test.each<[string, Frame, (frame: Frame) => Promise<Buffer> | Buffer]>([
  ['our own PNG', COLOURED, encodePng],
  ['a 16-bit PNG', COLOURED, (frame) => image(frame).toColourspace('rgb16').png().toBuffer()],
  ['a palette PNG', COLOURED, (frame) => image(frame).png({ palette: true }).toBuffer()],
  ['a grey PNG', GREY, (frame) => image(frame).removeAlpha().toColourspace('b-w').png().toBuffer()],
  ['a 16-bit grey PNG with alpha', GREY, (frame) => image(frame).toColourspace('grey16').png().toBuffer()],
  ['a JPEG', COLOURED, (frame) => image(frame).jpeg({ quality: 95, chromaSubsampling: '4:4:4' }).toBuffer()],
  ['a WebP', COLOURED, (frame) => image(frame).webp({ lossless: true }).toBuffer()],
  ['a GIF', COLOURED, (frame) => image(frame).gif().toBuffer()],
  ['a TIFF', COLOURED, (frame) => image(frame).tiff({ compression: 'lzw' }).toBuffer()],
  ['a 24-bit BMP with padded rows', COLOURED, (frame) => bmp(frame, 3)],
  ['a top-down 32-bit BMP', COLOURED, (frame) => bmp(frame, 4, true)],
])('%s loads as the picture that it holds', async (_, original, encode) => {
  const loaded = await load(await encode(original));
  expect(changedBoxes(original, loaded)).toEqual([]);
  expect(loaded.pixels.every((level, at) => at % 4 < 3 || level === 255)).toBe(true);
});

test.each<[string, Rgba[], string]>([
  ['dark', [grey(20)], '#ffffff'],
  ['light', [grey(235)], '#000000'],
  ['dark and light', [grey(20), grey(235)], '#808080'],
])('%s ink on transparency gets a backdrop that shows it', async (_, inks, backdrop) => {
  const strokes = inks.map((ink, index): [typeof PATCH, Rgba] => [
    { x: 4 + index * 8, y: 2, width: 2, height: 9 },
    ink,
  ]);
  const png = await image(picture(20, 12, grey(0, 0), ...strokes))
    .png()
    .toBuffer();
  const loaded = await load(png);
  expect(colourAt(loaded, 0, 0)).toBe(backdrop);
  expect(loaded.pixels[(5 * 20 + 4) * 4]).toBe(inks[0][0]);
});

describe('a bad file', () => {
  const fault = (code: string, cause: string) => ({ code, message: expect.stringContaining(cause) });
  const noise = sharp({
    create: { width: 99, height: 99, channels: 3, background: 'grey', noise: { type: 'gaussian' } },
  });
  const half = (bytes: Buffer) => bytes.subarray(0, bytes.length >> 1);

  test('is named when missing, a folder, empty or no image', async () => {
    const folder = scratchFolder();
    await expect(loadImage(join(folder, 'a.png'))).rejects.toMatchObject(fault('bad_image', 'a.png does not exist'));
    await expect(loadImage(folder)).rejects.toMatchObject(fault('bad_image', 'is a folder'));
    await expect(load('')).rejects.toMatchObject(fault('bad_image', 'is empty'));
    for (const text of [
      'BMW and other cars, a list',
      '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    ]) {
      await expect(load(text)).rejects.toMatchObject(fault('bad_image', 'is not an image'));
    }
  });

  test.each(['png', 'jpeg', 'webp', 'bmp'] as const)('is named when it is half a %s', async (format) => {
    const whole = format === 'bmp' ? bmp(COLOURED, 3) : await noise.clone().toFormat(format).toBuffer();
    await expect(load(half(whole))).rejects.toMatchObject(fault('bad_image', 'truncated'));
  });

  test('is refused from its header when over 64 megapixels', async () => {
    const png = await sharp({ create: { width: 8001, height: 8000, channels: 3, background: 'white' } })
      .png({ compressionLevel: 1 })
      .toBuffer();
    await expect(load(half(png))).rejects.toMatchObject(fault('too_large', '8001x8000'));
    const bitmap = bmp(COLOURED, 3);
    bitmap.writeInt32LE(3_000_000, 18);
    await expect(load(bitmap)).rejects.toMatchObject(fault('too_large', '3000000x32'));
  });
});
