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

/** One thread that runs `thread.ts`. It starts with its first task, and anew after it dies or a task fails. */
class Thread {
  #pool: Piscina | undefined;
  #loading: Promise<void> | undefined;
  isLoaded = false;

  load(): Promise<void> {
    return (this.#loading ??= this.run('load').then(() => void (this.isLoaded = true)));
  }

  async run<T>(name: 'default' | 'load' | 'recognise', task?: unknown): Promise<T> {
    const pool = (this.#pool ??= this.#start());
    try {
      return (await pool.run(task, { name })) as T;
    } catch (error) {
      if (this.#pool === pool) await this.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    const pool = this.#pool;
    [this.#pool, this.#loading, this.isLoaded] = [undefined, undefined, false];
    await pool?.destroy();
  }

  /** The pool would replace a dead thread by itself, and then never answer if that one died while starting. */
  #start(): Piscina {
    const pool = startPool();
    pool.threads[0].once('exit', () => void (this.#pool === pool && this.close()));
    return pool;
  }
}

function startPool(): Piscina {
  setFlagsFromString(OPTIMISE_ONLY_HOT_WASM);
  const pool = new Piscina({
    filename: packageFile('dist/ocr/thread.js'),
    minThreads: 1,
    maxThreads: 1,
    recordTiming: false,
    // A thread that waits on an atomic never gets round to freeing its garbage.
    atomics: 'disabled',
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GARBAGE_MB },
  });
  // An answer that arrives while the pool closes is an error to it, which unheard would end the process.
  return pool.on('error', () => undefined);
}

/** The typed way into the OCR threads. */
export class Threads {
  static #early: Threads | undefined;
  readonly #threads = Array.from({ length: Math.min(MOST_THREADS, availableParallelism()) }, () => new Thread());

  /** For a command that is about to read: the first thread loads while the rest of the program does. */
  static startEarly(): Threads {
    const threads = (Threads.#early = new Threads());
    threads.#load(0).catch(() => undefined);
    return threads;
  }

  static take(): Threads {
    const threads = Threads.#early ?? new Threads();
    Threads.#early = undefined;
    return threads;
  }

  async warmUp(): Promise<void> {
    await Promise.all(this.#threads.map((_, index) => this.#load(index)));
  }

  /** The first thread loads while the last is free, and the last when the first is. */
  find(luma: Plane): Promise<Segment[]> {
    const threads = this.#threads;
    return threads[threads[0].isLoaded ? 0 : threads.length - 1].run('default', luma);
  }

  /** The first thread begins at once. The others join in when they have loaded, and nothing waits for that. */
  async recognise(luma: Plane, batches: readonly (readonly Segment[])[], signal: AbortSignal): Promise<Transcript[][]> {
    const results: Promise<Transcript[]>[] = [];
    const work = async (thread: Thread): Promise<void> => {
      while (results.length < batches.length) {
        signal.throwIfAborted();
        const result = thread.run<Transcript[]>('recognise', { luma, segments: batches[results.length] });
        results.push(result);
        await result;
      }
    };
    for (let index = 1; index < Math.min(this.#threads.length, batches.length); index++) {
      // A batch that fails there fails among the results.
      this.#load(index)
        .then(() => work(this.#threads[index]))
        .catch(() => undefined);
    }
    await work(this.#threads[0]);
    return Promise.all(results);
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.close()));
  }

  /** The first compiles the runtime's start-up code, which takes 40 MB. Those that wait for it can share the result. */
  async #load(index: number): Promise<void> {
    await this.#threads[0].load();
    await this.#threads[index].load();
  }
}
