import type { Frame } from '../core/frame.js';
import { bottom, intersection, right, type Box, type Point, type Size } from '../core/geometry.js';

/** A window's picture at its place on the desktop. A pop-up may be translucent, with premultiplied alpha. */
export interface Layer extends Box, Frame {}

/** Takes over the blue-first pixels that both Windows and X give, whose alpha is noise unless `translucent`. */
export function fromBgra(bytes: Uint8Array, { width, height }: Size, translucent = false): Frame {
  const pixels = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  const words = new Int32Array(pixels.buffer, pixels.byteOffset, width * height);
  const opaque = translucent ? 0 : 0xff << 24;
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    words[at] = (word & 0xff00ff00) | ((word >> 16) & 0xff) | ((word & 0xff) << 16) | opaque;
  }
  return { width, height, pixels };
}

/** Draws `popups`, from back to front, onto `base`, which it uses up. What lies outside `base` is cut off. */
export function stackLayers(base: Layer, popups: readonly Layer[]): Frame {
  const { width, height, pixels } = base;
  for (const popup of popups) {
    const shared = intersection(base, popup);
    if (!shared) continue;
    for (let y = shared.y; y < bottom(shared); y++) {
      for (let x = shared.x; x < right(shared); x++) {
        const [from, to] = [offsetIn(popup, { x, y }), offsetIn(base, { x, y })];
        const through = 1 - popup.pixels[from + 3] / 255;
        for (let channel = 0; channel < 3; channel++) {
          pixels[to + channel] = Math.min(255, popup.pixels[from + channel] + pixels[to + channel] * through);
        }
      }
    }
  }
  return { width, height, pixels };
}

function offsetIn(layer: Box, { x, y }: Point): number {
  return ((y - layer.y) * layer.width + x - layer.x) * 4;
}
