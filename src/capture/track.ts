import type { EventOf, RecordedEvent } from './events.js';

/** What the engine did, as against what it saw. A replay must do the same to get past it. */
export type Milestone = EventOf<'input' | 'step' | 'result'>;

const isMilestone = (event: RecordedEvent): event is Milestone => ['input', 'step', 'result'].includes(event.type);

/** The places of all answers to one question, and how many of them have been given or passed. */
interface Lane {
  readonly places: number[];
  used: number;
}

const laneName = (type: string, window = '', query = ''): string => `${type} ${window} ${query}`;

function laneOf(event: RecordedEvent): string {
  if (event.type === 'capture') return laneName(event.type, event.window.id);
  return event.type === 'controls' ? laneName(event.type, event.window, event.query) : laneName(event.type);
}

/**
 * A place in a list of events. The engine that made them gets each answer, and each reading of its clock, in the very
 * order. One that asks more often or less gets what held at about that time, and never anything past the next milestone.
 */
export class Track {
  private readonly lanes = new Map<string, Lane>();
  /** The stretch from the last milestone to the next. */
  private start = 0;
  private end = 0;
  /** Of the frame that was shown last. */
  private shown = -1;
  private next = 0;
  private readingsUsed = 0;

  /** With `whole`, milestones and the clock do not count. */
  constructor(
    private readonly events: readonly RecordedEvent[],
    private readonly whole = false,
  ) {
    for (const [place, event] of events.entries()) {
      const lane = this.lanes.get(laneOf(event)) ?? { places: [], used: 0 };
      lane.places.push(place);
      this.lanes.set(laneOf(event), lane);
    }
    this.skipTo(0);
  }

  /** None at the end of a recording that was cut short. */
  get milestone(): Milestone | undefined {
    return this.events.at(this.end) as Milestone | undefined;
  }

  /** The place of the first event that has not been passed. */
  get position(): number {
    return this.next;
  }

  get isAtMilestone(): boolean {
    return this.next >= this.end;
  }

  upcoming(type: RecordedEvent['type']): RecordedEvent | undefined {
    return this.events.at(this.firstFrom(this.next, (event) => event.type === type, this.events.length));
  }

  passMilestone(): void {
    this.skipTo(this.end + 1);
  }

  skipTo(place: number): void {
    this.start = Math.max(this.start, place);
    this.end = this.whole ? this.events.length : this.firstFrom(this.start, isMilestone, this.events.length);
    this.moveTo(this.start);
  }

  reading(): number | undefined {
    return this.whole ? undefined : this.events.at(this.next)?.clock?.at(this.readingsUsed++);
  }

  /** Whether the window has another frame to show before the milestone. */
  hasFrame(window: string): boolean {
    return (this.placeAhead(laneName('capture', window), this.start) ?? Infinity) < this.end;
  }

  /** What `capture` would give. */
  preview(window: string): EventOf<'capture'> | undefined {
    return this.eventIn(laneName('capture', window), this.hasFrame(window) ? 0 : -1) as EventOf<'capture'> | undefined;
  }

  /** The window's next frame; the last one stays. */
  capture(window: string): EventOf<'capture'> | undefined {
    const event = this.preview(window);
    const lane = this.lanes.get(laneName('capture', window));
    if (lane && this.hasFrame(window)) this.moveTo((this.shown = lane.places[lane.used++]) + 1);
    else if (!this.whole) this.moveTo(this.end);
    return event;
  }

  /** The next answer that was given while the present frame showed, or else the latest before it. */
  answer<Type extends 'windows' | 'controls' | 'copied'>(
    type: Type,
    window?: string,
    query?: string,
  ): EventOf<Type> | undefined {
    const name = laneName(type, window, query);
    const from = Math.max(this.start, this.shown + 1);
    const [place, lane] = [this.placeAhead(name, from), this.lanes.get(name)];
    const isDue = place !== undefined && place < this.firstFrom(from, (each) => each.type === 'capture', this.end);
    if (lane && isDue) this.moveTo(lane.places[lane.used++] + 1);
    return this.eventIn(name, -1) as EventOf<Type> | undefined;
  }

  private placeAhead(name: string, from: number): number | undefined {
    const lane = this.lanes.get(name);
    while (lane && lane.places[lane.used] < from) lane.used++;
    return lane?.places.at(lane.used);
  }

  private eventIn(name: string, offset: number): RecordedEvent | undefined {
    const lane = this.lanes.get(name);
    return lane && this.events[lane.places[Math.max(0, lane.used + offset)]];
  }

  private firstFrom(start: number, isWanted: (event: RecordedEvent) => boolean, limit: number): number {
    let place = start;
    while (place < limit && !isWanted(this.events[place])) place++;
    return place;
  }

  private moveTo(place: number): void {
    if (place > this.next) [this.next, this.readingsUsed] = [place, 0];
  }
}
