import type { Frame } from '../core/frame.js';
import type { Reading } from './reading.js';

export const ENGINES = ['screen', 'tesseract'] as const;
export type Engine = (typeof ENGINES)[number];

export interface OcrOptions {
  /** The first reader: the built-in screen model (the default) or tesseract.js. */
  readonly engine?: Engine;
  /** Tesseract language codes, such as `rus`, for scripts that the screen model does not know. */
  readonly languages?: readonly string[];
}

export interface ReadOptions {
  /** An earlier frame and its reading: lines whose pixels did not change are not recognised again. */
  readonly previous?: { readonly frame: Frame; readonly reading: Reading };
  /** Has the other engine read every line too, and marks the words on which the two disagree. */
  readonly check?: boolean;
}

/** Turns frames into text, off the main thread. Engines load on first use; an idle `Ocr` keeps no process alive. */
export interface Ocr {
  /** Loads the first reader ahead of a read. */
  warmUp(): Promise<void>;
  read(frame: Frame, signal: AbortSignal, options?: ReadOptions): Promise<Reading>;
  close(): Promise<void>;
}
