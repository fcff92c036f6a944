import type { Frame } from '../../core/frame.js';
import type { Direction } from '../../core/gesture.js';
import { world } from '../../core/world.js';
import { look, type Sight } from '../../layout/view.js';
import { provedShift, repeats, type Shift } from './shift.js';
import { axisOf, hasStayed, OPPOSITE, signOf, type Landing, type Wheel } from './wheel.js';

/** Why a walk ended. Only after the first two is nothing missing in that direction. */
export type Stop = 'end' | 'bound' | 'limit' | 'lost' | 'frozen' | 'loading' | 'repeats';

/** Sees each new view with its shift from the last. It ends the walk by giving a reason. */
export type Visitor = (sight: Sight, shift: Shift | undefined) => Promise<Stop | undefined>;

/** The share of the view that one step moves by. The rest is the overlap that proves it. */
const STRIDE = 0.78;
/** How long a turn of the wheel may take to show. */
const PATIENCE_MS = 500;
export const FROZEN_MS = 8000;
/** An end counts after this long without a change, where an app loads more; a spinner prolongs that. */
const LOAD_MS = { quiet: 3000, longest: 20_000 };
const SEARCH_STEPS = 8;
const MOST_FRUITLESS_STEPS = 8;
const MOST_NOTCHES = 200;

/** Walks through a region without ever losing sight of where it was. */
export class Scroller {
  /** A shift was taken on trust, among rows that all look alike. */
  hasGuessed = false;
  private readonly perNotch: { x?: number; y?: number } = {};
  private readonly room: { x: number; y: number };
  /** Falls after a step went too far, and grows back. */
  private caution = 1;
  private fellShort = false;
  private readonly hasMoved = { x: false, y: false };

  constructor(private readonly wheel: Wheel) {
    this.room = { x: wheel.box.width, y: wheel.box.height };
  }

  /** Goes to an end without reading, unless `isFarEnough` first. `first` is a guess at the notches to there. */
  async rush(
    direction: Direction,
    isFarEnough?: (sight: Sight) => Promise<boolean>,
    first = 10,
    patienceMs = PATIENCE_MS,
  ): Promise<Stop> {
    for (let notches = first, turns = 0; turns < 100; notches = 2 * notches, turns++) {
      if (await isFarEnough?.(await look(this.wheel.view))) return 'bound';
      const { frame } = await this.wheel.turn(
        direction,
        Math.min(isFarEnough ? MOST_NOTCHES : 2 * MOST_NOTCHES, Math.max(1, notches)),
      );
      if (hasStayed(await this.wheel.landing(frame, axisOf(direction), patienceMs))) return 'end';
      this.hasMoved[axisOf(direction)] = true;
    }
    return 'limit';
  }

  /** The notches that would go this many pixels up or down. */
  notchesFor(pixels: number): number {
    return Math.ceil(Math.abs(pixels) / (this.perNotch.y ?? 100));
  }

  /** One step of most of a view, less what has been gone already. */
  async step(direction: Direction, gone = 0): Promise<Landing> {
    const notches = this.notchesForStep(direction, gone);
    return this.follow((await this.wheel.turn(direction, notches)).frame, direction, notches);
  }

  /** After standing still on one axis: whether the link is alive, which a notch along the other shows. */
  async answers(direction: 'up' | 'down'): Promise<Stop> {
    if (this.perNotch.y === undefined) return 'end';
    if (hasStayed(await this.follow((await this.wheel.turn(direction, 1)).frame, direction, 1, FROZEN_MS)))
      return 'frozen';
    await this.step(OPPOSITE[direction]);
    return 'end';
  }

  /** Each view is visited while the next is already on its way. */
  async walk(direction: Direction, visit: Visitor, loads: boolean): Promise<Stop> {
    const axis = axisOf(direction);
    let anchor: Frame | undefined;
    let turned = 0;
    const see = async (sight: Sight): Promise<Stop | 'adrift' | undefined> => {
      const shift = anchor && this.choose(this.wheel.shifts(anchor, sight.frame, axis), direction, turned);
      if (anchor && !shift) return 'adrift';
      if (shift && shift.by * signOf(direction) < 0) return undefined;
      anchor = sight.frame;
      return visit(sight, shift);
    };
    for (let fruitless = 0; fruitless < MOST_FRUITLESS_STEPS; fruitless++) {
      const notches = this.notchesForStep(direction);
      const sight = await this.wheel.turn(direction, notches);
      const verdict = await see(sight);
      const landing = await this.follow(sight.frame, direction, notches);
      if (verdict && verdict !== 'adrift') return verdict;
      const from = anchor ?? sight.frame;
      turned = from === sight.frame ? notches : 0;
      const shift = this.choose(this.wheel.shifts(from, landing.frame, axis), direction, turned);
      if (!shift) {
        [this.caution, turned] = [this.caution / 2, 0];
        if (fruitless === MOST_FRUITLESS_STEPS - 1 || !(await this.findAgain(from, direction)))
          return landing.shifts.length > 1 ? 'repeats' : 'lost';
      } else if (hasStayed(landing)) {
        const stop = await this.proveEnd(landing.frame, direction, loads);
        const last = stop && (await see(await look(this.wheel.view)));
        if (stop) return last === 'adrift' ? 'lost' : (last ?? stop);
      } else if (shift.by * signOf(direction) > 0) {
        fruitless = -1;
        if (landing.shifts.length === 1) this.caution = Math.min(1, 1.5 * this.caution);
      }
    }
    return 'lost';
  }

