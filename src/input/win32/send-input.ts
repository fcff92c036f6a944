import type { Button, Direction } from '../../core/gesture.js';
import { GetLastError } from '../../platform/win32/api.js';
import * as api from '../../platform/win32/input-api.js';
import type { RawEvent } from '../device.js';
import { layoutOf, virtualKeyOf } from './keyboard.js';

/** In `dwExtraInfo`, tells Panewright's input from everyone else's; the "injected" flag is set for on-screen keyboards too. */
export const OUR_MARK = 0x50414e45;

/** A 64-bit INPUT: its type, then the union from byte 8. */
const INPUT_BYTES = 40;
const INPUT_KEYBOARD = 1;
const KEYEVENTF = { EXTENDEDKEY: 1, KEYUP: 2, UNICODE: 4, SCANCODE: 8 };
const MOUSEEVENTF = { MOVE: 1, WHEEL: 0x800, HWHEEL: 0x1000, VIRTUALDESK: 0x4000, ABSOLUTE: 0x8000 };
/** The flag of each release is twice that of its press. */
const BUTTON_DOWN: Record<Button, number> = { left: 2, right: 8, middle: 0x20 };
const SWAPPED: Record<Button, Button> = { left: 'right', right: 'left', middle: 'middle' };
const SM_SWAPBUTTON = 23;
const SM_VIRTUALSCREEN = [76, 77, 78, 79];

export const isSideways = (direction: Direction): boolean => direction === 'left' || direction === 'right';
export const wheelDelta = (direction: Direction): number => (direction === 'up' || direction === 'right' ? 120 : -120);

/** One call, into which Windows lets no other input. With no events, a move by nothing. */
export function sendInput(events: readonly RawEvent[]): void {
  const inputs = events.length > 0 ? events.flatMap(inputsOf) : [mouse(MOUSEEVENTF.MOVE)];
  if (api.SendInput(inputs.length, Buffer.concat(inputs), INPUT_BYTES) !== inputs.length)
    throw new Error(`Windows blocked the input (error ${GetLastError()})`);
}

function inputsOf(event: RawEvent): Buffer[] {
  switch (event.kind) {
    case 'key': {
      // Remote clients forward the scan code, and Wine needs the virtual key.
      const flags = (event.key > 0xff ? KEYEVENTF.EXTENDEDKEY : 0) | (event.down ? 0 : KEYEVENTF.KEYUP);
      const virtualKey = virtualKeyOf(event.key, layoutOf(api.GetForegroundWindow()));
      return [keyboard(virtualKey, event.key & 0xff, KEYEVENTF.SCANCODE | flags)];
    }
    case 'character':
      return event.character
        .split('')
        .flatMap((unit) => [0, KEYEVENTF.KEYUP].map((up) => keyboard(0, unit.charCodeAt(0), KEYEVENTF.UNICODE | up)));
    case 'move': {
      const [left, top, width, height] = SM_VIRTUALSCREEN.map((metric) => api.GetSystemMetrics(metric));
      // The middle of the pixel, which no rounding moves to the next.
      const scaled = (offset: number, extent: number): number => Math.floor(((offset + 0.5) * 65536) / extent);
      const flags = MOUSEEVENTF.MOVE | MOUSEEVENTF.ABSOLUTE | MOUSEEVENTF.VIRTUALDESK;
      return [mouse(flags, 0, scaled(event.to.x - left, width), scaled(event.to.y - top, height))];
    }
    case 'button': {
      const physical = api.GetSystemMetrics(SM_SWAPBUTTON) ? SWAPPED[event.button] : event.button;
      return [mouse(BUTTON_DOWN[physical] * (event.down ? 1 : 2))];
    }
    case 'wheel':
      return [mouse(isSideways(event.direction) ? MOUSEEVENTF.HWHEEL : MOUSEEVENTF.WHEEL, wheelDelta(event.direction))];
  }
}

function keyboard(virtualKey: number, scan: number, flags: number): Buffer {
  const input = Buffer.alloc(INPUT_BYTES);
  input.writeUInt32LE(INPUT_KEYBOARD, 0);
  input.writeUInt16LE(virtualKey, 8);
  input.writeUInt16LE(scan, 10);
  input.writeUInt32LE(flags, 12);
  input.writeUInt32LE(OUR_MARK, 24);
  return input;
}

function mouse(flags: number, data = 0, x = 0, y = 0): Buffer {
  return Buffer.from(Int32Array.of(0, 0, x, y, data, flags, 0, 0, OUR_MARK, 0).buffer);
}
