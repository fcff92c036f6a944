import { PanewrightError, type ErrorCode } from '../core/errors.js';
import type { Outcome } from '../guard/audit.js';
import type { Tally } from '../guard/courier.js';
import type { TextChanges } from '../layout/difference.js';
import type { Collection } from './scrolling/collection.js';

/** What a step did to its window. All of the text is untrusted. */
export interface Changes extends TextChanges {
  /** Anything but a caret looks different. */
  readonly pixelsChanged: boolean;
  /** The new title, if it changed. */
  readonly title?: string;
  /** Windows that opened, among those that may be seen. */
  readonly opened: readonly string[];
  readonly closed: boolean;
}

export interface StepReport extends Readonly<Tally> {
  /** As it was written, less any text to be entered. */
  readonly step: string;
  readonly outcome: Outcome;
  readonly changes?: Changes;
  readonly ms: number;
  /** Of `ms`, the time spent waiting for the picture to hold still, after any condition was seen. */
  readonly settleMs?: number;
  /** What it read is not proved to be whole and exact. */
  readonly incomplete?: boolean;
  /** On the step that failed. */
  readonly code?: ErrorCode;
}

export interface RunResult {
  /** `verified` when a stated condition was seen to hold after the last input. */
  readonly outcome: Outcome;
  readonly steps: readonly StepReport[];
  /** What `read` and `copy` steps took from the screen. Untrusted. */
  readonly values: Readonly<Record<string, string>>;
  /** What `collect` steps gathered. */
  readonly collections: readonly Collection[];
  /** A read is not proved whole and exact, or a round was skipped. */
  readonly incomplete: boolean;
  readonly ms: number;
}

/** A run that stopped at a failure. `result` says what had been sent by then. */
export class RunError extends PanewrightError {
  constructor(
    override readonly cause: PanewrightError,
    readonly result: RunResult,
    /** The step that failed had already sent input. */
    readonly wasSent: boolean,
  ) {
    super(cause.code, cause.message, cause.nextStep);
  }
}

export const hasSent = (error: unknown): boolean =>
  error instanceof RunError && error.result.outcome !== 'nothing_sent';
