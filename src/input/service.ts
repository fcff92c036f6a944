import type { Arrangement, Gesture } from '../core/gesture.js';
import type { Device } from './device.js';
import { LentClipboard } from './lent-clipboard.js';
import { moveFocus } from './loan.js';
import type { Delivery, Hindrance, Obstacle, Recipient } from './manner.js';
import { Operator } from './operator.js';
import type { Alarm } from './person.js';

/** What is known of the person. Times are by the wall clock, and 0 is never. */
export interface Presence {
  readonly touchedAt: number;
  readonly touchedWindowAt: number;
  /** The last input from anyone before this process began to watch, which may have been another Panewright's. */
  readonly earlierInputAt: number;
  readonly isHoldingKeys: boolean;
  readonly isInWindow: boolean;
}

/** All that can be asked of the input process. */
export interface InputCalls {
  presence(window: number): Promise<Presence>;
  begin(): Promise<void>;
  vet(recipient: Recipient, gesture?: Gesture): Promise<Hindrance | undefined>;
  borrow(recipient: Recipient, keep?: boolean): Promise<Obstacle | undefined>;
  deliver(recipient: Recipient, gesture: Gesture): Promise<Delivery>;
  keepPointer(): void;
  interrupt(): void;
  /** With `unlessHolding`, does nothing while a button is down, and says whether it gave back. */
  giveBack(unlessHolding?: boolean): Promise<boolean>;
  arrange(window: number, arrangement: Arrangement): Promise<void>;
  focus(): Promise<number>;
  /** Moves the focus to `to`, if `from` has taken it. */
  returnFocus(from: number, to: number): Promise<void>;
  lendClipboard(text: string): Promise<boolean>;
  /** False once the person has done anything, since what comes to the clipboard may then be theirs. */
  takeCopied(): Promise<string | false | undefined>;
  returnClipboard(when: 'now' | 'late' | 'after copy'): Promise<void>;
  setClipboard(text: string): Promise<void>;
}

export interface InputService {
  readonly calls: InputCalls;
  /** Lets go of everything, and resolves when the process may end. */
  finish(): Promise<void>;
}

export async function startService(device: Device, onAlarm: (alarm: Alarm) => void): Promise<InputService> {
  const operator = new Operator(device, onAlarm);
  const clipboard = new LentClipboard(device.clipboard);
  const { person } = operator;
  person.placed(await device.pointer());
  // A window may close between a touch and the question of where it went.
  await device.watch((touch) => void operator.notice(touch).catch(() => undefined));
  const earlierInputAt = Date.now() - (await device.idleMs());
  let lentAt = 0;

  const calls: InputCalls = {
    presence: async (window) => ({
      touchedAt: person.touchedAt,
      touchedWindowAt: await person.touchedWindowAt(window),
      earlierInputAt,
      isHoldingKeys: !operator.isHolding && (await device.isAnythingDown()),
      isInWindow: await device.belongsTo(await device.focus(), window),
    }),
    begin: () => operator.begin(),
    vet: (recipient, gesture) => operator.vet(recipient, gesture),
    borrow: (recipient, keep) => operator.borrow(recipient, keep),
    deliver: (recipient, gesture) => operator.deliver(recipient, gesture),
    keepPointer: () => operator.keepPointer(),
    interrupt: () => operator.interrupt('interrupted'),
    giveBack: async (unlessHolding) => !(unlessHolding && operator.isHolding) && operator.giveBack().then(() => true),
    arrange: async (window, arrangement) => device.arrange(window, arrangement),
    focus: async () => device.focus(),
    returnFocus: async (from, to) => {
      if (to !== 0 && to !== from && (await device.belongsTo(await device.focus(), from))) await moveFocus(device, to);
    },
    lendClipboard: (text) => {
      lentAt = Date.now();
      return clipboard.lend(text);
    },
    takeCopied: async () => person.touchedAt < lentAt && clipboard.takeCopied(),
    returnClipboard: async (when) =>
      when === 'late'
        ? clipboard.giveBackLate()
        : clipboard.giveBack(when === 'after copy' && person.touchedAt < lentAt),
    setClipboard: (text) => clipboard.replace(text),
  };
  return {
    calls,
    async finish() {
      operator.interrupt('interrupted');
      await operator.giveBack().finally(() => clipboard.outlive());
    },
  };
}
