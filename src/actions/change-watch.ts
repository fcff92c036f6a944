import { changedBoxes } from '../capture/changes.js';
import type { Frame } from '../core/frame.js';
import { intersection, union, type Box } from '../core/geometry.js';

/** The largest carets: a terminal's block at 200%, and a bar in a heading. */
const CARETS = [
  { width: 24, height: 56 },
  { width: 6, height: 120 },
];
/** Longer than a caret stays on or off. */
const BLINK_MS = 1200;

type Verdict = { readonly kind: 'same' | 'unsure' } | { readonly kind: 'changed'; readonly box: Box };

/**
 * Tells a change from a blinking caret. One new digit is no bigger than a caret, so size alone cannot decide:
 * a difference that small counts once it has outlasted a blink, and is learnt as a blink if it goes back.
 */
export class ChangeWatch {
  private blink: Frame | undefined;
  private suspect: { readonly frame: Frame; readonly since: number } | undefined;

  constructor(
    private readonly baseline: Frame,
    private readonly region: Box,
  ) {}

  see(frame: Frame, now: number): Verdict {
    const box = this.difference(this.baseline, frame);
    if (!box || (this.blink && !this.difference(this.blink, frame))) {
      this.blink ??= this.suspect?.frame;
      this.suspect = undefined;
      return { kind: 'same' };
    }
    this.suspect ??= { frame, since: now };
    const couldBeCaret = CARETS.some(({ width, height }) => box.width <= width && box.height <= height);
    return couldBeCaret && now - this.suspect.since < BLINK_MS ? { kind: 'unsure' } : { kind: 'changed', box };
  }

  private difference(before: Frame, after: Frame): Box | undefined {
    const boxes = changedBoxes(before, after).flatMap((box) => intersection(box, this.region) ?? []);
    return boxes.length > 0 ? boxes.reduce(union) : undefined;
  }
}
