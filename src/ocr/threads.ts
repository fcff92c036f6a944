import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Piscina } from 'piscina';
import { packageFile } from '../core/package-file.js';
import type { Segment } from './finder/segment.js';
import type { Plane } from './plane.js';
import type { Transcript } from './recogniser.js';

/** More threads save little on one screen, and each holds its own runtime. */
const MOST_THREADS = 4;

/**
 * By default V8 also optimises the runtime's huge start-up functions, which have already run: 3 s of CPU and 250 MB,
 * with the kernels queued behind them. There is no such setting for one module or one thread.
 */
const OPTIMISE_ONLY_HOT_WASM = '--wasm-tiering-budget=500000000';

/** Left to itself, V8 lets each thread gather 32 MB of short-lived garbage. */
const YOUNG_GARBAGE_MB = 6;

/** The typed way into `thread.ts`. A thread that dies fails its task and is replaced. */
export class Threads {
  readonly count = Math.min(MOST_THREADS, availableParallelism());
  #pool: Piscina | undefined;

  find(luma: Plane): Promise<Segment[]> {
    return this.#started().run(luma) as Promise<Segment[]>;
  }

  recognise(luma: Plane, segments: readonly Segment[]): Promise<Transcript[]> {
    return this.#started().run({ luma, segments }, { name: 'recognise' }) as Promise<Transcript[]>;
  }

  async close(): Promise<void> {
    const pool = this.#pool;
    this.#pool = undefined;
    await pool?.destroy();
  }

  #started(): Piscina {
    if (this.#pool) return this.#pool;
    setFlagsFromString(OPTIMISE_ONLY_HOT_WASM);
    this.#pool = new Piscina({
      filename: packageFile('dist/ocr/thread.js'),
      minThreads: this.count,
      maxThreads: this.count,
      recordTiming: false,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GARBAGE_MB },
    });
    // An answer that arrives while the pool closes is an error to it, which unheard would end the process.
    return this.#pool.on('error', () => undefined);
  }
}
