import type { Surroundings } from '../actions/stage.js';
import { Trail } from '../actions/trail.js';
import { loadCalibration } from '../apps/calibration.js';
import { loadShelf, type Shelf } from '../apps/shelf.js';
import type { Desktop, Monitor, WindowInfo } from '../capture/desktop.js';
import { openDesktop, type DesktopOptions } from '../capture/open-desktop.js';
import { openControlReader } from '../controls/reader.js';
import { untilAborted } from '../core/deadline.js';
import type { Frame } from '../core/frame.js';
import type { Box } from '../core/geometry.js';
import { Queue } from '../core/queue.js';
import type { Audit } from '../guard/audit.js';
import type { Gate } from '../guard/gate.js';
import { levelAskedFor, Permissions, type InputOptions } from '../guard/permissions.js';
import { loadPolicy } from '../guard/policy.js';
import { Visibility, type Allowance, type Survey } from '../guard/visibility.js';
import type { Screen } from '../layout/screen.js';
import type { View } from '../layout/view.js';
import type { Ocr, OcrOptions } from '../ocr/ocr.js';
import { Refs } from './refs.js';
import { Viewer } from './viewer.js';

export interface SessionOptions extends Allowance, DesktopOptions, OcrOptions, InputOptions {
  /** A TOML file, or a folder of them, with more profiles and actions. */
  readonly apps?: string;
  /** Such as `en-GB`: settles whether 3/4 is in March or in April where nothing on the screen does. */
  readonly locale?: string;
}

/** What `read` last gave the caller. */
interface LastRead {
  readonly windowId: string;
  readonly frame: Frame;
  readonly screen: Screen;
  readonly box: Box;
}

/** All that is kept between calls, in memory only. The desktop and the engines open when a call first needs them. */
export class Session implements Surroundings {
  readonly visibility: Visibility;
  /** None when the session ends with its one call, since a ref would die with it. */
  readonly refs: Refs | undefined;
  readonly trail = new Trail();
  lastRead: LastRead | undefined;
  private opening: Promise<Desktop> | undefined;
  private ocr: Promise<Ocr> | undefined;
  private opened: Promise<Gate> | undefined;
  private readonly viewer: Viewer;
  private readonly turns = new Queue();
  private readonly calls = new Set<Promise<void>>();
  private readonly closing = new AbortController();

  constructor(
    private readonly options: SessionOptions,
    lifetime: 'many calls' | 'one call',
    /** To stand in for the real ones. */
    private readonly parts: { readonly desktop?: Desktop; readonly hands?: ConstructorParameters<typeof Gate>[0] } = {},
  ) {
    this.visibility = new Visibility(options);
    this.refs = lifetime === 'many calls' ? new Refs() : undefined;
    this.viewer = new Viewer(() => this.engines(), this.refs);
  }

  /** Aborts when the session closes. */
  get closed(): AbortSignal {
    return this.closing.signal;
  }

  /** A turn begins when all earlier ones have ended, or stepped aside. */
  takeTurn(stepsAside?: AbortSignal): { readonly begun: Promise<void>; readonly end: () => void } {
    let end = (): void => undefined;
    const ended = new Promise<void>((resolve) => (end = resolve));
    this.calls.add(ended);
    void ended.then(() => this.calls.delete(ended));
    const begun = this.turns.drain();
    void this.turns.add(() => (stepsAside ? untilAborted(ended, stepsAside).catch(() => undefined) : ended));
    return { begun, end };
  }

  /** Whether the flags allow any input. The policy may still not. */
  get wantsInput(): boolean {
    return levelAskedFor(this.options) !== 'none';
  }

  /** Whether `do` runs an action, and does not only give its plan. */
  get runsActions(): boolean {
    return this.wantsInput;
  }

  async permissions(): Promise<Permissions> {
    return new Permissions(this.options, await loadPolicy(), (await loadCalibration()).clients);
  }

  gate(): Promise<Gate> {
    return (this.opened ??= import('../guard/gate.js').then(({ Gate }) => {
      const gate = new Gate(this.parts.hands);
      if (this.wantsInput) gate.wake();
      return gate;
    }));
  }

  /** None in a read-only session, which writes nothing. */
  async audit(): Promise<Audit | undefined> {
    return this.wantsInput ? (await this.gate()).audit : undefined;
  }

  shelf(): Promise<Shelf> {
    return loadShelf(this.options.apps);
  }

  desktop(): Promise<Desktop> {
    if (this.parts.desktop) return Promise.resolve(this.parts.desktop);
    // A failure is not kept: the display may be there by the next call.
    return (this.opening ??= openDesktop(this.options, openControlReader).catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    }));
  }

  async survey(signal: AbortSignal): Promise<Survey> {
    return this.visibility.survey(await this.desktop(), signal);
  }

  async windows(signal: AbortSignal): Promise<readonly WindowInfo[]> {
    return (await this.survey(signal)).visible;
  }

  async monitors(signal: AbortSignal): Promise<Monitor[]> {
    return (await this.desktop()).monitors(signal);
  }

  mayLaunch(program: string): Promise<boolean> {
    return this.visibility.allowsProgram(program);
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
    const { apps } =
      window.client !== undefined && desktop.kind !== 'replay' ? await loadPolicy() : { apps: undefined };
    const shelf = await this.shelf();
    const calendar = { locale: this.options.locale, now: desktop.kind === 'replay' ? undefined : new Date() };
    return this.viewer.open({ desktop, window, shelf, calendar, listedApps: apps }, signal);
  }

  /** Cancels every call, running or waiting. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all(this.calls);
    await Promise.allSettled([this.opening, this.ocr, this.opened].map(async (part) => (await part)?.close()));
  }

  private engines(): Promise<Ocr> {
    return (this.ocr ??= import('../ocr/create-ocr.js').then(({ createOcr }) => createOcr(this.options)));
  }
}
