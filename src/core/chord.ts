import { PanewrightError } from './errors.js';
import { asIs, type Fill } from './template.js';

export const MODIFIERS = ['Ctrl', 'Alt', 'Shift', 'Win'] as const;
export type Modifier = (typeof MODIFIERS)[number];

export const NAMED_KEYS = [
  ...(['Enter', 'Tab', 'Escape', 'Space', 'Backspace', 'Delete', 'Insert', 'Menu'] as const),
  ...(['Left', 'Right', 'Up', 'Down', 'Home', 'End', 'PageUp', 'PageDown'] as const),
  ...(['F1', 'F2', 'F3', 'F4', 'F5', 'F6', 'F7', 'F8', 'F9', 'F10', 'F11', 'F12'] as const),
];
export type NamedKey = (typeof NAMED_KEYS)[number];

const MOST_QUOTED = 40;

const OTHER_NAMES = {
  control: 'Ctrl',
  super: 'Win',
  meta: 'Win',
  windows: 'Win',
  return: 'Enter',
  esc: 'Escape',
  del: 'Delete',
  ins: 'Insert',
  pgup: 'PageUp',
  pgdn: 'PageDown',
  arrowleft: 'Left',
  arrowright: 'Right',
  arrowup: 'Up',
  arrowdown: 'Down',
  plus: '+',
};
const NAMES = new Map([
  ...[...MODIFIERS, ...NAMED_KEYS].map((name) => [name.toLowerCase(), name] as const),
  ...Object.entries(OTHER_NAMES),
]);

/** Keys that are down together. Equal chords have equal text, however they were spelt. */
export interface Chord {
  /** In the order of `MODIFIERS`. */
  readonly modifiers: readonly Modifier[];
  /** A named key, or a character with letters in capitals; none for modifiers alone. */
  readonly key?: string;
}

/** Parses `Ctrl+Shift+S`. A value that `fill` puts in can only be the one character, never the name of a key. */
export function parseChord(source: string, fill: Fill = asIs): Chord {
  const parts = source
    .trim()
    .split(/(?<=[^+\s])\s*\+\s*/)
    .map((part) => NAMES.get(part.toLowerCase().replace(/(?<=\w)[ _](?=\w)/, '')) ?? characterIn(part, fill));
  const modifiers = MODIFIERS.filter((modifier) => parts.includes(modifier));
  const keys = parts.filter((part) => !(MODIFIERS as readonly string[]).includes(part));
  if (keys.length > 1) throw badChord('A chord has one key besides its modifiers.');
  return { modifiers, key: keys.at(0) };
}

export function chordText({ modifiers, key }: Chord): string {
  return [...modifiers, ...(key === undefined ? [] : [key])].join('+');
}

function characterIn(part: string, fill: Fill): string {
  const character = fill(part);
  if (/^[!-~]$/.test(character)) return character.toUpperCase();
  throw badChord(
    character === part
      ? `"${part.slice(0, MOST_QUOTED)}" is not a key.`
      : `The value of ${part} is not one ASCII character.`,
  );
}

function badChord(cause: string): PanewrightError {
  const names = NAMED_KEYS.filter((name) => !/^F\d/.test(name)).join(', ');
  return new PanewrightError('bad_argument', cause, `Give a chord such as Ctrl+S. Keys: ${names}, F1 to F12.`);
}