  private choose(shifts: readonly Shift[], direction: Direction, notches: number): Shift | undefined {
    const expected = this.expectation(direction, notches);
    // With more notches, a shorter step may yet find something to go by.
    const guess = notches === 1 && shifts.length > 1 ? shifts.find(({ by }) => by === expected) : undefined;
    this.hasGuessed ||= guess !== undefined;
    return guess ?? provedShift(shifts, expected);
  }

  private expectation(direction: Direction, notches: number): number | undefined {
    const perNotch = this.perNotch[axisOf(direction)];
    return perNotch && Math.round(signOf(direction) * perNotch * notches);
  }

  private notchesForStep(direction: Direction, gone = 0): number {
    const axis = axisOf(direction);
    const notches = (this.caution * STRIDE * this.room[axis] - gone) / (this.perNotch[axis] ?? Infinity);
    return Math.min(MOST_NOTCHES, Math.max(1, Math.floor(notches)));
  }

  /** Learns from each landing how far a notch goes. One that stops short may have met an end; two in a row have not. */
  private async follow(from: Frame, direction: Direction, notches: number, patienceMs = PATIENCE_MS): Promise<Landing> {
    const axis = axisOf(direction);
    const landing = await this.wheel.landing(from, axis, patienceMs, this.expectation(direction, notches));
    const shift = provedShift(landing.shifts);
    const perNotch = (signOf(direction) * (shift?.by ?? 0)) / notches;
    if (shift && perNotch > 0) {
      this.hasMoved[axis] = true;
      const known = this.perNotch[axis] ?? 0;
      this.perNotch[axis] = perNotch > 0.9 * known || this.fellShort ? perNotch : known;
      this.fellShort = perNotch <= 0.9 * known;
      this.room[axis] = Math.max(shift.room, this.room[axis] / 2);
    }
    return landing;
  }

  /** After a jump: looks back, and then ahead, for a view that overlaps the last one read. */
  private async findAgain(anchor: Frame, direction: Direction): Promise<boolean> {
    const axis = axisOf(direction);
    const notches = Math.max(1, Math.floor((0.5 * this.room[axis]) / (this.perNotch[axis] ?? Infinity)));
    for (const [way, steps] of [
      [OPPOSITE[direction], SEARCH_STEPS],
      [direction, 2 * SEARCH_STEPS],
    ] as const) {
      for (let step = 0; step < steps; step++) {
        const { frame } = await this.wheel.turn(way, notches);
        const landing = await this.wheel.landing(frame, axis, PATIENCE_MS, this.expectation(way, notches));
        if (provedShift(this.wheel.shifts(anchor, landing.frame, axis))) return true;
        if (hasStayed(landing)) break;
      }
    }
    return false;
  }

  /** A view that does not move may be loading, or frozen. Gives nothing if it turns out to go on. */
  async proveEnd(here: Frame, direction: Direction, loads: boolean): Promise<Stop | undefined> {
    const { wheel } = this;
    const axis = axisOf(direction);
    const start = world().now();
    for (let stirredAt = start; loads && world().now() - stirredAt < LOAD_MS.quiet;) {
      const landing = await wheel.landing((await wheel.turn(direction, 1)).frame, axis, 150);
      if (!hasStayed({ shifts: wheel.shifts(here, landing.frame, axis) })) return undefined;
      if (landing.stirred) stirredAt = world().now();
      if (world().now() - start > LOAD_MS.longest) return 'loading';
    }
    const profile = wheel.profile(here, axis);
    if (repeats(profile)) return 'repeats';
    // Content that leaves room to spare, and has never moved, has nowhere to go.
    const edge = Math.round(profile.length / 10);
    const hasRoom =
      (direction === 'up' && profile.longestBlank(3, edge + 3) === edge) ||
      profile.longestBlank(profile.length - edge - 3, profile.length - 3) === edge;
    const mayFit = hasRoom && !this.hasMoved[axis];

    await wheel.turn(OPPOSITE[direction], 1);
    if (hasStayed(await wheel.landing(here, axis, mayFit ? PATIENCE_MS : FROZEN_MS))) return mayFit ? 'end' : 'frozen';
    await wheel.landing((await wheel.turn(direction, 2)).frame, axis, FROZEN_MS);
    return hasStayed({ shifts: wheel.shifts(here, await wheel.view.capture(), axis) }) ? 'end' : undefined;
  }
}
