import { randomUUID } from 'node:crypto';
import type { Input, World } from '../core/world.js';
import type { WindowInfo } from './desktop.js';
import type { EventOf, RecordedEvent } from './events.js';
import type { Entry } from './recording-writer.js';

/** An event before it is given its time and its call. */
export type Happening<Event = RecordedEvent> = Event extends unknown ? Omit<Event, 'at' | 'call' | 'clock'> : never;
export type Heading = Omit<Happening<EventOf<'call'>>, 'type' | 'today'>;

/** The recording of one call. A call that neither looks nor sends leaves nothing. */
export class Take implements World {
  readonly stateFolder: string | undefined;
  hasBegun = false;
  private readonly id = randomUUID().slice(0, 8);
  private readonly begunAt = new Date();
  private readonly origin: number;
  private readings: number[] = [];
  /** The windows that the call works on. Of the others only the id is kept, which is all that tells a new one. */
  private readonly ours = new Set<string>();
  private listed = new Set<string>();
  private isLaunching = false;

  constructor(
    private readonly heading: Heading,
    private readonly outer: World,
    private readonly write: (entry: Entry) => void,
  ) {
    this.stateFolder = outer.stateFolder;
    this.origin = outer.now();
  }

  /** In whole ms, so that a replay can give the engine the very same numbers. */
  now(): number {
    const reading = Math.round(this.outer.now() - this.origin);
    this.readings.push(reading);
    return reading;
  }

  sleep(ms: number, signal: AbortSignal): Promise<void> {
    return this.outer.sleep(ms, signal);
  }

  async send<T>(input: Input, perform: () => Promise<T>): Promise<T> {
    this.isLaunching ||= input.does.startsWith('launch ');
    const isSecret = this.heading.hidden && input.text !== undefined;
    let answer: T | undefined;
    try {
      return (answer = await this.outer.send(input, perform));
    } finally {
      const kept = isSecret
        ? { input: { ...input, text: undefined }, answer: withoutLength(answer) }
        : { input, answer };
      this.add({ type: 'input', ...kept });
    }
  }

  async receive<T extends string | false | undefined>(perform: () => Promise<T>): Promise<T> {
    const text = await this.outer.receive(perform);
    this.add({ type: 'copied', text: this.heading.hidden && text ? '(hidden)' : text });
    return text;
  }

  /** Only a run depends on what else is open. */
  noteWindows(visible: readonly WindowInfo[], chosen?: WindowInfo): void {
    if (!this.heading.setting) return;
    for (const { id } of visible)
      if (id === chosen?.id || (this.isLaunching && !this.listed.has(id))) this.ours.add(id);
    this.listed = new Set(visible.map(({ id }) => id));
    this.add({ type: 'windows', windows: visible.map((window) => (this.ours.has(window.id) ? window : window.id)) });
  }

  add(happening: Happening, attached?: Omit<Entry, 'event'>): void {
    if (!this.hasBegun) this.begin();
    if (happening.type === 'step') this.isLaunching = false;
    const clock = this.readings.length > 0 ? this.readings : undefined;
    this.readings = [];
    this.write({ event: { ...happening, at: new Date().toISOString(), call: this.id, clock }, ...attached });
  }

  private begin(): void {
    const { begunAt } = this;
    // With no zone, so that "yesterday" is the same day wherever it is replayed.
    const today = new Date(begunAt.getTime() - begunAt.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
    this.hasBegun = true;
    this.write({ event: { type: 'call', at: begunAt.toISOString(), call: this.id, today, ...this.heading } });
  }
}

/** A delivery counts the characters that went. */
function withoutLength(answer: unknown): unknown {
  if (typeof answer !== 'object' || answer === null || !('sent' in answer)) return answer;
  return { ...answer, sent: answer.sent === 0 ? 0 : 1, at: undefined };
}
