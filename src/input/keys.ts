import type { Modifier, NamedKey } from '../core/chord.js';

/** A physical key, by its PC scan code (set 1), which is what remote clients forward. An extended key has 0xE0 in front. */
export type ScanCode = number;

export const CAPS_LOCK: ScanCode = 0x3a;
export const ALT_GR: ScanCode = 0xe038;

export const KEYS: Record<Modifier | NamedKey, ScanCode> = {
  Ctrl: 0x1d,
  Alt: 0x38,
  Shift: 0x2a,
  Win: 0xe05b,
  Enter: 0x1c,
  Tab: 0x0f,
  Escape: 0x01,
  Space: 0x39,
  Backspace: 0x0e,
  Delete: 0xe053,
  Insert: 0xe052,
  Menu: 0xe05d,
  Left: 0xe04b,
  Right: 0xe04d,
  Up: 0xe048,
  Down: 0xe050,
  Home: 0xe047,
  End: 0xe04f,
  PageUp: 0xe049,
  PageDown: 0xe051,
  F1: 0x3b,
  F2: 0x3c,
  F3: 0x3d,
  F4: 0x3e,
  F5: 0x3f,
  F6: 0x40,
  F7: 0x41,
  F8: 0x42,
  F9: 0x43,
  F10: 0x44,
  F11: 0x57,
  F12: 0x58,
};

/** Beside the left Shift. Systems disagree on what it types in a US layout. */
export const EUROPEAN_KEY: ScanCode = 0x56;
const RIGHT_CTRL = 0xe01d;

/** What Linux and Windows call each extended key. Linux numbers the other keys as their scan codes do. */
export const EXTENDED_KEYS: ReadonlyMap<ScanCode, { readonly evdev: number; readonly virtualKey: number }> = new Map([
  [RIGHT_CTRL, { evdev: 97, virtualKey: 0xa3 }],
  [ALT_GR, { evdev: 100, virtualKey: 0xa5 }],
  [KEYS.Home, { evdev: 102, virtualKey: 0x24 }],
  [KEYS.Up, { evdev: 103, virtualKey: 0x26 }],
  [KEYS.PageUp, { evdev: 104, virtualKey: 0x21 }],
  [KEYS.Left, { evdev: 105, virtualKey: 0x25 }],
  [KEYS.Right, { evdev: 106, virtualKey: 0x27 }],
  [KEYS.End, { evdev: 107, virtualKey: 0x23 }],
  [KEYS.Down, { evdev: 108, virtualKey: 0x28 }],
  [KEYS.PageDown, { evdev: 109, virtualKey: 0x22 }],
  [KEYS.Insert, { evdev: 110, virtualKey: 0x2d }],
  [KEYS.Delete, { evdev: 111, virtualKey: 0x2e }],
  [KEYS.Win, { evdev: 125, virtualKey: 0x5b }],
  [KEYS.Menu, { evdev: 127, virtualKey: 0x5d }],
]);

/** Both keys of each modifier. */
export const MODIFIER_KEYS = {
  Ctrl: [KEYS.Ctrl, RIGHT_CTRL],
  Alt: [KEYS.Alt, ALT_GR],
  Shift: [KEYS.Shift, 0x36],
} as const;

const row = (first: ScanCode, labels: string): [string, ScanCode][] =>
  Array.from(labels, (label, index) => [label, first + index]);

/** The keys that type, by their labels on a US keyboard. */
export const US_KEYS: ReadonlyMap<string, ScanCode> = new Map([
  ...row(0x02, '1234567890-='),
  ...row(0x10, 'QWERTYUIOP[]'),
  ...row(0x1e, "ASDFGHJKL;'`"),
  ...row(0x2b, '\\ZXCVBNM,./'),
]);

/**
 * Those, and two more. X also offers brackets and the
 * euro on keys that few keyboards have, and remote desktops drop them.
 */
export const TYPING_KEYS: readonly ScanCode[] = [...US_KEYS.values(), KEYS.Space, EUROPEAN_KEY];
