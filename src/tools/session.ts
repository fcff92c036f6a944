import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Surroundings } from '../actions/stage.js';
import { Trail } from '../actions/trail.js';
import { loadCalibration } from '../apps/calibration.js';
import type { Calendar } from '../apps/dates/calendar.js';
import { loadShelf, type Shelf } from '../apps/shelf.js';
import type { Desktop, Monitor, WindowInfo } from '../capture/desktop.js';
import type { EventOf } from '../capture/events.js';
import { openDesktop, type DesktopOptions } from '../capture/open-desktop.js';
import type { Playback } from '../capture/playback.js';
import type { Recorder } from '../capture/recorder.js';
import { openControlReader } from '../controls/reader.js';
import { untilAborted } from '../core/deadline.js';
import type { Frame } from '../core/frame.js';
import type { Box } from '../core/geometry.js';
import { Queue } from '../core/queue.js';
import { REAL_WORLD, type World } from '../core/world.js';
import type { Audit } from '../guard/audit.js';
import type { Gate } from '../guard/gate.js';
import { levelAskedFor, Permissions, type InputOptions } from '../guard/permissions.js';
import { loadPolicy } from '../guard/policy.js';
import { Visibility, type Allowance, type Survey } from '../guard/visibility.js';
import type { Screen } from '../layout/screen.js';
import type { View } from '../layout/view.js';
import type { Ocr, OcrOptions } from '../ocr/ocr.js';
import { permissionsOf } from './recorded/setting.js';
import { Refs } from './refs.js';
import { Viewer } from './viewer.js';

export interface SessionOptions extends Allowance, DesktopOptions, OcrOptions, InputOptions {
  /** A folder in which to record every call that looks or acts. */
  readonly capture?: string;
  /** A TOML file, or a folder of them, with more profiles and actions. */
  readonly apps?: string;
  /** Such as `en-GB`: settles whether 3/4 is in March or in April where nothing on the screen does. */
  readonly locale?: string;
}

/** The desktop, with the recording that it is played from or written to. */
interface Source {
  readonly desktop: Desktop;
  readonly playback?: Playback;
  readonly recorder?: Recorder;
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
  /** A replay's has a state folder of its own, made only if a run needs it, so that the owner's is never touched. */
  readonly world: World;
  private opening: Promise<Source> | undefined;
  private playback: Playback | undefined;
  private ocr: Promise<Ocr> | undefined;
  private opened: Promise<Gate> | undefined;
  private readonly viewer: Viewer;
  private readonly turns = new Queue();
  private readonly calls = new Set<Promise<void>>();
  private readonly closing = new AbortController();

  constructor(
    readonly options: SessionOptions,
    lifetime: 'many calls' | 'one call',
    /** To stand in for the real ones. */
    private readonly parts: { readonly desktop?: Desktop; readonly hands?: ConstructorParameters<typeof Gate>[0] } = {},
  ) {
    const stateFolder = this.isReplay ? join(tmpdir(), `panewright-replay-${randomUUID()}`) : undefined;
    this.world = { ...REAL_WORLD, stateFolder };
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
    const { promise: ended, resolve: end }: PromiseWithResolvers<void> = Promise.withResolvers();
    this.calls.add(ended);
    void ended.then(() => this.calls.delete(ended));
    const begun = this.turns.drain();
    void this.turns.add(() => (stepsAside ? untilAborted(ended, stepsAside).catch(() => undefined) : ended));
    return { begun, end };
  }

  get isReplay(): boolean {
    return this.options.replay !== undefined;
  }

  /** Whether the flags allow any real input, as they never do in a replay. The policy may still not. */
  get wantsInput(): boolean {
    return levelAskedFor(this.options) !== 'none';
  }

  /** Whether `do` runs an action, and does not only give its plan. */
  get runsActions(): boolean {
    return this.isReplay ? (this.playback?.holdsRuns ?? false) : this.wantsInput;
  }

  async permissions(): Promise<Permissions> {
    const recorded = this.playback?.rerun?.call?.setting;
    if (recorded) return permissionsOf(recorded);
    return new Permissions(this.options, await loadPolicy(), (await loadCalibration()).clients);
  }

