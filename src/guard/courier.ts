import type { WindowInfo } from '../capture/desktop.js';
import { chordText } from '../core/chord.js';
import { PanewrightError } from '../core/errors.js';
import type { Size } from '../core/geometry.js';
import { pointsOf, type Direct, type Gesture } from '../core/gesture.js';
import { poll } from '../core/poll.js';
import type { Hands } from '../input/hands.js';
import type { Recipient } from '../input/manner.js';
import type { Audit, AuditEvent } from './audit.js';
import type { Leases } from './leases.js';
import type { Permissions } from './permissions.js';
import type { PersonWatch } from './presence.js';
import { UnsupportedError } from './operating.js';
import { refusal, refusalFor } from './refusals.js';
import { stopRefusal } from './stop.js';

const KEYBOARD_PATIENCE_MS = 10_000;

/** What lasts from one run to the next. */
export interface Equipment {
  readonly hands: Hands;
  readonly audit: Audit;
  readonly leases: Leases;
  readonly person: PersonWatch;
}

/** What has gone out for one step. */
export interface Tally {
  /** How it was sent; none until something has been. */
  layer?: 'pattern' | 'input' | 'message' | 'window' | 'clipboard';
  characters?: { readonly sent: number; readonly total: number };
}

/** The links of the chain that need no look at the screen, and the only caller of the input process. */
export class Courier {
  tally: Tally = {};
  /** The step types a secret, whose length is part of it. */
  hidesLength = false;
  /** A gesture of this run has moved the pointer. */
  hasPointed = false;
  private hasKeyboard = false;

  constructor(
    private readonly equipment: Equipment,
    readonly permissions: Permissions,
    private readonly signalNow: () => AbortSignal,
  ) {}

  get signal(): AbortSignal {
    return this.signalNow();
  }

  get hands(): Hands {
    return this.equipment.hands;
  }

  permit(level: 'navigate' | 'all'): void {
    const refused = stopRefusal() ?? this.permissions.refusalOf(level);
    if (refused) throw refused;
    this.signal.throwIfAborted();
  }

  /** Waits for the person to pause, and takes the lease. Anything that they do after this ends the delivery. */
  async admit(window: WindowInfo, level: 'navigate' | 'all'): Promise<void> {
    this.permit(level);
    if (this.permissions.ignoresPostedInput(window)) throw refusal('needs_foreground');
    await this.equipment.leases.takeWindow(window.id);
    await this.awaitPause(Number(window.id));
    await this.vet(window, window.box);
  }

  /** With no window, all that the person does counts, in the background too. */
  async awaitPause(window?: number): Promise<void> {
    const { hands, person } = this.equipment;
    const { background, policy } = this.permissions;
    const hasPaused = await poll({ limitMs: policy.wait_for_pause * 1000, signal: this.signal }, async () => {
      await hands.call('begin');
      if (!person.isActive(await hands.call('presence', window ?? 0), background && window !== undefined)) return true;
      await this.rest();
      return undefined;
    });
    if (!hasPaused) throw refusal('user_active');
  }

  async touchedAt(window: WindowInfo): Promise<number> {
    return (await this.hands.call('presence', Number(window.id))).touchedWindowAt;
  }

  /** Refuses what could not be delivered, before anything that leads up to it is. */
  async vet(window: WindowInfo, size: Size, gesture?: Gesture): Promise<void> {
    const hindrance = await this.hands.call('vet', this.recipient(window, size), gesture);
    if (hindrance) throw refusalFor(hindrance, this.signal);
  }

  /** With `keep`, the window still has the focus after the run. */
  async borrow(window: WindowInfo, keep = false): Promise<void> {
    if (this.permissions.background) {
      if (keep) throw refusal('needs_foreground');
      return;
    }
    await this.equipment.leases.takeKeyboard({ limitMs: KEYBOARD_PATIENCE_MS, signal: this.signal });
    this.hasKeyboard = true;
    const obstacle = await this.hands.call('borrow', this.recipient(window, window.box), keep);
    if (obstacle) throw refusalFor({ obstacle }, this.signal);
  }

  async deliver(window: WindowInfo, size: Size, gesture: Gesture): Promise<void> {
    const total = gesture.kind === 'type' ? Array.from(gesture.text).length : undefined;
    // A key that types is text, however it is sent.
    const isText =
      gesture.kind === 'press' &&
      gesture.chord.key?.length === 1 &&
      gesture.chord.modifiers.every((each) => each === 'Shift');
    const keys = gesture.kind === 'press' && !isText ? chordText(gesture.chord) : undefined;
    this.announce({ input: gesture.kind, points: pointsOf(gesture), keys, characters: total }, window);

    const { tally } = this;
    const before = tally.layer;
    // If the input process dies before it answers, anything may have gone.
    tally.layer = this.permissions.background ? 'message' : 'input';
    const { sent, obstacle, at } = await this.hands.call('deliver', this.recipient(window, size), gesture);
    if (sent === 0) tally.layer = before;
    else this.hasPointed ||= pointsOf(gesture).length > 0;
    if (total !== undefined) tally.characters = { sent, total };
    if (obstacle) throw refusalFor({ obstacle, at }, this.signal);
  }

  async operate(window: WindowInfo, input: Direct): Promise<void> {
    const {
      control: { source, key },
      operation,
    } = input;
    // The input process watches for the person only while it delivers.
    const presence = await this.hands.call('presence', Number(window.id));
    if (this.equipment.person.isActive(presence, this.permissions.background)) throw refusal('user_active');
    const total = operation.kind === 'set' ? Array.from(operation.text).length : undefined;
    this.announce({ input: operation.kind, points: pointsOf(input), characters: total }, window);
    const { tally } = this;
    const before = tally.layer;
    tally.layer = source === 'uia' ? 'pattern' : 'message';
    const result = await this.hands.call('operate', Number(window.id), { source, key }, operation);
    if (result === 'done' && total !== undefined) tally.characters = { sent: total, total };
    // A program that gives no answer may have done it all the same, so only the step's own condition can tell.
    if (result === 'done' || result === 'failed') return;
    tally.layer = before;
    if (result === 'unsupported') throw new UnsupportedError();
    throw new PanewrightError('stale_target', 'The control went away after it was found.', 'Read the window again.');
  }

  /** The last link: nothing goes out that is not in the log. */
  announce(event: Omit<Extract<AuditEvent, { type: 'input' }>, 'type'>, window?: WindowInfo): void {
    this.permit('navigate');
    const characters = this.hidesLength ? undefined : event.characters;
    this.equipment.audit.write({ type: 'input', window: window?.id, program: window?.process, ...event, characters });
  }

  /** Gives the focus and the pointer back. With `unlessHolding`, a button that is down keeps them. */
  async rest(unlessHolding = false): Promise<void> {
    const { hands, leases, person } = this.equipment;
    if (!(await hands.call('giveBack', unlessHolding)) || !this.hasKeyboard) return;
    this.hasKeyboard = false;
    await person.noteLoanEnded(await hands.call('presence', 0)).finally(() => leases.releaseKeyboard());
  }

  private recipient(window: WindowInfo, { width, height }: Size): Recipient {
    return {
      ...this.permissions.habitsOf(window),
      window: Number(window.id),
      withPopups: window.client === undefined,
      background: this.permissions.background,
      size: { width, height },
    };
  }
}
