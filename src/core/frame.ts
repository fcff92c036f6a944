import type { Box, Size } from './geometry.js';

/** A picture that nobody changes once it is made: opaque RGBA, top row first, rows unpadded, 4-byte aligned. */
export interface Frame extends Size {
  readonly pixels: Uint8Array;
}

/** Copies `box`, which must lie inside the frame. */
export function cropFrame(frame: Frame, { x, y, width, height }: Box): Frame {
  const pixels = new Uint8Array(width * height * 4);
  for (let row = 0; row < height; row++) {
    const start = ((y + row) * frame.width + x) * 4;
    pixels.set(frame.pixels.subarray(start, start + width * 4), row * width * 4);
  }
  return { width, height, pixels };
}

export function isSameFrame(a: Frame, b: Frame): boolean {
  return a === b || (a.width === b.width && Buffer.compare(a.pixels, b.pixels) === 0);
}

/** Of one pixel, as (R + 2G + B) / 4. Video weights would all but lose the dark blue and red of terminals on black. */
export function brightness(rgba: number): number {
  return ((rgba & 0xff) + ((rgba >> 7) & 0x1fe) + ((rgba >> 16) & 0xff)) >> 2;
}

/** One number a pixel, for `brightness`. */
export function packedPixels({ pixels }: Frame): Int32Array {
  return new Int32Array(pixels.buffer, pixels.byteOffset, pixels.length >> 2);
}