  gate(): Promise<Gate> {
    return (this.opened ??= import('../guard/gate.js').then(({ Gate }) => {
      const gate = this.isReplay ? Gate.withoutHands() : new Gate(this.parts.hands);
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

  source(): Promise<Source> {
    // A failure is not kept: the display may be there by the next call.
    return (this.opening ??= this.openSource().catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    }));
  }

  async desktop(): Promise<Desktop> {
    return (await this.source()).desktop;
  }

  async survey(signal: AbortSignal): Promise<Survey> {
    return this.visibility.survey(await this.desktop(), signal);
  }

  async windows(signal: AbortSignal): Promise<readonly WindowInfo[]> {
    const { visible } = await this.survey(signal);
    (await this.source()).recorder?.take?.noteWindows(visible);
    return visible;
  }

  async monitors(signal: AbortSignal): Promise<Monitor[]> {
    return (await this.desktop()).monitors(signal);
  }

  async mayLaunch(program: string): Promise<boolean> {
    return this.isReplay || this.visibility.allowsProgram(program);
  }

  hide(text: string): void {
    this.trail.hide(text);
  }

  /** Starts loading the first reader, to overlap with the capture. If that fails, the read says why. */
  warmUp(): void {
    this.engines()
      .then((ocr) => ocr.warmUp())
      .catch(() => undefined);
  }

  async view(name: string | undefined, signal: AbortSignal): Promise<View> {
    const { desktop, recorder } = await this.source();
    const survey = await this.survey(signal);
    const window = this.visibility.choose(survey, name);
    recorder?.take?.noteWindows(survey.visible, window);
    const { apps } =
      window.client !== undefined && desktop.kind !== 'replay' ? await loadPolicy() : { apps: undefined };
    const shelf = await this.shelf();
    const view = this.viewer.open(
      { desktop, window, shelf, calendar: this.calendarOf(this.playback?.callAt(window.id)), listedApps: apps },
      signal,
    );
    return recorder && apps ? vetted(view, recorder) : view;
  }

  /** One recorded frame, which `desktop` shows, whatever the replay has come to. */
  async viewOfStill(
    desktop: Desktop,
    { window, call }: { window: WindowInfo; call?: EventOf<'call'> },
    signal: AbortSignal,
  ): Promise<View> {
    const calendar = this.calendarOf(call);
    return this.viewer.open({ desktop, window, shelf: await this.shelf(), calendar, listedApps: undefined }, signal);
  }

  /** Cancels every call, running or waiting. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all(this.calls);
    const desktop = this.opening?.then((source) => source.desktop);
    await Promise.allSettled([desktop, this.ocr, this.opened].map(async (part) => (await part)?.close()));
    if (this.world.stateFolder) await rm(this.world.stateFolder, { recursive: true, force: true });
  }

  private async openSource(): Promise<Source> {
    const { capture } = this.options;
    const desktop = this.parts.desktop ?? (await openDesktop(this.options, openControlReader));
    if (this.isReplay && desktop instanceof (await import('../capture/playback.js')).Playback) this.playback = desktop;
    if (capture === undefined) return { desktop, playback: this.playback };
    const recorder = await (await import('../capture/recorder.js')).Recorder.open(desktop, capture);
    return { desktop: recorder, playback: this.playback, recorder };
  }

  /** A recording knows its own day. A picture does not. */
  private calendarOf(call: EventOf<'call'> | undefined): Calendar {
    const { locale } = this.options;
    if (!this.isReplay) return { locale, now: new Date() };
    return { locale: locale ?? call?.locale, now: call && new Date(call.today) };
  }

  private engines(): Promise<Ocr> {
    // A language that is missing may be installed by the next call.
    return (this.ocr ??= import('../ocr/create-ocr.js')
      .then(({ createOcr }) => createOcr(this.options))
      .catch((error: unknown) => {
        this.ocr = undefined;
        throw error;
      }));
  }
}

/** A frame is recorded only once the policy's list of apps has let it be seen. */
function vetted(view: View, recorder: Recorder): View {
  return {
    ...view,
    capture: () => recorder.vetting(() => view.capture()),
    pixelsOnly: () => vetted(view.pixelsOnly(), recorder),
  };
}
