import { bottom, containsPoint, right, type Box, type Point } from '../core/geometry.js';
import type { Device, Touch } from './device.js';
import { MODIFIER_KEYS, US_KEYS, type ScanCode } from './keys.js';

/** Pixels that a mouse moves when its desk is bumped. */
const SLACK = 4;
/** With Ctrl, Alt and Shift. By its place, so that it is the same key in every layout. */
const STOP_KEY = US_KEYS.get('X');
/** A key that has not repeated for this long is up, though its release was missed, as it is on a lock screen. */
const LONGEST_HOLD_MS = 10_000;

export type Alarm = 'chord' | 'corner';

/** Follows what the person at this computer does. Of their keys it keeps only which are down. */
export class Person {
  /** When they last did anything, by the wall clock; 0 if not since this process started. */
  touchedAt = 0;
  private readonly touchedIn = new Map<number, number>();
  private readonly downSince = new Map<ScanCode, number>();
  private restingAt: Point | undefined;

  constructor(
    private readonly device: Device,
    private readonly onTouch: () => void,
    private readonly onAlarm: (alarm: Alarm) => void,
  ) {}

  /** When they last pressed a key or a button while `window` had the focus. */
  async touchedWindowAt(window: number): Promise<number> {
    let last = 0;
    for (const [other, at] of this.touchedIn) {
      if (at > last && (await this.device.belongsTo(other, window))) last = at;
    }
    return last;
  }

  /** Where we put the pointer, so that a person's move is measured from there. */
  placed(point: Point): void {
    this.restingAt = point;
  }

  /** While `shielded`, their keys reach no window. */
  async notice(touch: Touch, shielded: boolean): Promise<void> {
    if (touch.kind === 'move') {
      const { to } = touch;
      const from = (this.restingAt ??= to);
      if (Math.hypot(to.x - from.x, to.y - from.y) <= SLACK) return;
      this.restingAt = to;
    } else if (touch.kind === 'key' && !this.noticeKey(touch.key, touch.down)) {
      return;
    }
    this.touchedAt = Date.now();
    this.onTouch();
    if (touch.kind === 'move') {
      if (isInCorner(touch.to, await this.device.monitors())) this.onAlarm('corner');
    } else if (touch.kind !== 'key') {
      this.touchedIn.set(await this.device.windowAt(await this.device.pointer()), this.touchedAt);
    } else if (!shielded) {
      this.touchedIn.set(await this.device.focus(), this.touchedAt);
    }
  }

  /** Whether the key went down. */
  private noticeKey(key: ScanCode, down: boolean): boolean {
    const isDown = (each: ScanCode): boolean => Date.now() - (this.downSince.get(each) ?? 0) < LONGEST_HOLD_MS;
    const isChord = key === STOP_KEY && Object.values(MODIFIER_KEYS).every((pair) => pair.some(isDown));
    if (down && isChord && !isDown(key)) this.onAlarm('chord');
    if (down) this.downSince.set(key, Date.now());
    else this.downSince.delete(key);
    return down;
  }
}

/** A corner that stops the pointer; not one where two monitors meet. */
function isInCorner({ x, y }: Point, monitors: readonly Box[]): boolean {
  const isOff = (point: Point): boolean => !monitors.some((box) => containsPoint(box, point));
  return monitors.some(
    (box) =>
      containsPoint(box, { x, y }) &&
      ((x === box.x && isOff({ x: x - 1, y })) || (x === right(box) - 1 && isOff({ x: x + 1, y }))) &&
      ((y === box.y && isOff({ x, y: y - 1 })) || (y === bottom(box) - 1 && isOff({ x, y: y + 1 }))),
  );
}
