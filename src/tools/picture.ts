import type { Sharp } from 'sharp';
import { encodePng, sharpOf } from '../capture/image-file.js';
import type { Frame } from '../core/frame.js';
import { boxFromEdges, bottom, grow, right, type Box, type Size } from '../core/geometry.js';
import { Sketch, type Colour } from './sketch.js';

export interface Picture extends Size {
  readonly png: Uint8Array;
  /** Pixels of the picture to a pixel of the window. */
  readonly scale: number;
}

interface Label {
  readonly number: number;
  readonly box: Box;
}

/** A megabyte once it is in base 64, which is as much as some MCP clients take. */
const MAX_BYTES = 750_000;
const LABEL_COLOUR: Colour = [200, 0, 120];

export async function takePicture(frame: Frame, box: Box, maxSide: number, labels: readonly Label[]): Promise<Picture> {
  let scale = Math.min(1, maxSide / Math.max(box.width, box.height));
  for (;;) {
    const scaled = (length: number): number => Math.round(length * scale);
    const size = { width: Math.max(1, scaled(box.width)), height: Math.max(1, scaled(box.height)) };
    // Without its alpha, which says nothing, a frame shrinks in less time and memory.
    const shrunk = sharpOf(frame)
      .extract({ left: box.x, top: box.y, width: box.width, height: box.height })
      .flatten()
      .resize({ ...size, fit: 'fill' });
    const placed = labels.map(({ number, box: at }) => {
      const edges = [at.x - box.x, at.y - box.y, right(at) - box.x, bottom(at) - box.y].map(scaled);
      return { number, box: grow(boxFromEdges(edges[0], edges[1], edges[2], edges[3]), 1) };
    });
    const png = await (placed.length > 0 ? labelled(shrunk, size, placed) : shrunk.png().toBuffer());
    if (png.length <= MAX_BYTES) return { ...size, png, scale };
    scale *= 0.95 * Math.sqrt(MAX_BYTES / png.length);
  }
}

/** Labels are drawn after shrinking, so that they stay readable. */
async function labelled(shrunk: Sharp, size: Size, labels: readonly Label[]): Promise<Buffer> {
  const sketch = new Sketch({ ...size, pixels: await shrunk.ensureAlpha().raw().toBuffer() });
  for (const { number, box } of labels) {
    sketch.outline(box, LABEL_COLOUR);
    sketch.label(box, number, LABEL_COLOUR);
  }
  return encodePng(sketch);
}
