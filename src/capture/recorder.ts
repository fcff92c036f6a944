import { AsyncLocalStorage } from 'node:async_hooks';
import type { Frame } from '../core/frame.js';
import { inWorld, world } from '../core/world.js';
import type { Desktop, Monitor, WindowInfo } from './desktop.js';
import { queryText } from './events.js';
import { RecordingWriter, type Entry } from './recording-writer.js';
import { Take, type Happening, type Heading } from './take.js';
import { stateOf } from './window-state.js';

type Noted = readonly [Happening, Omit<Entry, 'event'>?];

/**
 * Passes a desktop through and writes down every capture and every tree of controls. It never writes the list of
 * windows that passes through it, which holds those that the owner did not allow too.
 */
export class Recorder implements Desktop {
  readonly kind: Desktop['kind'];
  readonly controls: Desktop['controls'];
  private readonly takes = new AsyncLocalStorage<Take>();
  private readonly withheld = new AsyncLocalStorage<Noted[]>();
  private recordedMonitors = '';
  private openTakes = 0;

  private constructor(
    private readonly desktop: Desktop,
    private readonly writer: RecordingWriter,
  ) {
    const { kind, controls } = desktop;
    this.kind = kind;
    this.controls = controls && {
      read: async (window, query, signal) => {
        const tree = await controls.read(window, query, signal);
        this.note([{ type: 'controls', window: window.id, query: queryText(query) }, { tree }]);
        return tree;
      },
    };
  }

  /** Takes the desktop over, and so closes it if the recording cannot be opened. */
  static async open(desktop: Desktop, folder: string): Promise<Recorder> {
    const writer = await RecordingWriter.open(folder).catch(async (error: unknown) => {
      await desktop.close();
      throw error;
    });
    return new Recorder(desktop, writer);
  }

  /** The call that is being recorded. */
  get take(): Take | undefined {
    return this.takes.getStore();
  }

  /** Records `work` as one call, which is on the disk when it ends. */
  during<T>(heading: Heading, work: (take: Take) => Promise<T>): Promise<T> {
    const take = new Take(heading, world(), (entry) => this.writer.add(entry));
    if (this.openTakes++ === 0) this.writer.resume();
    return this.takes
      .run(take, () => inWorld(take, () => work(take)))
      .finally(() => this.writer.drain())
      .finally(() => this.openTakes--);
  }

  /** What `work` sees is written only once it has succeeded and `isKept`, or found the window unreadable. */
  async vetting<T>(work: () => Promise<T>, isKept: (result: T) => boolean = () => true): Promise<T> {
    const seen: Noted[] = [];
    try {
      const result = await this.withheld.run(seen, work);
      if (isKept(result)) for (const noted of seen) this.note(noted);
      return result;
    } catch (error) {
      if (stateOf(error)) for (const noted of seen) if (!noted[1]) this.note(noted);
      throw error;
    }
  }

  /** Fails if anything so far could not be written. */
  async flush(): Promise<void> {
    await this.writer.drain();
    await this.writer.keepUp();
  }

  windows(signal: AbortSignal): Promise<WindowInfo[]> {
    return this.desktop.windows(signal);
  }

  async monitors(signal: AbortSignal): Promise<Monitor[]> {
    const monitors = await this.desktop.monitors(signal);
    const summary = JSON.stringify(monitors);
    if (summary !== this.recordedMonitors) this.addAlone([{ type: 'monitors', monitors }]);
    this.recordedMonitors = summary;
    return monitors;
  }

  async capture(window: WindowInfo, signal: AbortSignal): Promise<Frame> {
    await this.writer.keepUp();
    const frame = await this.desktop.capture(window, signal).catch((error: unknown) => {
      const state = stateOf(error);
      if (state) this.note([{ type: 'capture', window: { ...window, state } }]);
      throw error;
    });
    this.note([{ type: 'capture', window: { ...window, state: 'normal' } }, { frame }]);
    return frame;
  }

  async close(): Promise<void> {
    await this.writer.drain();
    await this.desktop.close();
  }

  private note(noted: Noted): void {
    const withheld = this.withheld.getStore();
    if (withheld) withheld.push(noted);
    else if (this.take) this.take.add(...noted);
    else this.addAlone(noted);
  }

  private addAlone([happening, attached]: Noted): void {
    this.writer.add({ event: { ...happening, at: new Date().toISOString() }, ...attached });
  }
}
