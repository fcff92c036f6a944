import type { Box } from '../../core/geometry.js';
import type { Tones } from './tones.js';

/** Ink that may be a line of text, or a part of one, measured for a recogniser. */
export interface Segment extends Tones {
  readonly box: Box;
  /** The first row under the letters that do not descend. */
  readonly baseline: number;
  /** Rows from the top of the tall letters to the baseline. */
  readonly capHeight: number;
}
