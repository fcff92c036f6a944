import { chordText } from '../core/chord.js';
import type { ControlAddress, Operation } from '../core/control.js';
import { pointsOf, type Arrangement, type Gesture } from '../core/gesture.js';
import { world, type Input } from '../core/world.js';
import type { Hands } from '../input/hands.js';
import type { Recipient } from '../input/manner.js';
import type { Presence } from '../input/service.js';
import { boxText } from '../layout/region.js';

/** The calls that change something on the desktop. The others only ask, or put back what was borrowed. */
const INPUTS: Readonly<Record<string, ((...args: never[]) => Input | undefined) | undefined>> = {
  deliver: ({ window }: Recipient, gesture: Gesture) => ({
    does: gestureText(gesture),
    window: String(window),
    points: pointsOf(gesture),
    ...(gesture.kind === 'type' && { text: gesture.text }),
  }),
  operate: (window: number, { key }: ControlAddress, operation: Operation) => ({
    does: `${operation.kind} control ${key}`,
    window: String(window),
    ...(operation.kind === 'set' && { text: operation.text }),
  }),
  arrange: (window: number, arrangement: Arrangement) => ({
    does: arrangement.kind === 'place' ? `place in ${boxText(arrangement.box)}` : arrangement.kind,
    window: String(window),
  }),
  borrow: ({ window }: Recipient, keep?: boolean) => (keep ? { does: 'focus', window: String(window) } : undefined),
  lendClipboard: (text: string) => ({ does: 'lend the clipboard', text }),
  setClipboard: (text: string) => ({ does: 'set the clipboard', text }),
};

function gestureText(gesture: Gesture): string {
  if (gesture.kind === 'type') return 'type';
  const count = 'count' in gesture ? gesture.count : 'notches' in gesture ? gesture.notches : 1;
  return [
    gesture.kind,
    'chord' in gesture && chordText(gesture.chord),
    'modifiers' in gesture && gesture.modifiers?.join('+'),
    'button' in gesture && gesture.button !== 'left' && gesture.button,
    'direction' in gesture && gesture.direction,
    count > 1 && `${count} times`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Hands whose input a recording sees, and a replay intercepts. */
export function throughWorld(hands: Hands): Hands {
  return {
    call: (name, ...args) => {
      const perform = (): Promise<never> => hands.call(name, ...args) as Promise<never>;
      const input = INPUTS[name]?.(...(args as never[]));
      if (input) return world().send(input, perform);
      return name === 'takeCopied' ? world().receive(perform) : perform();
    },
    close: () => hands.close(),
  };
}

const NOBODY: Presence = {
  touchedAt: 0,
  touchedWindowAt: 0,
  earlierInputAt: 0,
  isHoldingKeys: false,
  isInWindow: false,
};
const IDLE_ANSWERS: Readonly<Record<string, unknown>> = { presence: NOBODY, giveBack: true, focus: 0 };

/** For a replay: no process stands behind them, nobody is at the desk, and nothing is in the way. */
export const NO_HANDS: Hands = {
  call: (...[name]) => Promise.resolve(IDLE_ANSWERS[name] as never),
  close: () => undefined,
};
