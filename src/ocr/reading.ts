import type { Box } from '../core/geometry.js';

export interface Word {
  readonly text: string;
  readonly box: Box;
  /** The word may be misread. */
  readonly uncertain: boolean;
}

/** Words on one baseline with no wide gap between them. The box hugs their ink. */
export interface Line {
  /** The words, joined by single spaces. */
  readonly text: string;
  readonly box: Box;
  /** From 0 to 1. */
  readonly confidence: number;
  readonly words: readonly Word[];
}

/** All that OCR saw in one frame. */
export interface Reading {
  /** From top to bottom; reading order is the layout's job. */
  readonly lines: readonly Line[];
  /** Compact ink that is not text: icons, tick boxes, avatars. */
  readonly marks: readonly Box[];
}

/** Stands in the text for a word in a script that no loaded engine knows. */
export const UNKNOWN_SCRIPT = '\uFFFD';
