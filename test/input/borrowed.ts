import { expect } from 'vitest';
import type { Gesture } from '../../src/core/gesture.js';
import type { Device, RawEvent } from '../../src/input/device.js';
import type { KeyLevel } from '../../src/input/layout.js';
import { Operator } from '../../src/input/operator.js';

const SIZE = { width: 100, height: 100 };
export const OWNERS_POINTER = { x: 500, y: 400 };

/** An operator that has a window's focus, on a device that hands each event to `receive`. */
export async function borrowed(receive: (event: RawEvent) => void, { levels = [] as KeyLevel[], paceMs = 0 } = {}) {
  const device: Partial<Device> = {
    keyboard: () => ({ levels, capsLock: false, characterRoom: 0 }),
    clientBox: () => ({ x: 30, y: 40, ...SIZE }),
    pointer: () => OWNERS_POINTER,
    focus: () => 1,
    windowAt: () => 1,
    belongsTo: () => true,
    enabledPart: (window) => window,
    shield: () => undefined,
    activate: () => undefined,
    send: (events) => events.map(receive).length > 0,
  };
  const operator = new Operator(device as Device, () => undefined);
  const habits = { typing: 'keys', wakeMs: 0, paceMs } as const;
  const recipient = { window: 1, withPopups: false, background: false, size: SIZE, ...habits };
  await operator.begin();
  expect(await operator.borrow(recipient)).toBeUndefined();
  return { operator, deliver: (gesture: Gesture) => operator.deliver(recipient, gesture) };
}
