import { setTimeout as sleep } from 'node:timers/promises';
import { DOUBLE_CLICK_MS } from '../core/double-click.js';
import type { Point } from '../core/geometry.js';
import { pointsOf, type Gesture } from '../core/gesture.js';
import { Queue } from '../core/queue.js';
import { keyBatches, pointerBatches, tap, type Batch } from './batches.js';
import type { Device, RawEvent, Touch } from './device.js';
import { CAPS_LOCK } from './keys.js';
import { isPartOf, Loan } from './loan.js';
import type { Delivery, Hindrance, Obstacle, Recipient } from './manner.js';
import { Person, type Alarm } from './person.js';

/** What keeps a click from counting with the one before, which a link may have held up. */
const APART = { ms: DOUBLE_CLICK_MS + 100, pixels: 8 };
/**
 * How long the pointer stays where a button was let go. On X11, here or in the remote desktop, a click waits until the
 * window manager has seen it, and is then released wherever the pointer has got to.
 */
const STAY_MS = 150;
const POLL_MS = 10;

type Press = Extract<RawEvent, { down: boolean }>;

/** Delivers gestures at their pace, lets go the moment that a person or the caller says so, and leaves nothing down. */
export class Operator {
  readonly person: Person;
  private loan: Loan | undefined;
  /** Holds from an interruption until `begin`. */
  private interruption: Obstacle | undefined;
  private begunAt = 0;
  private personClicked = false;
  /** What is down, where the pointer then was, and the window that it was posted to, if it was. */
  private readonly held = new Map<
    string | number,
    { readonly press: Press; readonly at?: Point; readonly postedTo?: number }
  >();
  /** The window that is being posted to, until all is given back. */
  private posting: number | undefined;
  private pointer: Point | undefined;
  /** Where a button last went down, and when one last came up. */
  private lastClick = { x: 0, y: 0, releasedAt: -Infinity };
  /** Where a hover left the pointer, and where the person had it before. */
  private hover: { readonly at?: Point; readonly from?: Point } = {};
  private readonly queue = new Queue();

  constructor(
    private readonly device: Device,
    onAlarm: (alarm: Alarm) => void,
  ) {
    this.person = new Person(device, () => this.loan && this.interrupt('user_active'), onAlarm);
  }

  async notice(touch: Touch): Promise<void> {
    const { loan, posting } = this;
    if (touch.kind === 'button') this.personClicked = true;
    const before = this.person.touchedAt;
    const noticed = this.person.notice(touch, loan !== undefined);
    if (loan && touch.kind === 'move' && this.person.touchedAt > before) loan.pointer = undefined;
    await noticed;
    if (posting !== undefined && touch.kind !== 'move' && (await this.person.touchedWindowAt(posting)) > before)
      this.interrupt('user_active');
  }

  /** Ends the present delivery after its current key, and gives everything back. */
  interrupt(why: Obstacle): void {
    this.interruption ??= why;
    this.giveBack().catch(() => undefined);
  }

  /** Forgets an earlier interruption. Whatever the person does from now on is a new one. */
  begin(): Promise<void> {
    return this.queue.add(() => {
      [this.interruption, this.begunAt] = [undefined, Date.now()];
    });
  }

  get isHolding(): boolean {
    return this.held.size > 0;
  }

  /** What would keep the gesture from being delivered, as far as that shows without the focus. */
  async vet(recipient: Recipient, gesture?: Gesture): Promise<Hindrance | undefined> {
    const barrier = await this.device.barrier(recipient.window);
    if (barrier) return { obstacle: barrier };
    const plan = gesture && (await this.plan(recipient, gesture));
    return plan && 'obstacle' in plan ? plan : undefined;
  }

  /** Gets the window the keyboard. With `keep`, it is not given back. */
  borrow(recipient: Recipient, keep = false): Promise<Obstacle | undefined> {
    return this.queue.add(async () => {
      const interruption = (): Obstacle | undefined => this.interruption;
      if (this.person.touchedAt >= this.begunAt) this.interruption ??= 'user_active';
      if (interruption()) return interruption();
      if (!this.loan) [this.loan, this.personClicked] = [await Loan.open(this.device), false];
      const isUp = await this.loan.bringUp(recipient, () => !interruption());
      if (isUp && keep) await this.loan.keepFocus();
      return interruption() ?? (isUp ? undefined : 'foreground_failed');
    });
  }

  deliver(recipient: Recipient, gesture: Gesture): Promise<Delivery> {
    return this.queue.add(async () => {
      await this.keepApartFromLastClick(recipient, gesture);
      const plan = await this.plan(recipient, gesture);
      if ('obstacle' in plan) return { sent: 0, ...plan };
      if (recipient.background) {
        this.posting = recipient.window;
        if ((await this.person.touchedWindowAt(recipient.window)) >= this.begunAt) this.interruption ??= 'user_active';
        if (!(await isPartOf(this.device, this.device.enabledPart(recipient.window), recipient)))
          return { sent: 0, obstacle: 'covered' };
        return this.play(plan, recipient);
      }
      const { device, loan } = this;
      const focus = await device.focus();
      if (!loan || !(await isPartOf(device, focus, recipient)))
        return { sent: 0, obstacle: this.interruption ?? 'foreground_failed' };
      if (await this.isCovered(recipient, gesture)) return { sent: 0, obstacle: 'covered' };
      if (pointsOf(gesture).length > 0) loan.pointer ??= await this.placeOfPerson();

      // Caps Lock does more than Shift would undo: on some layouts it changes the digits.
      const unlock = gesture.kind === 'type' && (await device.keyboard(recipient.window)).capsLock;
      const toggle = (): unknown => unlock && device.send(tap([CAPS_LOCK]).events);
      await toggle();
      return this.play(plan, recipient, focus).finally(toggle);
    });
  }

