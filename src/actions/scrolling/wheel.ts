import { changedBoxes } from '../../capture/changes.js';
import type { Modifier } from '../../core/chord.js';
import { PanewrightError } from '../../core/errors.js';
import { isSameFrame, type Frame } from '../../core/frame.js';
import { centre, containsPoint, grow, intersection, type Box, type Point } from '../../core/geometry.js';
import type { Direction } from '../../core/gesture.js';
import { pause } from '../../core/poll.js';
import { world } from '../../core/world.js';
import { colourIn, inkIn } from '../../layout/colours.js';
import type { Sight, View } from '../../layout/view.js';
import type { Stage } from '../stage.js';
import { shiftsAfterNudge } from './nudge.js';
import { Profile, SCROLL_BAR, shiftsBetween, type Axis, type Shift } from './shift.js';

export const axisOf = (direction: Direction): Axis => (direction === 'up' || direction === 'down' ? 'y' : 'x');
export const signOf = (direction: Direction): number => (direction === 'down' || direction === 'right' ? 1 : -1);
export const OPPOSITE = { up: 'down', down: 'up', left: 'right', right: 'left' } as const;

/** How long the picture must hold before a shift that was not expected counts as the whole of it. */
const QUIET_MS = 220;
/** A virtual list shows blank rows first, and a slow link half a frame. */
const QUIET_WHEN_ODD_MS = 600;
const LONGEST_MOVE_MS = 4000;
const TRIAL_MS = 700;

/** What came of turning the wheel. */
export interface Landing {
  readonly frame: Frame;
  /** As `shiftsBetween` gives them. */
  readonly shifts: readonly Shift[];
  /** Something in the region changed, though it may not have moved. */
  readonly stirred: boolean;
}

export const hasStayed = ({ shifts }: Pick<Landing, 'shifts'>): boolean => shifts.some(({ by }) => by === 0);

/** Turns the wheel over one region, and watches what that does. */
export class Wheel {
  private readonly profiles = { x: new WeakMap<Frame, Profile>(), y: new WeakMap<Frame, Profile>() };
  private measured: { from: Profile; to: Profile; shifts: Shift[] } | undefined;
  /** Where the last turn landed, which the next one captures again. */
  private latest: Frame | undefined;
  private size: string | undefined;
  private sideways: 'wheel' | 'shift' | undefined;

  constructor(
    private readonly stage: Stage,
    readonly view: View,
    readonly box: Box,
  ) {}

  /** Gives the screen as it was just before. Some links drop the sideways wheel, so Shift is tried where that does nothing. */
  async turn(direction: Direction, notches: number): Promise<Sight> {
    if (axisOf(direction) === 'y' || this.sideways === 'wheel') return this.send(direction, notches);
    const upright = direction === 'right' ? 'down' : 'up';
    if (this.sideways === 'shift') return this.send(upright, notches, ['Shift']);
    const before = await this.send(direction, notches);
    const hasMoved = async (): Promise<boolean> => !hasStayed(await this.landing(before.frame, 'x', TRIAL_MS));
    if (await hasMoved()) this.sideways = 'wheel';
    else if (await this.send(upright, notches, ['Shift']).then(hasMoved)) {
      const wentUpright = this.shifts(before.frame, await this.view.capture(), 'y').some(({ by }) => by !== 0);
      this.sideways = wentUpright ? 'wheel' : 'shift';
      if (wentUpright) await this.landing((await this.send(OPPOSITE[upright], notches)).frame, 'y', TRIAL_MS);
    }
    return before;
  }

  private send(direction: Direction, notches: number, modifiers: readonly Modifier[] = []): Promise<Sight> {
    return this.stage.chain.send(
      this.view,
      (sight) => ({ kind: 'wheel', at: quietPoint(sight, this.box), direction, notches, modifiers }),
      { expect: this.stage.expect },
    );
  }

