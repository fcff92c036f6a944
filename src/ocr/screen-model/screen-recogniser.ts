import { availableParallelism } from 'node:os';
import type { Segment } from '../finder/segment.js';
import type { Plane } from '../plane.js';
import type { Recogniser, Transcript } from '../recogniser.js';
import { spanOf } from '../strip.js';
import type { Threads } from '../threads.js';
import { GAP, SHAPE } from './format.js';

/** Strip columns in one task. Long ones hide the cost of a run, and short ones let the threads finish together. */
const BATCH_COLUMNS = { fewest: 2000, most: 6000 };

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

/** No batch takes more than one core's share of what is left. */
function intoBatches(segments: readonly Segment[]): Segment[][] {
  const widths = segments.map((segment) => spanOf(segment, SHAPE).width + GAP);
  const batches: Segment[][] = [];
  let left = widths.reduce((sum, width) => sum + width, 0);
  let room = 0;
  segments.forEach((segment, index) => {
    if (room <= 0) {
      batches.push([]);
      room = Math.max(BATCH_COLUMNS.fewest, Math.min(BATCH_COLUMNS.most, left / availableParallelism()));
    }
    batches[batches.length - 1].push(segment);
    room -= widths[index];
    left -= widths[index];
  });
  return batches;
}
