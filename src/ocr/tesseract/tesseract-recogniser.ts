import type { Line, Page } from 'tesseract.js';
import type { Segment } from '../finder/segment.js';
import type { Plane } from '../plane.js';
import type { RecognisedWord, Recogniser, Transcript } from '../recogniser.js';
import { drawStrip, spanOf, type StripShape } from '../strip.js';
import { TesseractThread } from './tesseract-thread.js';

const SHAPE: StripShape = { height: 52, capHeight: 25, baseline: 36 };
const PADDING = 12;
/** On Tesseract's scale of 0 to 100. It reads icons as letters, but seldom with confidence. */
const NOISE_BELOW = 55;
const DOUBTFUL_BELOW = 75;
const LOOKS_LIKE_AN_ICON = /^[\p{Script=Latin}\p{P}\p{S}\d]{1,2}$/u;
/** Tesseract parts these into words, though they are written without spaces. */
const UNSPACED_SCRIPT = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}]/u;

/** tesseract.js for one language, a line at a time. */
export class TesseractRecogniser implements Recogniser {
  readonly #thread: TesseractThread;

  constructor(language: string) {
    this.#thread = new TesseractThread(language);
  }

  warmUp(): Promise<void> {
    return this.#thread.use(() => Promise.resolve());
  }

  async recognise(luma: Plane, segments: readonly Segment[], signal: AbortSignal): Promise<Transcript[]> {
    const transcripts: Transcript[] = [];
    for (const segment of segments) {
      signal.throwIfAborted();
      const { data } = await this.#thread.use((worker) =>
        worker.recognize(pictureOf(luma, segment), {}, { blocks: true, text: false }),
      );
      transcripts.push(transcriptOf(data, segment));
    }
    return transcripts;
  }

  close(): Promise<void> {
    return this.#thread.close();
  }
}

/** The segment alone, black on white, as a PGM file. */
function pictureOf(luma: Plane, segment: Segment): Buffer {
  const { width: inkWidth, scale } = spanOf(segment, SHAPE);
  const width = inkWidth + 2 * PADDING;
  const strip = new Float32Array(width * SHAPE.height);
  drawStrip(luma, segment, SHAPE, strip, PADDING, width);
  const rowAt = (y: number): number => Math.max(0, Math.round(SHAPE.baseline + (y - segment.baseline) * scale));
  strip.fill(0, 0, rowAt(segment.box.y - 1) * width).fill(0, rowAt(segment.box.y + segment.box.height + 1) * width);
  const greys = Uint8ClampedArray.from(strip, (ink) => 255 * (1 - ink));
  return Buffer.concat([Buffer.from(`P5 ${width} ${SHAPE.height} 255\n`), new Uint8Array(greys.buffer)]);
}

function transcriptOf(page: Page, segment: Segment): Transcript {
  const { left, scale } = spanOf(segment, SHAPE);
  const offsetOf = (x: number): number => left + (x - PADDING) / scale - segment.box.x;
  const words: RecognisedWord[] = [];
  for (const { text, bbox, confidence } of linesOf(page).flatMap((line) => line.words)) {
    if (text.trim() === '' || (LOOKS_LIKE_AN_ICON.test(text) && confidence < NOISE_BELOW)) continue;
    const continued =
      UNSPACED_SCRIPT.test(text) && UNSPACED_SCRIPT.test(words.at(-1)?.text ?? '') ? words.pop() : undefined;
    const least = Math.min(confidence / 100, continued?.confidence ?? 1);
    words.push({
      text: (continued?.text ?? '') + text.trim(),
      left: continued?.left ?? offsetOf(bbox.x0),
      right: offsetOf(bbox.x1),
      confidence: least,
      uncertain: 100 * least < DOUBTFUL_BELOW,
    });
  }
  return words;
}

export function linesOf(page: Page): Line[] {
  return (page.blocks ?? []).flatMap((block) => block.paragraphs.flatMap((paragraph) => paragraph.lines));
}
