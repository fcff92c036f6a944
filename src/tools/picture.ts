import sharp from 'sharp';
import { encodePng } from '../capture/image-file.js';
import { cropFrame, type Frame } from '../core/frame.js';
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

/** Labels are drawn after shrinking, so that they stay readable. */
export async function takePicture(frame: Frame, box: Box, maxSide: number, labels: readonly Label[]): Promise<Picture> {
  const { pixels } = cropFrame(frame, box);
  let scale = Math.min(1, maxSide / Math.max(box.width, box.height));
  for (;;) {
    const scaled = (length: number): number => Math.round(length * scale);
    const size = { width: Math.max(1, scaled(box.width)), height: Math.max(1, scaled(box.height)) };
    const shrunk = await sharp(pixels, { raw: { width: box.width, height: box.height, channels: 4 } })
      .resize({ ...size, fit: 'fill' })
      .raw()
      .toBuffer();
    const sketch = new Sketch({ ...size, pixels: shrunk });
    for (const { number, box: at } of labels) {
      const edges = [at.x - box.x, at.y - box.y, right(at) - box.x, bottom(at) - box.y].map(scaled);
      const outline = grow(boxFromEdges(edges[0], edges[1], edges[2], edges[3]), 1);
      sketch.outline(outline, LABEL_COLOUR);
      sketch.label(outline, number, LABEL_COLOUR);
    }
    const png = await encodePng(sketch);
    if (png.length <= MAX_BYTES) return { ...size, png, scale };
    scale *= 0.95 * Math.sqrt(MAX_BYTES / png.length);
  }
}
