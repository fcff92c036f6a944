import { assemble } from './assemble.js';
import { findSegments } from './finder/find-segments.js';
import type { Ocr, OcrOptions } from './ocr.js';
import { lumaOf } from './plane.js';
import { TesseractRecogniser } from './tesseract/tesseract-recogniser.js';

export function createOcr(options: OcrOptions = {}): Ocr {
  const recogniser = new TesseractRecogniser(options.languages?.at(0) ?? 'eng');
  return {
    warmUp: () => recogniser.warmUp(),
    close: () => recogniser.close(),
    async read(frame, signal) {
      const luma = lumaOf(frame);
      const segments = findSegments(luma);
      const transcripts = await recogniser.recognise(luma, segments, signal);
      return assemble(segments.map((segment, index) => ({ segment, transcript: transcripts[index] })));
    },
  };
}
