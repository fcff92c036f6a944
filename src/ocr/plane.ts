import { brightness, packedPixels, type Frame } from '../core/frame.js';
import type { Size } from '../core/geometry.js';

/** One byte a pixel, top row first. */
export interface Plane extends Size {
  readonly values: Uint8Array;
}

/** The frame's brightness, in shared memory so that every OCR thread can read it: in `spare`, if that has room. */
export function lumaOf(frame: Frame, spare?: Plane): Plane {
  const { width, height } = frame;
  const count = width * height;
  const rgba = packedPixels(frame);
  const room = spare && spare.values.buffer.byteLength >= count ? spare.values.buffer : new SharedArrayBuffer(count);
  const values = new Uint8Array(room, 0, count);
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