  /** Leaves the pointer where it is when the loan ends. */
  keepPointer(): void {
    if (!this.loan) return;
    this.hover = { at: this.pointer, from: this.loan.pointer };
    this.loan.pointer = undefined;
  }

  giveBack(): Promise<void> {
    return this.queue.add(async () => {
      const { loan } = this;
      this.posting = undefined;
      try {
        for (const { press, at, postedTo } of [...this.held.values()].reverse()) {
          // Where the pointer is now was never judged as a place to drop on.
          const back = press.kind === 'button' && at ? [{ kind: 'move', to: at } as const] : [];
          await this.emit([...back, { ...press, down: false }], postedTo);
        }
      } finally {
        if (loan?.pointer) await this.sinceRelease(STAY_MS);
        if (loan?.pointer) this.person.placed(loan.pointer);
        await loan?.end(this.personClicked).finally(() => (this.loan = undefined));
      }
    });
  }

  /** Going back to where a hover left the pointer would bring its tooltip up again. */
  private async placeOfPerson(): Promise<Point> {
    const [now, { at, from }] = [await this.device.pointer(), this.hover];
    this.hover = {};
    return from && now.x === at?.x && now.y === at.y ? from : now;
  }

  private async plan({ window, size, typing, background }: Recipient, gesture: Gesture): Promise<Batch[] | Hindrance> {
    const box = await this.device.clientBox(window);
    if (box.width !== size.width || box.height !== size.height) return { obstacle: 'stale_target' };
    const batches =
      gesture.kind === 'type' || gesture.kind === 'press'
        ? keyBatches(gesture, await this.device.keyboard(window), typing)
        : pointerBatches(gesture, box);
    if ('untypable' in batches) return { obstacle: 'untypable', at: batches.untypable };
    return background && !batches.every(({ events }) => this.device.canPost(events))
      ? { obstacle: 'needs_foreground' }
      : batches;
  }

  private async keepApartFromLastClick({ window, background }: Recipient, gesture: Gesture): Promise<void> {
    const point = pointsOf(gesture).at(0);
    if (!point) return;
    const [origin, { x, y }] = [await this.device.clientBox(window), this.lastClick];
    const isNear = Math.hypot(origin.x + point.x - x, origin.y + point.y - y) <= APART.pixels;
    const presses = gesture.kind === 'click' || gesture.kind === 'down' || gesture.kind === 'drag';
    if (isNear && presses) await this.sinceRelease(APART.ms);
    else if (!background) await this.sinceRelease(STAY_MS);
  }

  /** Waits until the last release of a button is `ms` old, or for an interruption. */
  private async sinceRelease(ms: number): Promise<void> {
    while (!this.interruption && performance.now() - this.lastClick.releasedAt < ms) await sleep(POLL_MS);
  }

  private async isCovered(recipient: Recipient, gesture: Gesture): Promise<boolean> {
    const origin = await this.device.clientBox(recipient.window);
    const reaches = async ({ x, y }: Point): Promise<boolean> =>
      isPartOf(this.device, await this.device.windowAt({ x: origin.x + x, y: origin.y + y }), recipient);
    return (await Promise.all(pointsOf(gesture).map(reaches))).includes(false);
  }

  /** With no `focus`, posts. */
  private async play(batches: readonly Batch[], { window, paceMs }: Recipient, focus?: number): Promise<Delivery> {
    const isPointer = batches.at(0)?.events[0].kind === 'move';
    let sent = 0;
    for (const [index, { events, isSequel, afterMs = 0 }] of batches.entries()) {
      if (index > 0) await sleep(Math.max(paceMs, afterMs));
      if (this.interruption && !isSequel) return { sent, obstacle: this.interruption };
      // A click may rightly move the focus, to a dialog or a menu; it was checked by its place.
      const needed = isPointer && index > 1 ? undefined : focus;
      if (!(await this.emit(events, focus === undefined ? window : undefined, needed)))
        return { sent, obstacle: 'foreground_failed' };
      if (!batches.at(index + 1)?.isSequel) sent++;
    }
    return { sent };
  }

  private async emit(events: readonly RawEvent[], postedTo: number | undefined, focus?: number): Promise<boolean> {
    if (postedTo !== undefined) await this.device.post(postedTo, events);
    else if (!(await this.device.send(events, focus))) return false;
    for (const event of events) {
      if (event.kind === 'move') this.pointer = event.to;
      if (event.kind === 'move' && postedTo === undefined) this.person.placed(event.to);
      if (event.kind !== 'key' && event.kind !== 'button') continue;
      const name = event.kind === 'key' ? event.key : event.button;
      if (event.down) this.held.set(name, { press: event, at: this.pointer, postedTo });
      else this.held.delete(name);
      if (event.kind === 'button')
        this.lastClick = { ...this.lastClick, ...(event.down ? this.pointer : { releasedAt: performance.now() }) };
    }
    return true;
  }
}
