import { once } from 'node:events';
import type { Worker as Thread } from 'node:worker_threads';
import type { Worker } from 'tesseract.js';
import { PanewrightError } from '../../core/errors.js';
import { findLanguageData, type LanguageData } from './language-data.js';

const IDLE_MS = 60_000;

interface Running {
  readonly worker: Worker;
  readonly thread: Thread;
  /** Rejects when the thread ends, since tesseract.js leaves its jobs pending. */
  readonly ended: Promise<never>;
}

/** A tesseract.js worker for one language. It starts when needed, and ends when idle. */
export class TesseractThread {
  readonly #data: LanguageData;
  #running: Promise<Running> | undefined;
  #users = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly language: string) {
    this.#data = findLanguageData(language);
  }

  async use<T>(work: (worker: Worker) => Promise<T>): Promise<T> {
    clearTimeout(this.#idleTimer);
    const { worker, thread, ended } = await (this.#running ??= this.#start());
    this.#users++;
    thread.ref();
    try {
      return await Promise.race([work(worker), ended]);
    } finally {
      if (--this.#users === 0) {
        thread.unref();
        this.#idleTimer = setTimeout(() => void this.close(), IDLE_MS).unref();
      }
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.#idleTimer);
    const running = this.#running;
    this.#running = undefined;
    await running?.then(
      ({ thread }) => thread.terminate(),
      () => undefined,
    );
  }

  async #start(): Promise<Running> {
    const { createWorker, OEM, PSM } = (await import('tesseract.js')).default;
    // Without a handler a failed job also throws where nobody can catch it. With no language, starting cannot fail.
    const worker = await createWorker([], OEM.LSTM_ONLY, { ...this.#data, errorHandler: () => undefined });
    const thread = (worker as Worker & { worker: Thread }).worker;
    const mine = this.#running;
    const ended = once(thread, 'exit').then(() => Promise.reject(new Error('The Tesseract thread ended.')));
    ended.catch(() => {
      if (this.#running === mine) this.#running = undefined;
    });
    try {
      await worker.reinitialize(this.language);
    } catch (cause) {
      // tesseract.js answers a failed start twice, and would throw on the second answer.
      await thread.removeAllListeners('message').terminate();
      throw new PanewrightError(
        'language_missing',
        `The OCR data for ${this.language} in ${this.#data.langPath} is damaged.`,
        'Install it again.',
        { cause },
      );
    }
    await worker.setParameters({
      tessedit_pageseg_mode: PSM.SINGLE_LINE,
      tessedit_do_invert: '0',
      user_defined_dpi: '200',
    });
    return { worker, thread, ended };
  }
}
