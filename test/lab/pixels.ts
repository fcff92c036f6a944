import type { Frame } from '../../src/core/frame.js';

export function colourAt({ width, pixels }: Frame, x: number, y: number): string {
  const at = (y * width + x) * 4;
  return `#${Buffer.from(pixels.subarray(at, at + 3)).toString('hex')}`;
}

/** Top left, top right, bottom left, bottom right; a little way in, since Windows 11 rounds a window's corners. */
export function cornerColours(frame: Frame): string[] {
  const ends = (length: number) => [6, length - 7];
  return ends(frame.height).flatMap((y) => ends(frame.width).map((x) => colourAt(frame, x, y)));
}

export function countColour(frame: Frame, colour: string): number {
  const [red, green, blue] = Buffer.from(colour.slice(1), 'hex');
  const { pixels } = frame;
  let count = 0;
  for (let at = 0; at < pixels.length; at += 4) {
    if (pixels[at] === red && pixels[at + 1] === green && pixels[at + 2] === blue) count++;
  }
  return count;
}
