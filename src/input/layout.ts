import type { Chord } from '../core/chord.js';
import { ALT_GR, EUROPEAN_KEY, KEYS, US_KEYS, type ScanCode } from './keys.js';

/** Keys that go down in this order, and come up in the reverse. */
export type Stroke = readonly ScanCode[];

/** What one key types with one set of modifiers. */
export interface KeyLevel {
  readonly key: ScanCode;
  readonly shift: boolean;
  readonly altGr: boolean;
  /** For a dead key, what it types when Space follows. */
  readonly character: string;
  readonly dead: boolean;
}

/** The accent that each dead key puts on the next letter. */
const ACCENTS: Readonly<Record<string, string | undefined>> = {
  '`': '\u0300',
  '´': '\u0301',
  "'": '\u0301',
  '^': '\u0302',
  '~': '\u0303',
  '¨': '\u0308',
  '"': '\u0308',
  '°': '\u030a',
  ˇ: '\u030c',
  '¸': '\u0327',
};

/** A keyboard layout, read backwards: from characters to keys. */
export class Layout {
  private readonly characters = new Map<string, Stroke>();
  private readonly accents = new Map<string, Stroke>();
  private readonly spacingAccents = new Map<string, Stroke>();

  constructor(levels: readonly KeyLevel[]) {
    const strokeOf = ({ key, shift, altGr }: KeyLevel): Stroke => [
      ...(altGr ? [ALT_GR] : []),
      ...(shift ? [KEYS.Shift] : []),
      key,
    ];
    // The simplest way to a character comes last, and stays.
    const cost = ({ key, shift, altGr }: KeyLevel): number =>
      Number(shift) + 2 * Number(key === EUROPEAN_KEY) + 4 * Number(altGr);
    for (const level of levels.toReversed().sort((a, b) => cost(b) - cost(a))) {
      (level.dead ? this.spacingAccents : this.characters).set(level.character, strokeOf(level));
      const accent = level.dead && ACCENTS[level.character];
      if (accent) this.accents.set(accent, strokeOf(level));
    }
  }

  /** Nothing when no keys of this layout type the character. */
  strokesFor(character: string): Stroke[] | undefined {
    const direct = this.characters.get(character);
    if (direct) return [direct];
    const spacing = this.spacingAccents.get(character);
    if (spacing) return [spacing, [KEYS.Space]];
    const parts = character.normalize('NFD');
    const [letter, accent] = [this.characters.get(parts[0]), this.accents.get(parts.slice(1))];
    return letter && accent && [accent, letter];
  }

  /** A letter that the layout lacks, as an Arabic one lacks C, is the key in its place on a US keyboard. */
  strokeOf({ modifiers, key }: Chord): Stroke | undefined {
    const held = modifiers.map((modifier) => KEYS[modifier]);
    if (key === undefined) return held;
    if (key in KEYS) return [...held, KEYS[key as keyof typeof KEYS]];
    const typed = this.characters.get(key.toLowerCase());
    if (typed?.length === 1) return [...held, ...typed];
    // With more modifiers it would be another chord than the one that was judged. Digits keep their keys everywhere.
    const usual = /\w/.test(key) || !typed ? US_KEYS.get(key) : undefined;
    if (usual !== undefined) return [...held, usual];
    return typed && !typed.includes(ALT_GR) ? [...new Set([...held, ...typed])] : undefined;
  }
}
