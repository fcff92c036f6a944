import type { Frame } from '../core/frame.js';
import type { Size } from '../core/geometry.js';

/** One byte a pixel, top row first. */
export interface Plane extends Size {
  readonly values: Uint8Array;
}

/**
 * Brightness as (R + 2G + B) / 4. Video weights would all but lose the dark blue and red of terminals on black.
 * The result is shared memory, so that every OCR thread can read it.
 */
export function lumaOf({ width, height, pixels }: Frame): Plane {
  const count = width * height;
  const rgba = new Int32Array(pixels.buffer, pixels.byteOffset, count);
  const values = new Uint8Array(new SharedArrayBuffer(count));
  const quads = new Int32Array(values.buffer, 0, count >> 2);
  for (let quad = 0, at = 0; quad < quads.length; quad++, at += 4) {
    quads[quad] =
      brightness(rgba[at]) |
      (brightness(rgba[at + 1]) << 8) |
      (brightness(rgba[at + 2]) << 16) |
      (brightness(rgba[at + 3]) << 24);
  }
  for (let at = quads.length * 4; at < count; at++) values[at] = brightness(rgba[at]);
  return { width, height, values };
}

function brightness(rgba: number): number {
  return ((rgba & 0xff) + ((rgba >> 7) & 0x1fe) + ((rgba >> 16) & 0xff)) >> 2;
}