  profile(frame: Frame, axis: Axis): Profile {
    if ((this.size ??= `${frame.width}x${frame.height}`) !== `${frame.width}x${frame.height}`)
      throw new PanewrightError('stale_target', 'The window changed its size during the read.', 'Read it again.');
    const [known, { latest }] = [this.profiles[axis], this];
    const profile =
      known.get(frame) ??
      (latest && isSameFrame(latest, frame) ? known.get(latest) : undefined) ??
      new Profile(frame, this.box, axis);
    known.set(frame, profile);
    return profile;
  }

  shifts(before: Frame, after: Frame, axis: Axis): Shift[] {
    const [from, to] = [this.profile(before, axis), this.profile(after, axis)];
    if (this.measured?.from !== from || this.measured.to !== to) {
      const shifts = shiftsBetween(from, to);
      const mayBeNudged = shifts.length === 0 && axis === 'y';
      this.measured = { from, to, shifts: mayBeNudged ? shiftsAfterNudge(before, after, this.box) : shifts };
    }
    return this.measured.shifts;
  }

  /** Waits until the content has come to rest, or for `patienceMs` if it does not move. */
  async landing(from: Frame, axis: Axis, patienceMs: number, expected?: number): Promise<Landing> {
    const { signal } = this.stage;
    const start = world().now();
    const content = { ...this.box, width: this.box.width - SCROLL_BAR };
    let landing: Landing = { frame: from, shifts: this.shifts(from, from, axis), stirred: false };
    for (let since = start; ;) {
      const [now, frame] = [world().now(), await this.view.capture()];
      if (!isSameFrame(frame, landing.frame)) {
        const shifts = this.shifts(from, frame, axis);
        const changed = (): boolean => changedBoxes(landing.frame, frame).some((box) => intersection(box, content));
        const isElsewhere = shifts.length === 0 ? changed() : shifts[0].by !== landing.shifts.at(0)?.by;
        if (isElsewhere) since = now;
        landing = { frame, shifts, stirred: landing.stirred || isElsewhere || changed() };
      }
      const stayed = hasStayed(landing);
      const waited = stayed ? now - start >= patienceMs : now - since >= this.quietFor(landing, axis, expected);
      if (waited || now - start > patienceMs + LONGEST_MOVE_MS) {
        this.latest = landing.frame;
        return landing;
      }
      await pause(20, signal);
    }
  }

  private quietFor({ frame, shifts }: Landing, axis: Axis, expected: number | undefined): number {
    if (shifts.length === 0) return QUIET_WHEN_ODD_MS;
    const [{ by }, profile] = [shifts[0], this.profile(frame, axis)];
    const blank = by > 0 ? profile.longestBlank(profile.length - by) : profile.longestBlank(0, -by);
    if (blank > profile.length / 4) return QUIET_WHEN_ODD_MS;
    return shifts.length === 1 && by === expected ? 0 : QUIET_MS;
  }
}

/** The wheel changes the value of a number field or a drop-down list, so it goes where least is drawn. */
function quietPoint({ frame, screen }: Sight, box: Box): Point {
  const controls = screen.elements.filter(({ role, box: { height } }) => role === 'box' && height < box.height / 2);
  const points = [0.02, 0.93, 0.06, 0.5, 0.25, 0.75].flatMap((across) => {
    const column = { ...box, x: box.x + Math.round(4 + across * (box.width - SCROLL_BAR)), width: 1 };
    const isPlain = inkIn(frame, column, colourIn(frame, column)).contrast < 12;
    return [0.5, 0.6, 0.4, 0.7].map((down) => ({ x: column.x, y: box.y + Math.round(down * box.height), isPlain }));
  });
  const free = points.filter((point) => !controls.some((control) => containsPoint(grow(control.box, 4), point)));
  // Failing that, away from the left edge: over a sheet's row numbers the wheel may do nothing.
  const inner = free.find((point) => point.x > centre(box).x);
  const { x, y } = free.find(({ isPlain }) => isPlain) ?? inner ?? free.at(0) ?? points[0];
  return { x, y };
}
