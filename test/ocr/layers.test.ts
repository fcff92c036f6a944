import { readFile } from 'node:fs/promises';
import { Faker, en } from '@faker-js/faker';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/core/package-file.js';
import { SHAPE, STEP } from '../../src/ocr/screen-model/format.js';
import { Layers, MARGIN } from '../../src/ocr/screen-model/layers.js';
import { Machine } from '../../src/ocr/screen-model/machine.js';

env.wasm.numThreads = 1;

test.each(['quick', 'careful'])('%s gives the scores that ONNX Runtime gets from its ONNX file', async (name) => {
  const session = await InferenceSession.create(await readFile(packageFile(`model/${name}.onnx`)));
  const layers = await Layers.load(await Machine.load(), name);
  const { number } = new Faker({ locale: en, seed: 7 });
  // From wide to narrow, so that each run finds the memory as a larger one left it.
  for (const columns of [1600, 208, 16]) {
    const strips = Float32Array.from({ length: SHAPE.height * columns }, () => number.float() ** 4);
    const mask = Float32Array.from({ length: columns / STEP }, (_, step) => Number(step % 11 !== 2));
    const { logits } = await session.run({
      strips: new Tensor(strips, [1, 1, SHAPE.height, columns]),
      mask: new Tensor(mask, [1, 1, 1, mask.length]),
    });

    const stride = columns + 2 * MARGIN;
    const padded = new Float32Array((SHAPE.height + 2 * MARGIN) * stride);
    for (let y = 0; y < SHAPE.height; y++)
      padded.set(strips.subarray(y * columns, (y + 1) * columns), (y + MARGIN) * stride + MARGIN);
    const scores = layers.scores(padded, mask);

    const expected = logits.data as Float32Array;
    const inStrip = (at: number) => mask[Math.floor((at * mask.length) / expected.length)];
    expect(scores.length).toBe(expected.length);
    const worst = scores.reduce((most, score, at) => Math.max(most, inStrip(at) * Math.abs(score - expected[at])), 0);
    expect(worst).toBeLessThan(0.001);
  }
});
