import type { Segment } from '../finder/segment.js';
import type { Plane } from '../plane.js';
import type { Recogniser, Transcript } from '../recogniser.js';
import { spanOf } from '../strip.js';
import type { Threads } from '../threads.js';
import { GAP, SHAPE } from './format.js';

/** Strip columns in one task: enough to hide its overhead, few enough to stay in cache and to share out evenly. */
const BATCH_COLUMNS = 2000;

/** The built-in model, spread over the OCR threads. */
export class ScreenRecogniser implements Recogniser {
  constructor(private readonly threads: Threads) {}

  async warmUp(): Promise<void> {
    const nothing: Plane = { width: 0, height: 0, values: new Uint8Array() };
    await this.#onEveryThread(() => this.threads.recognise(nothing, []));
  }

  async recognise(luma: Plane, segments: readonly Segment[], signal: AbortSignal): Promise<Transcript[]> {
    const batches = intoBatches(segments);
    const results: Transcript[][] = [];
    let next = 0;
    await this.#onEveryThread(async () => {
      for (let index = next++; index < batches.length; index = next++) {
        signal.throwIfAborted();
        results[index] = await this.threads.recognise(luma, batches[index]);
      }
    });
    return results.flat();
  }

  close(): Promise<void> {
    return this.threads.close();
  }

  async #onEveryThread(work: () => Promise<unknown>): Promise<void> {
    await Promise.all(Array.from({ length: this.threads.count }, work));
  }
}

function intoBatches(segments: readonly Segment[]): Segment[][] {
  const batches: Segment[][] = [];
  let columns = Infinity;
  for (const segment of segments) {
    if (columns >= BATCH_COLUMNS) {
      batches.push([]);
      columns = 0;
    }
    batches[batches.length - 1].push(segment);
    columns += spanOf(segment, SHAPE).width + GAP;
  }
  return batches;
}
