import type { Frame } from '../src/core/frame.js';

/** A character that shows on a screen, and where. */
export interface Letter {
  /** In the model's alphabet. */
  readonly spelling: string;
  readonly left: number;
  readonly right: number;
  readonly baseline: number;
  readonly capHeight: number;
  readonly startsWord: boolean;
}

export interface LabelledScreen {
  readonly frame: Frame;
  readonly letters: readonly Letter[];
}
