import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame } from '../core/frame.js';
import { changedBoxes } from './changes.js';
import { isBlank, stateError } from './window-state.js';

export interface Shot {
  readonly frame: Frame;
  /** The platform knows that part of the frame has yet to be drawn. */
  readonly repainting: boolean;
}

const POLL_MS = 50;
const BLANK_LIMIT_MS = 1000;
const STILL_MS = 300;
const LIMIT_MS = 3000;

/**
 * The first shot, at no delay, when that is a finished picture. A window that has just connected or been uncovered
 * goes from blank through coarse to sharp, so then it is the first picture that holds still.
 */
export async function paintedFrame(shoot: () => Promise<Shot>, signal: AbortSignal): Promise<Frame> {
  let shot = await shoot();
  if (!shot.repainting && !isBlank(shot.frame)) return shot.frame;
  const start = performance.now();
  let changedAt = start;
  for (;;) {
    await sleep(POLL_MS);
    signal.throwIfAborted();
    const [previous, now] = [shot.frame, performance.now()];
    shot = await shoot();
    if (shot.repainting || changedBoxes(previous, shot.frame).length > 0) changedAt = performance.now();
    if (isBlank(shot.frame)) {
      if (now - start >= BLANK_LIMIT_MS) throw stateError('blank');
    } else if (now - changedAt >= STILL_MS || now - start >= LIMIT_MS) {
      return shot.frame;
    }
  }
}
