import * as api from '../../platform/win32/input-api.js';
import { creatorOf } from '../../platform/win32/windows.js';
import type { Keyboard } from '../device.js';
import { EXTENDED_KEYS, KEYS, TYPING_KEYS, type ScanCode } from '../keys.js';
import type { KeyLevel } from '../layout.js';

const MAPVK_VSC_TO_VK_EX = 3;
const [VK_SHIFT, VK_CONTROL, VK_MENU, VK_CAPITAL, VK_SPACE] = [0x10, 0x11, 0x12, 0x14, 0x20];
const DOWN = 0x80;

/** Each thread has a layout of its own. */
export const layoutOf = (window: number): number => api.GetKeyboardLayout(creatorOf(window).thread);

export function virtualKeyOf(key: ScanCode, layout: number): number {
  return EXTENDED_KEYS.get(key)?.virtualKey ?? api.MapVirtualKeyExW(key, MAPVK_VSC_TO_VK_EX, layout);
}

export function readKeyboard(window: number): Keyboard {
  const layout = layoutOf(window);
  const levelOf = (key: ScanCode, shift: boolean, altGr: boolean): KeyLevel[] => {
    const state = new Uint8Array(256);
    if (shift) state[VK_SHIFT] = DOWN;
    if (altGr) state[VK_CONTROL] = state[VK_MENU] = DOWN;
    const text = new Uint16Array(4);
    const length = api.ToUnicodeEx(virtualKeyOf(key, layout), key, state, text, text.length, 0, layout);
    const character = String.fromCharCode(text[0]);
    // A dead key stays pending in this thread until something follows it.
    if (length < 0) api.ToUnicodeEx(VK_SPACE, KEYS.Space, new Uint8Array(256), text, text.length, 0, layout);
    return Math.abs(length) === 1 && character >= ' ' ? [{ key, shift, altGr, character, dead: length < 0 }] : [];
  };
  const levels = TYPING_KEYS.flatMap((key) =>
    [false, true].flatMap((altGr) => [false, true].flatMap((shift) => levelOf(key, shift, altGr))),
  );
  return { levels, capsLock: (api.GetKeyState(VK_CAPITAL) & 1) !== 0, characterRoom: Infinity };
}
