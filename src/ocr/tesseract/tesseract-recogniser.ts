import type { Worker as Thread } from 'node:worker_threads';
import type { Page, Worker } from 'tesseract.js';
import type { Segment } from '../finder/segment.js';
import type { Plane } from '../plane.js';
import type { Recogniser, Transcript } from '../recogniser.js';
import { drawStrip, spanOf, type StripShape } from '../strip.js';
import { languageFolder } from './language-data.js';

const SHAPE: StripShape = { height: 52, capHeight: 25, baseline: 36 };
const PADDING = 12;
const IDLE_MS = 60_000;
/** On Tesseract's scale of 0 to 100. It reads icons as letters, but seldom with confidence. */
const NOISE_BELOW = 55;
const DOUBTFUL_BELOW = 75;

type RunningWorker = Worker & { readonly worker: Thread };

/** tesseract.js for one language, a line at a time. It loads when needed and unloads when idle. */
export class TesseractRecogniser implements Recogniser {
  readonly #folder: string;
  #worker: Promise<RunningWorker> | undefined;
  #users = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly language: string) {
    this.#folder = languageFolder(language);
  }

  async warmUp(): Promise<void> {
    await this.#using(() => Promise.resolve());
  }

  async recognise(luma: Plane, segments: readonly Segment[], signal: AbortSignal): Promise<Transcript[]> {
    if (segments.length === 0) return [];
    return this.#using(async (worker) => {
      const transcripts: Transcript[] = [];
      for (const segment of segments) {
        signal.throwIfAborted();
        const { data } = await worker.recognize(pictureOf(luma, segment), {}, { blocks: true, text: false });
        transcripts.push(transcriptOf(data, segment));
      }
      return transcripts;
    });
  }

  async close(): Promise<void> {
    clearTimeout(this.#idleTimer);
    const starting = this.#worker;
    this.#worker = undefined;
    await (await starting)?.terminate();
  }

  async #using<T>(work: (worker: Worker) => Promise<T>): Promise<T> {
    clearTimeout(this.#idleTimer);
    const running = await (this.#worker ??= this.#start());
    this.#users++;
    running.worker.ref();
    try {
      return await work(running);
    } finally {
      if (--this.#users === 0) {
        running.worker.unref();
        this.#idleTimer = setTimeout(() => void this.close(), IDLE_MS).unref();
      }
    }
  }

  async #start(): Promise<RunningWorker> {
    const { createWorker, OEM, PSM } = (await import('tesseract.js')).default;
    // Without a handler a failed job also throws where nobody can catch it.
    const options = { langPath: this.#folder, cacheMethod: 'none', errorHandler: (): void => undefined };
    const worker = await createWorker(this.language, OEM.LSTM_ONLY, options);
    await worker.setParameters({
      tessedit_pageseg_mode: PSM.SINGLE_LINE,
      tessedit_do_invert: '0',
      user_defined_dpi: '200',
    });
    return worker as RunningWorker;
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
  return (page.blocks ?? [])
    .flatMap((block) => block.paragraphs.flatMap((paragraph) => paragraph.lines.flatMap((line) => line.words)))
    .filter(({ text, confidence }) => text.trim() !== '' && (text.length > 2 || confidence >= NOISE_BELOW))
    .map(({ text, bbox, confidence }) => ({
      text: text.trim(),
      left: offsetOf(bbox.x0),
      right: offsetOf(bbox.x1),
      confidence: confidence / 100,
      uncertain: confidence < DOUBTFUL_BELOW,
    }));
}
