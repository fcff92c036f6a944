import { messageOf, PanewrightError } from '../core/errors.js';
import { isSameFrame, type Frame } from '../core/frame.js';
import { assemble } from './assemble.js';
import type { Segment } from './finder/segment.js';
import { Memory, remember, type Remembered } from './memory.js';
import type { Engine, Ocr, OcrOptions, ReadOptions } from './ocr.js';
import { lumaOf, type Plane } from './plane.js';
import type { Reading } from './reading.js';
import { paired, type ReadSegment, type Recogniser } from './recogniser.js';
import { ScreenRecogniser } from './screen-model/screen-recogniser.js';
import { crossCheck, rereadLatin, rereadOtherScripts } from './second-opinion.js';
import { TesseractRecogniser } from './tesseract/tesseract-recogniser.js';
import { Threads } from './threads.js';

/** A dense 8K spreadsheet has about 10,000. Many more are a texture, which would take minutes to read as nothing. */
const MOST_SEGMENTS = 40_000;

export function createOcr({ engine = 'screen', languages = [] }: OcrOptions = {}): Ocr {
  return new Pipeline(engine, languages);
}

/** Find segments, recall those that did not change, recognise the rest, assemble. */
class Pipeline implements Ocr {
  readonly #threads = Threads.take();
  readonly #model = new ScreenRecogniser(this.#threads);
  readonly #english = new TesseractRecogniser('eng');
  readonly #otherScripts: readonly Recogniser[];
  readonly #remembered = new WeakMap<Reading, readonly Remembered[]>();
  /** Shared memory is freed only once every thread has collected its garbage, so each read hands its own on. */
  #spare: Plane | undefined;

  constructor(
    private readonly engine: Engine,
    languages: readonly string[],
  ) {
    this.#otherScripts = [...new Set(languages)].map((language) => new TesseractRecogniser(language));
  }

  async warmUp(): Promise<void> {
    await named(Promise.all([this.#model.warmUp(), this.engine === 'tesseract' && this.#english.warmUp()]));
  }

  read(frame: Frame, signal: AbortSignal, options: ReadOptions = {}): Promise<Reading> {
    return named(this.#read(frame, signal, options));
  }

  async close(): Promise<void> {
    await Promise.all([this.#model, this.#english, ...this.#otherScripts].map((recogniser) => recogniser.close()));
  }

  async #read(frame: Frame, signal: AbortSignal, { previous, check = false }: ReadOptions): Promise<Reading> {
    signal.throwIfAborted();
    const earlier = previous && this.#remembered.get(previous.reading);
    if (earlier && !check && isSameFrame(previous.frame, frame)) return previous.reading;

    const luma = lumaOf(frame, this.#spare);
    this.#spare = undefined;
    return this.#readAnew(luma, earlier ?? [], check, signal).finally(() => (this.#spare = luma));
  }

  async #readAnew(luma: Plane, earlier: readonly Remembered[], check: boolean, signal: AbortSignal): Promise<Reading> {
    const segments = await this.#threads.find(luma);
    if (segments.length > MOST_SEGMENTS) {
      throw new PanewrightError(
        'too_large',
        `The picture holds ${segments.length} separate shapes; at most ${MOST_SEGMENTS} are read.`,
        'Read a smaller part of it.',
      );
    }
    const memory = new Memory(earlier);
    const recalled = segments.map((segment) => memory.recall(luma, segment));
    const fresh = await this.#recognise(
      luma,
      segments.filter((_, index) => !recalled[index]),
      signal,
    );

    const known = recalled.filter((recollection) => recollection !== undefined);
    const read = [...known, ...fresh];
    const other = this.engine === 'screen' ? this.#english : this.#model;
    const reading = assemble(check ? await crossCheck(other, luma, read, signal) : read);
    this.#remembered.set(reading, [...known.map(({ source }) => source), ...fresh.map((line) => remember(luma, line))]);
    return reading;
  }

  /** The screen model always goes first, since only it can tell that a word is in another script. */
  async #recognise(luma: Plane, segments: readonly Segment[], signal: AbortSignal): Promise<ReadSegment[]> {
    const drafts = paired(segments, await this.#model.recognise(luma, segments, signal));
    const latin = this.engine === 'tesseract' ? await rereadLatin(this.#english, luma, drafts, signal) : drafts;
    return rereadOtherScripts(this.#otherScripts, luma, latin, signal);
  }
}

function named<T>(work: Promise<T>): Promise<T> {
  return work.catch((cause: unknown) => {
    if (cause instanceof PanewrightError) throw cause;
    throw new PanewrightError(
      'ocr_failed',
      `OCR failed: ${messageOf(cause)}`,
      'Try again; if it goes on, reinstall Panewright.',
      { cause },
    );
  });
}
