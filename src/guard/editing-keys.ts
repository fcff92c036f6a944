import { isMessenger, type Profile } from '../apps/profile.js';
import { parseChord, type Chord } from '../core/chord.js';
import { PanewrightError } from '../core/errors.js';
import type { Gesture } from '../core/gesture.js';
import { holdsKey } from './held-back.js';

export const USUAL_KEYS = {
  newline: parseChord('Shift+Enter'),
  // The classic edit control of Windows knows no Ctrl+A, and a canvas may know nothing else.
  select_all: ['Ctrl+Home', 'Ctrl+Shift+End', 'Ctrl+A'].map((keys) => parseChord(keys)),
  copy: parseChord('Ctrl+C'),
  paste: parseChord('Ctrl+V'),
};

export const press = (chord: Chord): Gesture => ({ kind: 'press', chord, count: 1 });

/** Any of the apps may have the focus, so the chord must be harmless in all of them. */
export function copyKey(profiles: readonly Profile[]): Chord {
  const candidates = [...profiles.flatMap(({ input }) => input.copy ?? []), USUAL_KEYS.copy];
  const chord = candidates.find((each) => !profiles.some((profile) => holdsKey(profile, each)));
  if (chord) return chord;
  throw new PanewrightError('irreversible', 'No chord for copying is harmless in every app that shows.', 'Use read.');
}

/** An app that can send knows best, since another's chord may do anything there. */
export function pasteKey(profiles: readonly Profile[]): Chord {
  const deciding = profiles.some(isMessenger) ? profiles.filter(isMessenger) : profiles;
  return deciding.flatMap(({ input }) => input.paste ?? []).at(0) ?? USUAL_KEYS.paste;
}

/** None where a line break might submit a form or run a command. */
export function newlineKey(
  inField: readonly Profile[],
  onScreen: readonly Profile[],
  field: 'draft' | 'text area' | 'other',
): Chord | undefined {
  // A terminal may be known only by its title, which is outside the field; a draft may quote a prompt.
  if (field !== 'draft' && onScreen.some(({ input }) => input.newline === false)) return undefined;
  const deciding = inField.filter((profile) => field !== 'other' || !isMessenger(profile));
  return (
    deciding.flatMap(({ input }) => input.newline || []).at(0) ?? (field === 'other' ? undefined : USUAL_KEYS.newline)
  );
}

export function selectAllKeys(profiles: readonly Profile[]): Chord[] {
  if (profiles.some(({ input }) => input.select_all === false))
    throw new PanewrightError('focus_unknown', 'This is no field that can be cleared.', 'Use type.');
  return profiles.map(({ input }) => input.select_all).find((keys) => Array.isArray(keys)) ?? USUAL_KEYS.select_all;
}
