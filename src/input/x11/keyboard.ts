import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from '../../platform/x11/connection.js';
import { characterOf, keyboardState, keySymbols, symbolNamed, symbolOf } from '../../platform/x11/devices.js';
import type { Keyboard } from '../device.js';
import { ALT_GR, EXTENDED_KEYS, KEYS, TYPING_KEYS, type ScanCode } from '../keys.js';
import type { KeyLevel } from '../layout.js';

/** X numbers a key this much higher than Linux does. */
const OFFSET = 8;
/** Programs fetch a changed layout in their own time, and do not say when they have it. */
const REMAP_MS = 40;

export const keyCodeOf = (key: ScanCode): number => OFFSET + (EXTENDED_KEYS.get(key)?.evdev ?? key);

export function scanCodeOf(keyCode: number): ScanCode {
  return [...EXTENDED_KEYS].find(([, { evdev }]) => evdev + OFFSET === keyCode)?.[0] ?? keyCode - OFFSET;
}

/** What each dead key types before a space. */
const DEAD_KEYS = new Map(
  Object.entries({
    grave: '`',
    acute: "'",
    circumflex: '^',
    tilde: '~',
    diaeresis: '"',
    abovering: '°',
    caron: 'ˇ',
    cedilla: '¸',
  }).map(([name, character]) => [symbolNamed(`dead_${name}`), character]),
);

/** The layout, and the key codes that it leaves unused: X can send a character only by giving it one of those. */
export class X11Keyboard {
  private spare: number[] = [];
  private readonly lent = new Map<string, number>();

  constructor(private readonly x: Connection) {}

  async read(): Promise<Keyboard> {
    // Each keyboard has a layout of its own, and X tells that of the one used last. It drops this release unseen.
    const xtest = await this.x.extension('xtest');
    xtest.FakeInput(xtest.KeyRelease, keyCodeOf(KEYS.F12), 0, this.x.root, 0, 0);
    const [symbols, { group, capsLock }] = await Promise.all([keySymbols(this.x), keyboardState(this.x)]);
    this.spare = [...symbols].filter(([code, row]) => code > OFFSET && !row.some(Boolean)).map(([code]) => code);
    const hasAltGr = symbols.get(keyCodeOf(ALT_GR))?.[0] === symbolNamed('ISO_Level3_Shift');
    // A row holds the first two levels of the first two layouts, and then the first layout's other two.
    const columns = group === 0 ? [0, 1, ...(hasAltGr ? [4, 5] : [])] : group === 1 ? [2, 3] : [];
    const levels = TYPING_KEYS.flatMap((key) =>
      columns.flatMap((column): KeyLevel[] => {
        const symbol = symbols.get(keyCodeOf(key))?.at(column) ?? 0;
        const character = DEAD_KEYS.get(symbol) ?? characterOf(symbol);
        const level = { key, shift: column % 2 === 1, altGr: column >= 4, dead: DEAD_KEYS.has(symbol) };
        return character === undefined ? [] : [{ ...level, character }];
      }),
    );
    return { levels, capsLock, characterRoom: this.spare.length };
  }

  /** The key keeps its character until `restore`, since a program looks its meaning up only when it gets to it. */
  async lendKey(character: string): Promise<void> {
    if (this.lent.has(character)) return;
    const code = this.spare.pop() ?? 0;
    this.x.client.ChangeKeyboardMapping(code, 2, [symbolOf(character), symbolOf(character)]);
    this.lent.set(character, code);
    await sleep(REMAP_MS);
  }

  keyCodeFor(character: string): number {
    return this.lent.get(character) ?? 0;
  }

  restore(): void {
    for (const code of this.lent.values()) this.x.client.ChangeKeyboardMapping(code, 2, [0, 0]);
    this.lent.clear();
  }
}
