import { withDeadline } from '../../core/deadline.js';
import type { Frame } from '../../core/frame.js';
import type { Box } from '../../core/geometry.js';
import { createOcr } from '../../ocr/create-ocr.js';
import type { OcrOptions } from '../../ocr/ocr.js';
import type { Reading } from '../../ocr/reading.js';
import { reportFailure } from './report.js';

const FILE_LIMIT_MS = 300_000;

/** Prints each image's lines from top to bottom. A file that fails is reported, and the rest are still read. */
export async function ocrFiles(files: readonly string[], options: OcrOptions, json: boolean): Promise<void> {
  const ocr = createOcr(options);
  // The engine loads on its own thread while this one loads the decoder and the first image.
  const warm = ocr.warmUp();
  const readFile = async (file: string): Promise<string> => {
    const frame = await (await import('../../capture/image-file.js')).loadImage(file);
    await warm;
    const start = performance.now();
    const reading = await withDeadline(FILE_LIMIT_MS, undefined, (signal) => ocr.read(frame, signal));
    if (json) return asJson(file, frame, reading, performance.now() - start);
    return [...(files.length > 1 ? [`==> ${file} <==`] : []), ...reading.lines.map(({ text }) => text)].join('\n');
  };
  // A failure to load is reported by the first file that needs the engine.
  warm.catch(() => undefined);
  try {
    for (const file of files) await readFile(file).then(console.log, reportFailure);
  } finally {
    await ocr.close();
  }
}

function asJson(file: string, { width, height }: Frame, reading: Reading, ms: number): string {
  const corners = (box: Box): number[] => [box.x, box.y, box.width, box.height];
  const lines = reading.lines.map(({ text, box, confidence, words }) => ({
    text,
    box: corners(box),
    confidence: Number(confidence.toFixed(3)),
    words: words.map((word) => ({ text: word.text, box: corners(word.box), uncertain: word.uncertain })),
  }));
  return JSON.stringify({ file, width, height, ms: Number(ms.toFixed(1)), lines });
}
