import type { Profile } from '../apps/profile.js';
import { parseChord, type Chord } from '../core/chord.js';
import type { Gesture } from '../core/gesture.js';

export const USUAL_KEYS = {
  newline: parseChord('Shift+Enter'),
  // The classic edit control of Windows knows no Ctrl+A, and a canvas may know nothing else.
  select_all: ['Ctrl+Home', 'Ctrl+Shift+End', 'Ctrl+A'].map((keys) => parseChord(keys)),
  copy: parseChord('Ctrl+C'),
  paste: parseChord('Ctrl+V'),
};

export const press = (chord: Chord): Gesture => ({ kind: 'press', chord, count: 1 });

export function keyFor(job: 'copy' | 'paste', profiles: readonly Profile[]): Chord {
  return profiles.map(({ input }) => input[job]).find((chord) => chord !== undefined) ?? USUAL_KEYS[job];
}

/** The first that a profile gives, else the usual one; none if any profile forbids it. */
export function settingOf<T>(settings: readonly (T | false | undefined)[], usual: T | false): T | undefined {
  return settings.includes(false) ? undefined : [...settings, usual].find((each): each is T => Boolean(each));
}
