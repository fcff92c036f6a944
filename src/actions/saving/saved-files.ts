import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { writeAtomically } from '../../core/atomic-file.js';
import { badUse, PanewrightError } from '../../core/errors.js';
import { withFileLock } from '../../core/file-lock.js';
import { configPath } from '../../core/folders.js';
import { savedPath } from '../action-book.js';
import type { Draft } from './draft.js';

const MAX_BYTES = 200_000;

/** The first line tells a file that is as it was saved from one that the owner has worked on. */
const sealed = (body: string): string =>
  `# Saved by Panewright (${createHash('sha256').update(body).digest('hex').slice(0, 16)}). Once edited, only you can delete it.\n${body}`;

/** One step to a line, which a TOML library would spread over a table each. */
export function tomlOf(name: string, { steps, ...fields }: Draft['definition']): string {
  const hasContent = ([, value]: [string, unknown]): boolean => Object.keys(value ?? {}).length > 0;
  return [
    ...['version = 1', '', `[actions.${name}]`],
    ...Object.entries(fields).filter(hasContent).map(pairText),
    ...['steps = [', ...steps.map((step) => `  ${valueText(step)},`), ']', ''],
  ].join('\n');
}

const pairText = ([key, value]: [string, unknown]): string => `${key} = ${valueText(value)}`;

function valueText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(valueText).join(', ')}]`;
  if (typeof value === 'object' && value) return `{ ${Object.entries(value).map(pairText).join(', ')} }`;
  if (typeof value === 'string' && value.includes('\\') && !/['\p{Cc}]/u.test(value)) return `'${value}'`;
  // But for this one character, what JSON writes is TOML.
  return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
}

/** Gives the file's path. */
export async function writeSaved(name: string, toml: string): Promise<string> {
  const path = savedPath(name);
  if (Buffer.byteLength(toml) > MAX_BYTES)
    throw new PanewrightError('too_large', `A saved action is at most ${MAX_BYTES} bytes.`, 'Save fewer steps.');
  await withFileLock(path, async () => {
    if (existsSync(path)) throw badUse(`${path} exists, and is never overwritten.`, 'Give another name.');
    await writeAtomically(path, sealed(toml));
  });
  return path;
}

/** By their files alone, so that the list is there even when some file has a mistake. */
export async function savedNames(): Promise<string[]> {
  const files = await readdir(configPath('apps')).catch(() => []);
  return files.flatMap((file) => /^saved-([\w-]+)\.toml$/.exec(file)?.[1] ?? []).sort();
}

export async function deleteSaved(name: string): Promise<void> {
  const path = savedPath(name);
  const content = await readFile(path, 'utf8').catch(() => undefined);
  if (content === undefined) throw badUse(`No action was saved as "${name}".`, 'history lists those that were.');
  if (content !== sealed(content.slice(content.indexOf('\n') + 1)))
    throw new PanewrightError('not_allowed', `${path} is not as it was saved.`, 'Only its owner can delete it.');
  await rm(path);
}
