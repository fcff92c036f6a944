import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { messageOf, PanewrightError } from '../../core/errors.js';

export interface OutFlags {
  readonly out: string;
  readonly force?: boolean;
}

const taken = (out: string): PanewrightError =>
  new PanewrightError('bad_argument', `${out} already exists.`, 'Give another name, or --force.');

/** Refuses before long work what could not be written after it. */
export function requireFree({ out, force }: OutFlags): void {
  if (!force && existsSync(out)) throw taken(out);
}

export async function writeOut(content: Uint8Array | string, { out, force }: OutFlags, mode?: number): Promise<void> {
  try {
    await writeFile(out, content, { flag: force ? 'w' : 'wx', mode });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') throw taken(out);
    throw new PanewrightError('bad_argument', `${out} cannot be written (${messageOf(error)}).`, 'Give another path.');
  }
}
