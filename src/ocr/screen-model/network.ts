import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type * as Onnx from 'onnxruntime-web';
import { packageFile } from '../../core/package-file.js';
import type { Segment } from '../finder/segment.js';
import type { Plane } from '../plane.js';
import { drawStrip, spanOf } from '../strip.js';
import { decode, type Decoded } from './decode.js';
import { ALPHABET, COLUMNS_PER_OUTPUT, GAP, SHAPE, STEP, toWholeSteps } from './format.js';

/** In strip columns. A network says a letter late, and at the very end of a strip it may have nowhere to say it. */
const RUN_OUT = 8;

/** Reads segments in one run of a network. Each that `runsOut` gets blank columns after its end. */
export type Network = (luma: Plane, segments: readonly Segment[], runsOut?: readonly boolean[]) => Promise<Decoded[]>;

export async function loadNetworks(): Promise<{ quick: Network; careful: Network }> {
  const onnx = (await import(
    pathToFileURL(packageFile('dist/onnxruntime/ort.wasm.bundle.min.mjs')).href
  )) as typeof Onnx;
  // Each OCR thread has a runtime of its own, so that drawing and decoding run in parallel too.
  onnx.env.wasm.numThreads = 1;
  // The runtime would copy anything but a bare buffer.
  const { buffer: code } = await readFile(packageFile('dist/onnxruntime/ort-wasm-simd-threaded.wasm'));
  onnx.env.wasm.wasmBinary = code;
  const load = async (name: string): Promise<Network> => {
    const session = await onnx.InferenceSession.create(await readFile(packageFile(`model/${name}.onnx`)));
    return (luma, segments, runsOut = []) => run(onnx, session, luma, segments, runsOut);
  };
  const networks = { quick: await load('quick'), careful: await load('careful') };
  // The runtime would hold on to these 15 MB for good. Moved to a copy that nobody keeps, they are freed.
  structuredClone(code, { transfer: [code] });
  return networks;
}

async function run(
  { Tensor }: typeof Onnx,
  session: Onnx.InferenceSession,
  luma: Plane,
  segments: readonly Segment[],
  runsOut: readonly boolean[],
): Promise<Decoded[]> {
  if (segments.length === 0) return [];
  let columns = GAP;
  const places = segments.map((segment, index) => {
    const span = spanOf(segment, SHAPE);
    const start = columns;
    const end = start + toWholeSteps(span.width) + (runsOut[index] ? RUN_OUT : 0);
    columns = end + GAP;
    return { segment, span, start, end };
  });
  const strips = new Float32Array(SHAPE.height * columns);
  const mask = new Float32Array(columns / STEP);
  for (const { segment, start, end } of places) {
    drawStrip(luma, segment, SHAPE, strips, start, columns);
    mask.fill(1, start / STEP, end / STEP);
  }

  const outputs = await session.run({
    strips: new Tensor(strips, [1, 1, SHAPE.height, columns]),
    mask: new Tensor(mask, [1, 1, 1, mask.length]),
  });
  const logits = outputs.logits.data as Float32Array;
  const logitsAt = (column: number): number => (column / COLUMNS_PER_OUTPUT) * ALPHABET.length;
  return places.map(({ segment, span, start, end }) =>
    decode(logits.subarray(logitsAt(start), logitsAt(end)), {
      isInk: (column) => column >= 0 && column < span.width && hasInk(strips, start + column, columns),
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
