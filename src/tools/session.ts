import type { DesktopOptions } from '../capture/open-desktop.js';
import type { OcrOptions } from '../ocr/ocr.js';

export interface SessionOptions extends DesktopOptions, OcrOptions {
  readonly window?: string;
  readonly allowApps?: readonly string[];
}
