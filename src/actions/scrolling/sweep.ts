import type { Piece, Span } from '../../apps/readers/reader.js';
import { piecesIn, type Place } from '../../apps/scene.js';
import type { Frame } from '../../core/frame.js';
import { look, type Sight } from '../../layout/view.js';
import { FROZEN_MS, Scroller, type Stop } from './scroller.js';
import { provedShift } from './shift.js';
import { joined, moved, Strip, type Seam } from './stitch.js';
import { hasStayed, OPPOSITE, signOf, type Wheel } from './wheel.js';

/** About 50,000 rows of ten cells. */
const MOST_PIECES = 500_000;
/** How many views of new items it looks through, at the end, for the place where it began. */
const MOST_NEW_VIEWS = 10;

export type Side = 'top' | 'bottom' | 'left' | 'right';
const SIDES = { up: 'top', down: 'bottom', left: 'left', right: 'right' } as const;

export const isProved = (stop: Stop): boolean => stop === 'end' || stop === 'bound';

/** Covers a whole region, strip by strip, and gathers its pieces. What it has is of use even if it is interrupted. */
export class Sweep {
  /** How each side was left. One that is missing was never reached. */
  readonly stops: Partial<Record<Side, Stop>> = {};
  readonly scroller: Scroller;
  private gathered: Piece[] = [];
  private strip: Strip | undefined;
  /** Where the strip that is being read lies, and where it meets those before it. */
  private across: { x: number; seam?: Seam } = { x: 0 };

  constructor(
    private readonly wheel: Wheel,
    private readonly place: Place,
    private readonly span: Span<Piece> | undefined,
    private viewsLeft: number,
  ) {
    this.scroller = new Scroller(wheel);
  }

  get pieces(): Piece[] {
    const fresh = moved(this.strip?.pieces ?? [], { x: this.across.x, y: 0 });
    return this.across.seam ? joined(this.gathered, fresh, this.across.seam) : fresh;
  }

  async run(): Promise<void> {
    const { origin, scrollsSideways } = this.place.reader;
    if (scrollsSideways) this.note('left', await this.rush('left'));
    let isDone = false;
    for (let start = await this.rush(origin); !isDone;) {
      const { first, length } = await this.readStrip();
      if (!isProved(this.stops[SIDES[OPPOSITE[origin]]] ?? 'lost')) {
        this.note(origin, start);
        return;
      }
      if (start === 'end' || scrollsSideways) {
        const notches = this.scroller.notchesFor(length) + 3;
        const back = await (start === 'end'
          ? this.scroller.rush(origin, undefined, notches)
          : this.rush(origin, notches));
        start = start === 'end' && back === 'end' ? await this.addNewcomers(first) : back;
      }
      this.note(origin, start);
      isDone = !scrollsSideways || !(await this.stepRight());
    }
  }

  /** A side that one strip did not reach stays so. */
  private note(direction: keyof typeof SIDES, stop: Stop): void {
    if (isProved(this.stops[SIDES[direction]] ?? 'end')) this.stops[SIDES[direction]] = stop;
  }

  private endAtRight(stop: Stop): false {
    this.note('right', stop);
    return false;
  }

  private piecesOf(sight: Sight): Promise<Piece[]> {
    return piecesIn(this.place, sight, this.wheel.view);
  }

  private rush(direction: keyof typeof SIDES, notches?: number): Promise<Stop> {
    const { span } = this;
    return this.scroller.rush(
      direction,
      span && (async (sight) => span.endsIn(await this.piecesOf(sight), direction)),
      notches,
      // A sheet's bound is always there to be reached, so standing still short of it is only a busy program.
      span && this.place.reader.scrollsSideways ? FROZEN_MS : undefined,
    );
  }

