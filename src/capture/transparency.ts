import type { Frame } from '../core/frame.js';

/** Greys to put behind a picture, in order of preference. Mid grey shows dark and light ink together. */
const BACKDROPS = [255, 0, 128];
const READABLE_CONTRAST = 64;
const HALF_OPAQUE = 128;

/** Makes a freshly decoded picture opaque, in place, on the backdrop that hides the least of its ink. */
export function flatten(picture: Frame): Frame {
  const { pixels } = picture;
  if (hasAlphaEverywhere(pixels, 255)) return picture;
  // Bitmaps and clipboard images often leave their fourth channel at zero and mean nothing by it.
  const unused = hasAlphaEverywhere(pixels, 0);
  const backdrop = chooseBackdrop(pixels);
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = unused ? 1 : pixels[at + 3] / 255;
    for (let channel = at; channel < at + 3; channel++) {
      pixels[channel] = Math.round(pixels[channel] * alpha + backdrop * (1 - alpha));
    }
    pixels[at + 3] = 255;
  }
  return picture;
}

function hasAlphaEverywhere(pixels: Uint8Array, alpha: number): boolean {
  for (let at = 3; at < pixels.length; at += 4) if (pixels[at] !== alpha) return false;
  return true;
}

/** Only ink that borders on transparency counts: a solid panel brings its own background. */
function chooseBackdrop(pixels: Uint8Array): number {
  const hidden = BACKDROPS.map(() => 0);
  for (let at = 4; at < pixels.length; at += 4) {
    if (pixels[at + 3] < HALF_OPAQUE || pixels[at - 1] >= HALF_OPAQUE) continue;
    const brightness = 0.299 * pixels[at] + 0.587 * pixels[at + 1] + 0.114 * pixels[at + 2];
    BACKDROPS.forEach((grey, index) => {
      if (Math.abs(brightness - grey) < READABLE_CONTRAST) hidden[index]++;
    });
  }
  return BACKDROPS[hidden.indexOf(Math.min(...hidden))];
}
