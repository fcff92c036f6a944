import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, PanewrightError } from './errors.js';

/** The file appears whole or not at all, and only its owner can read it. */
export async function writeAtomically(path: string, content: Buffer | string): Promise<void> {
  const partial = `${path}.${randomUUID()}.partial`;
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(partial, content, { flag: 'wx', mode: 0o600 });
    await rename(partial, path);
  } catch (cause) {
    // On a full disk, the part that was written would keep it full.
    await rm(partial, { force: true }).catch(() => undefined);
    throw writeFailure(path, cause);
  }
}

export function writeFailure(path: string, cause: unknown): PanewrightError {
  return new PanewrightError(
    'write_failed',
    `${path} cannot be written (${messageOf(cause)}).`,
    'Make room on its disk, or make its folder writable.',
    { cause },
  );
}
