import { readFile } from 'node:fs/promises';
import { packageFile } from '../../core/package-file.js';
import type { Size } from '../../core/geometry.js';

/** The kernels make this many pixels, and this many channels, at a time. */
export const PIXELS = 4;
export const PANEL = 8;

const FLOAT = Float32Array.BYTES_PER_ELEMENT;
const PAGE = 2 ** 16;
const ENDINGS = { plain: 0, rectified: 1, added: 2 };

/** What `training/kernels.c` exports, and explains. */
interface Kernels {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): void };
  readonly __heap_base: { readonly value: number };
  convolve(...args: number[]): void;
  mix(...args: number[]): void;
}

/** Node has it, but only the types of a browser do. */
declare const WebAssembly: { instantiate(code: Buffer): Promise<{ instance: { exports: Kernels } }> };

/** Rows of pixels, each with its channels together. Like every place in the machine, `at` counts floats. */
export interface Features extends Size {
  readonly at: number;
  readonly channels: number;
}

export interface Convolution {
  readonly kernel: Size;
  readonly weights: number;
  readonly biases: number;
  readonly channels: number;
}

export interface Mixing {
  readonly taps: number;
  readonly weights: number;
}

/** The WebAssembly kernels and their memory, which is handed out as a stack. */
export class Machine {
  private top: number;

  private constructor(private readonly kernels: Kernels) {
    this.top = kernels.__heap_base.value / FLOAT;
  }

  static async load(): Promise<Machine> {
    const { instance } = await WebAssembly.instantiate(await readFile(packageFile('model/kernels.wasm')));
    return new Machine(instance.exports);
  }

  /** Room that may hold anything. Every earlier view can be void afterwards. */
  reserve(count: number): number {
    const { top, kernels } = this;
    // A part-empty panel spills past the last pixel.
    this.top += PANEL * (Math.ceil(count / PANEL) + 1);
    const lacking = this.top * FLOAT - kernels.memory.buffer.byteLength;
    if (lacking > 0) kernels.memory.grow(Math.ceil(lacking / PAGE));
    return top;
  }

  store(values: ArrayLike<number>): number {
    const at = this.reserve(values.length);
    this.view(at, values.length).set(values);
    return at;
  }

  view(at: number, count: number): Float32Array {
    return new Float32Array(this.kernels.memory.buffer, at * FLOAT, count);
  }

  /** Frees all that `work` reserves. */
  briefly<T>(work: () => T): T {
    const { top } = this;
    try {
      return work();
    } finally {
      this.top = top;
    }
  }

  /** Fills `output` but for a margin round it, which the next convolution takes for padding. */
  convolve(
    input: Features,
    { kernel, weights, biases }: Convolution,
    output: Features,
    ending: keyof typeof ENDINGS,
    { stride = 1, margin = 0 } = {},
  ): void {
    const { width, height, channels } = output;
    if (margin > 0) this.view(output.at, width * height * channels).fill(0);
    const rowStride = input.width * input.channels;
    for (let y = 0; y < height - 2 * margin; y++) {
      this.kernels.convolve(
        (input.at + y * stride * rowStride) * FLOAT,
        stride * input.channels,
        rowStride,
        kernel.height,
        kernel.width * input.channels,
        weights * FLOAT,
        biases * FLOAT,
        (output.at + ((y + margin) * width + margin) * channels) * FLOAT,
        width - 2 * margin,
        channels,
        ENDINGS[ending],
      );
    }
  }

  mix({ at, width, channels }: Features, mask: number, { taps, weights }: Mixing, output: Features): void {
    this.kernels.mix(at * FLOAT, mask * FLOAT, weights * FLOAT, taps, output.at * FLOAT, width, channels);
  }
}