  private async readStrip(): Promise<{ first: Frame | undefined; length: number }> {
    const { reader, box, setting } = this.place;
    const direction = OPPOSITE[reader.origin];
    const strip = (this.strip = new Strip(box.height));
    let [first, y]: [Frame | undefined, number] = [undefined, 0];
    const stop = await this.scroller.walk(
      direction,
      async (sight, shift) => {
        first ??= sight.frame;
        y += shift?.by ?? 0;
        const pieces = await this.piecesOf(sight);
        strip.add(
          moved(pieces, { x: 0, y }),
          shift && { axis: 'y', at: box.y + y + shift.seam, sign: signOf(direction) },
        );
        if (this.span?.endsIn(pieces, direction)) return 'bound';
        if (shift?.by) this.viewsLeft -= Math.abs(shift.by) / box.height;
        return this.viewsLeft <= 1 || strip.size + this.gathered.length > MOST_PIECES ? 'limit' : undefined;
      },
      setting.rules.loads,
    );
    this.note(direction, stop);
    return { first, length: y };
  }

  /** Back at the start: what has arrived since, up to the first view that was read, goes before the rest. */
  private async addNewcomers(first: Frame | undefined): Promise<Stop> {
    const { wheel, place, strip } = this;
    const direction = OPPOSITE[place.reader.origin];
    const seamAt = (at: number): Seam => ({ axis: 'y', at: place.box.y + at, sign: signOf(direction) });
    const newcomers = new Strip(place.box.height);
    let [seam, newest]: [Seam | undefined, Frame | undefined] = [undefined, undefined];
    for (let views = 0, y = 0; first && strip && views < MOST_NEW_VIEWS; views++) {
      const sight = await look(wheel.view);
      newest ??= sight.frame;
      newcomers.add(moved(await this.piecesOf(sight), { x: 0, y }), seam);
      const toFirst = wheel.shifts(sight.frame, first, 'y');
      const shift = provedShift(toFirst) ?? toFirst.find(({ by }) => by === 0);
      if (shift) {
        this.strip = new Strip(place.box.height);
        this.strip.add(
          joined(moved(newcomers.pieces, { x: 0, y: -y - shift.by }), strip.pieces, seamAt(shift.seam)),
          undefined,
        );
        if (views === 0 && shift.by === 0) return 'end';
        // What came may be one page of many that load only when the end is touched.
        const { origin } = place.reader;
        if (views > 0) await this.scroller.rush(origin);
        const now = await wheel.view.capture();
        const isAsRead = hasStayed({ shifts: wheel.shifts(newest, now, 'y') });
        return (
          (isAsRead ? await this.scroller.proveEnd(now, origin, place.setting.rules.loads) : undefined) ?? 'loading'
        );
      }
      const step = provedShift((await this.scroller.step(direction)).shifts);
      if (!step) break;
      y += step.by;
      seam = seamAt(y + step.seam);
    }
    return 'lost';
  }

  /** Moves on by most of a view, in steps that each overlap the last. False when there is no further strip. */
  private async stepRight(): Promise<boolean> {
    const { wheel, place, across } = this;
    const sight = await look(wheel.view);
    if (this.span?.endsIn(await this.piecesOf(sight), 'right')) return this.endAtRight('bound');
    let shift = { by: 0, seam: 0, room: place.box.width };
    while (shift.by < 0.5 * shift.room) {
      const landing = await this.scroller.step('right', shift.by);
      if (hasStayed(landing)) break;
      const proved = provedShift(wheel.shifts(sight.frame, landing.frame, 'x'));
      if (!proved) return this.endAtRight('lost');
      shift = proved;
    }
    if (shift.by <= 0)
      return this.endAtRight(await this.scroller.answers(place.reader.origin === 'up' ? 'down' : 'up'));
    this.gathered = this.pieces;
    this.strip = undefined;
    this.across = {
      x: across.x + shift.by,
      seam: { axis: 'x', at: place.box.x + across.x + shift.by + shift.seam, sign: 1 },
    };
    return true;
  }
}
