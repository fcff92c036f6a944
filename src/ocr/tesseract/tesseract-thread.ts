import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { Worker as Thread } from 'node:worker_threads';
import type { Worker } from 'tesseract.js';
import { untilAborted } from '../../core/deadline.js';
import { PanewrightError } from '../../core/errors.js';
import { findLanguageData, type LanguageData } from './language-data.js';

const IDLE_MS = 60_000;

interface Running {
  readonly worker: Worker;
  readonly thread: Thread;
  /** Aborts when the thread ends, since tesseract.js leaves its jobs pending. */
  readonly ended: AbortSignal;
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
    const { worker, thread, ended } = await (this.#running ??= this.#untilItEnds(this.#start()));
    this.#users++;
    thread.ref();
    try {
      return await untilAborted(work(worker), ended);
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

  #untilItEnds(running: Promise<Running>): Promise<Running> {
    const forget = (): void => {
      if (this.#running === running) this.#running = undefined;
    };
    running.then(({ ended }) => ended.addEventListener('abort', forget), forget);
    return running;
  }

  async #start(): Promise<Running> {
    const { createWorker, OEM, PSM } = (await import('tesseract.js')).default;
    // Without a handler a failed job also throws where nobody can catch it. With no language, starting cannot fail.
    const [starting, thread] = withItsThread(() =>
      createWorker([], OEM.LSTM_ONLY, { ...this.#data, errorHandler: () => undefined }),
    );
    const life = new AbortController();
    const ended = life.signal;
    const end = (): void => life.abort(new Error('The Tesseract thread ended.'));
    const parameters = { tessedit_pageseg_mode: PSM.SINGLE_LINE, tessedit_do_invert: '0', user_defined_dpi: '200' };
    const ready = starting.then(async (worker) => {
      await worker.reinitialize(this.language).catch((cause: unknown) => Promise.reject(this.#damaged(cause)));
      await worker.setParameters(parameters);
      return { worker, thread: (worker as Worker & { worker: Thread }).worker, ended };
    });
    thread?.on('error', end).on('exit', end);
    return untilAborted(ready, ended).catch(async (error: unknown) => {
      // tesseract.js answers a failed start twice, and would throw on the second answer.
      await thread?.removeAllListeners('message').terminate();
      throw error;
    });
  }

  #damaged(cause: unknown): PanewrightError {
    const told = `The OCR data for ${this.language} in ${this.#data.langPath} is damaged.`;
    return new PanewrightError('language_missing', told, 'Install it again.', { cause });
  }
}

/** tesseract.js shows its thread only once that has started, and it may die before. */
function withItsThread<T>(start: () => T): [T, Thread | undefined] {
  const threads: Thread[] = [];
  const note = (message: unknown): void => void threads.push((message as { worker: Thread }).worker);
  subscribe('worker_threads', note);
  try {
    return [start(), threads.at(0)];
  } finally {
    unsubscribe('worker_threads', note);
  }
}
