import { AsyncLocalStorage } from 'node:async_hooks';
import { isDeepStrictEqual } from 'node:util';
import type { Frame } from '../core/frame.js';
import { inWorld, world } from '../core/world.js';
import type { Desktop, Monitor, WindowInfo } from './desktop.js';
import { queryText, type EventOf, type RecordedEvent } from './events.js';
import { badRecording, framePath, readRecording, readTree } from './recording.js';
import { Rerun } from './rerun.js';
import { Stills } from './stills.js';
import { Track } from './track.js';
import { stateError } from './window-state.js';

/** One recorded call, and where its events lie among all. */
export interface RecordedCall {
  readonly heading: EventOf<'call'>;
  readonly events: RecordedEvent[];
  readonly first: number;
  last: number;
}

/** A recording in place of a desktop. A call that was recorded gets its own events; any other, each window's next frame. */
export class Playback implements Desktop {
  readonly kind = 'replay';
  readonly controls: Desktop['controls'];
  private readonly calls = new Map<string | undefined, RecordedCall>();
  /** As each window was first seen. */
  private readonly seen = new Map<string, WindowInfo>();
  private readonly whole: Track;
  private readonly reruns = new AsyncLocalStorage<Rerun>();
  private readonly stills = new Stills();
  /** Up to here the recorded calls have been played. A look of the caller's own uses up frames, but no run. */
  private played = 0;

  private constructor(
    readonly folder: string,
    readonly events: readonly RecordedEvent[],
  ) {
    this.whole = new Track(events, true);
    for (const [place, event] of events.entries()) {
      const call = this.calls.get(event.call);
      call?.events.push(event);
      if (call) call.last = place;
      else if (event.type === 'call' && event.call !== undefined)
        this.calls.set(event.call, { heading: event, events: [], first: place, last: place });
      for (const window of event.type === 'capture' ? [event.window] : event.type === 'windows' ? event.windows : [])
        if (typeof window !== 'string') this.seen.getOrInsert(window.id, window);
    }
    if (!events.some(({ type }) => type === 'controls')) return;
    this.controls = {
      read: async ({ id }, query) => {
        const hash = this.track.answer('controls', id, queryText(query))?.tree;
        return hash === undefined ? undefined : readTree(folder, hash);
      },
    };
  }

  static async open(folder: string): Promise<Playback> {
    const events = await readRecording(folder);
    if (events.some(({ type }) => type === 'capture' || type === 'step')) return new Playback(folder, events);
    throw badRecording(`The recording in ${folder} holds no captures.`);
  }

  get holdsRuns(): boolean {
    return [...this.calls.values()].some(({ heading }) => heading.setting);
  }

  /** The call that is being replayed. */
  get rerun(): Rerun | undefined {
    return this.reruns.getStore();
  }

  /** The call in which the window's next frame was taken, for its day and its locale. */
  callAt(window: string): EventOf<'call'> | undefined {
    return this.rerun?.call ?? this.calls.get(this.whole.preview(window)?.call)?.heading;
  }

  /** Of the runs that are left, the first that was asked for in the same words, or of the same action, or any. */
  nextRun(tool: string, args: Readonly<Record<string, unknown>>): RecordedCall | undefined {
    const runs = [...this.calls.values()].filter(({ heading, first }) => heading.setting && first >= this.played);
    return (
      runs.find(({ heading }) => heading.tool === tool && isDeepStrictEqual(heading.args, args)) ??
      runs.find(({ heading }) => heading.tool === tool && heading.args.action === args.action) ??
      runs.at(0)
    );
  }

  /** The call that took the next frame, if it is this very one and that frame its first. */
  nextLook(tool: string, args: unknown): RecordedCall | undefined {
    const next = this.calls.get(this.whole.upcoming('capture')?.call);
    const isSame = next?.heading.tool === tool && isDeepStrictEqual(next.heading.args, args);
    return isSame && next.first >= this.whole.position ? next : undefined;
  }

  /** Later calls go on from the end of `call`, unless `work` never came to it. */
  async during<T>(call: RecordedCall | undefined, work: (rerun: Rerun) => Promise<T>): Promise<T> {
    const rerun = new Rerun(call ? new Track(call.events) : this.whole, call?.heading, world().stateFolder);
    try {
      return await this.reruns.run(rerun, () => inWorld(rerun, () => work(rerun)));
    } finally {
      if (call && rerun.track.position > 0) this.whole.skipTo((this.played = call.last + 1));
    }
  }

  windows(): Promise<WindowInfo[]> {
    const listed = this.rerun?.call?.setting && this.track.answer('windows')?.windows;
    if (listed)
      return Promise.resolve(listed.flatMap((each) => (typeof each === 'string' ? (this.seen.get(each) ?? []) : each)));
    // Listed as normal, because only a capture moves on from a moment at which the window could not be read.
    const captured = [...this.seen.keys()].flatMap((id) => this.whole.preview(id)?.window ?? []);
    return Promise.resolve(captured.map((window) => ({ ...window, state: 'normal' })));
  }

  monitors(): Promise<Monitor[]> {
    return Promise.resolve(this.events.find((event) => event.type === 'monitors')?.monitors ?? []);
  }

  async capture({ id }: WindowInfo): Promise<Frame> {
    const { window, frame } = (this.rerun ?? this.whole).capture(id) ?? {};
    if (window?.state !== 'normal') throw stateError(window?.state ?? 'closed');
    if (frame === undefined) throw stateError('blank');
    return this.stills.show(framePath(this.folder, frame));
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  private get track(): Track {
    return this.rerun?.track ?? this.whole;
  }
}
