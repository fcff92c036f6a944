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

  warmUp(): Promise<void> {
    return this.threads.warmUp();
  }

  async recognise(luma: Plane, segments: readonly Segment[], signal: AbortSignal): Promise<Transcript[]> {
    return (await this.threads.recognise(luma, intoBatches(segments), signal)).flat();
  }

  close(): Promise<void> {
    return this.threads.close();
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
