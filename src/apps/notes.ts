import { existsSync } from 'node:fs';
import { stringify } from 'smol-toml';
import { z } from 'zod';
import { writeAtomically } from '../core/atomic-file.js';
import { PanewrightError } from '../core/errors.js';
import { withFileLock } from '../core/file-lock.js';
import { configPath } from '../core/folders.js';
import { formatVersion, readTomlFile } from '../core/toml-file.js';
import { defuse } from '../core/untrusted.js';
import { lowerCaseName } from './profile.js';

/** Every call of `apps` shows them all, so together they stay under 2,500 tokens. */
const MOST_NOTES = 40;
const MOST_FOR_AN_APP = 12;

export const appName = lowerCaseName.regex(/^[a-z\d][\w.-]{0,31}$/, 'a name is up to 32 letters, digits, ., - and _');
export const noteText = z
  .string()
  .overwrite((text) => defuse(text).trim())
  .min(1)
  .max(200);

const noteSchema = z.strictObject({ number: z.int().min(1), app: appName, text: noteText });
const fileSchema = z.strictObject({ version: formatVersion, notes: z.array(noteSchema).max(MOST_NOTES).default([]) });

/** What an agent wrote down about an app. It may have come from a screen, so `text` is untrusted. */
export type Note = Readonly<z.output<typeof noteSchema>>;

const pathOf = (): string => configPath('notes.toml');

export async function loadNotes(): Promise<Note[]> {
  return existsSync(pathOf()) ? (await readTomlFile(pathOf(), fileSchema)).notes : [];
}

/** When there is no room, no older note makes way: a flood must not wash out what is known. */
export function addNote(app: string, text: string): Promise<void> {
  return changeNotes((notes) => {
    const own = notes.filter((note) => note.app === app);
    if (own.some((note) => note.text === text)) return notes;
    if (own.length < MOST_FOR_AN_APP && notes.length < MOST_NOTES)
      return [...notes, { number: Math.max(0, ...notes.map(({ number }) => number)) + 1, app, text }];
    const cause = `There are at most ${MOST_FOR_AN_APP} notes about an app, and ${MOST_NOTES} in all.`;
    throw new PanewrightError('too_large', cause, 'Forget one first.');
  });
}

export function forgetNote(number: number): Promise<void> {
  return changeNotes((notes) => {
    if (notes.some((note) => note.number === number)) return notes.filter((note) => note.number !== number);
    throw new PanewrightError('bad_argument', `There is no note ${number}.`, 'apps lists them.');
  });
}

function changeNotes(change: (notes: Note[]) => Note[]): Promise<void> {
  return withFileLock(pathOf(), async () => {
    const notes = change(await loadNotes());
    await writeAtomically(pathOf(), `${stringify({ version: 1, notes })}\n`);
  });
}
