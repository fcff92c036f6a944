import type { Segment } from '../finder/segment.js';
import type { Plane } from '../plane.js';
import { drawStrip, spanOf } from '../strip.js';
import { decode, type Decoded } from './decode.js';
import { ALPHABET, COLUMNS_PER_OUTPUT, GAP, SHAPE, STEP, toWholeSteps } from './format.js';
import { COLUMNS_AT_A_TIME, Layers, MARGIN } from './layers.js';
import { Machine } from './machine.js';

/** Reads segments in one run of a network. */
export type Network = (luma: Plane, segments: readonly Segment[]) => Decoded[];

export async function loadNetworks(): Promise<{ quick: Network; careful: Network }> {
  // Each OCR thread has a machine of its own, so that drawing and decoding run in parallel too.
  const machine = await Machine.load();
  const load = async (name: string): Promise<Network> => {
    const layers = await Layers.load(machine, name);
    return (luma, segments) => run(layers, luma, segments);
  };
  return { quick: await load('quick'), careful: await load('careful') };
}

function run(layers: Layers, luma: Plane, segments: readonly Segment[]): Decoded[] {
  if (segments.length === 0) return [];
  let columns = GAP;
  const places = segments.map((segment) => {
    const span = spanOf(segment, SHAPE);
    const start = columns;
    const end = start + toWholeSteps(span.width);
    columns = end + GAP;
    return { segment, span, start, end };
  });
  columns = Math.ceil(columns / COLUMNS_AT_A_TIME) * COLUMNS_AT_A_TIME;
  const stride = columns + 2 * MARGIN;
  const origin = MARGIN * stride + MARGIN;
  const strips = new Float32Array((SHAPE.height + 2 * MARGIN) * stride);
  const mask = new Float32Array(columns / STEP);
  for (const { segment, start, end } of places) {
    drawStrip(luma, segment, SHAPE, strips, origin + start, stride);
    mask.fill(1, start / STEP, end / STEP);
  }

  const logits = layers.scores(strips, mask);
  const logitsAt = (column: number): number => (column / COLUMNS_PER_OUTPUT) * ALPHABET.length;
  return places.map(({ segment, span, start, end }) =>
    decode(logits.subarray(logitsAt(start), logitsAt(end)), {
      isInk: (column) => column >= 0 && column < span.width && hasInk(strips, origin + start + column, stride),
      offsetOf: (column) => span.left + column / span.scale - segment.box.x,
    }),
  );
}

/** Underlines and the lines above and below lie outside the rows that are looked at. */
function hasInk(strips: Float32Array, column: number, stride: number): boolean {
  for (let y = SHAPE.baseline - SHAPE.capHeight; y < SHAPE.baseline; y++) {
    if (Math.abs(strips[y * stride + column]) > 0.2) return true;
  }
  return false;
}
