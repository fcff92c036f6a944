import { randomUUID } from 'node:crypto';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

/** The file appears whole or not at all, and only its owner can read it. */
export async function writeAtomically(path: string, content: Buffer | string): Promise<void> {
  const partial = `${path}.${randomUUID()}.partial`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(partial, content, { flag: 'wx', mode: 0o600 });
  await rename(partial, path);
}
