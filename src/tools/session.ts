import type { View } from '../actions/view.js';
import type { Desktop } from '../capture/desktop.js';
import { openDesktop, type DesktopOptions } from '../capture/open-desktop.js';
import { PanewrightError } from '../core/errors.js';
import type { Frame } from '../core/frame.js';
import type { Box } from '../core/geometry.js';
import { Visibility, type Allowance, type Survey } from '../guard/visibility.js';
import { layOut } from '../layout/lay-out.js';
import type { Screen } from '../layout/screen.js';
import type { Ocr, OcrOptions, ReadOptions } from '../ocr/ocr.js';
import { Refs } from './refs.js';

export interface SessionOptions extends Allowance, DesktopOptions, OcrOptions {}

/** What `read` last gave the caller. */
interface LastRead {
  readonly windowId: string;
  readonly frame: Frame;
  readonly screen: Screen;
  readonly box: Box;
}

/** All that is kept between calls, in memory only. The desktop and the engines open when a call first needs them. */
export class Session {
  readonly visibility: Visibility;
  /** None when the session ends with its one call, since a ref would die with it. */
  readonly refs: Refs | undefined;
  lastRead: LastRead | undefined;
  private opening: Promise<Desktop> | undefined;
  private ocr: Promise<Ocr> | undefined;
  private previous: ReadOptions['previous'];
  private turn: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();

  constructor(
    private readonly options: SessionOptions,
    lifetime: 'many calls' | 'one call',
  ) {
    this.visibility = new Visibility(options);
    this.refs = lifetime === 'many calls' ? new Refs() : undefined;
  }

  /** Aborts when the session closes. */
  get closed(): AbortSignal {
    return this.closing.signal;
  }

  /** Runs `work` after all that was given before it has ended. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }

  desktop(): Promise<Desktop> {
    // A failure is not kept: the display may be there by the next call.
    return (this.opening ??= openDesktop(this.options).catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    }));
  }

  async survey(signal: AbortSignal): Promise<Survey> {
    return this.visibility.survey(await this.desktop(), signal);
  }

  /** Starts loading the first reader, to overlap with the capture. If that fails, the read says why. */
  warmUp(): void {
    this.engines()
      .then((ocr) => ocr.warmUp())
      .catch(() => undefined);
  }

  async view(name: string | undefined, signal: AbortSignal): Promise<View> {
    const desktop = await this.desktop();
    const window = this.visibility.choose(await this.survey(signal), name);
    return {
      window,
      capture: () => desktop.capture(window, signal),
      read: async (frame, check) => {
        const reading = await (await this.engines()).read(frame, signal, { previous: this.previous, check });
        this.previous = { frame, reading };
        return layOut(frame, reading);
      },
      lookUp: (ref) => {
        if (this.refs) return this.refs.get(window.id, ref);
        throw new PanewrightError(
          'bad_argument',
          'Refs do not outlive a command.',
          'Give the target that find printed.',
        );
      },
    };
  }

  /** Cancels every call, running or waiting. */
  async close(): Promise<void> {
    this.closing.abort();
    await this.turn;
    await Promise.allSettled([this.opening, this.ocr].map(async (part) => (await part)?.close()));
  }

  private engines(): Promise<Ocr> {
    return (this.ocr ??= import('../ocr/create-ocr.js').then(({ createOcr }) => createOcr(this.options)));
  }
}
