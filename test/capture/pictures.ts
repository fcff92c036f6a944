import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Frame } from '../../src/core/frame.js';
import { bottom, boundsOf, right, type Box } from '../../src/core/geometry.js';

export type Rgba = readonly [number, number, number, number];

export const grey = (level: number, alpha = 255): Rgba => [level, level, level, alpha];

export function picture(width: number, height: number, background: Rgba, ...patches: [Box, Rgba][]): Frame {
  const pixels = new Uint8Array(width * height * 4);
  for (const [box, colour] of [[boundsOf({ width, height }), background] as const, ...patches]) {
    for (let y = box.y; y < bottom(box); y++) {
      for (let x = box.x; x < right(box); x++) pixels.set(colour, (y * width + x) * 4);
    }
  }
  return { width, height, pixels };
}

/** A picture that is not blank, and that is known by its width. */
export const numbered = (width: number): Frame =>
  picture(width, 8, grey(255), [{ x: 0, y: 0, width: 1, height: 4 }, grey(0)]);

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'panewright-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
