import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import lockfile from 'proper-lockfile';
import { writeFailure } from './atomic-file.js';
import { PanewrightError } from './errors.js';

/** A holder renews its lock every second, so a dead one's ends after this. */
const STALE_MS = 5000;
const RETRY_MS = 250;
const OPTIONS = {
  realpath: false,
  stale: STALE_MS,
  update: 1000,
  retries: { retries: (STALE_MS + 2000) / RETRY_MS, factor: 1, minTimeout: RETRY_MS },
  onCompromised: () => undefined,
};

/** Runs `work` while no other process does so for this file. It waits long enough for a dead holder's lock to end. */
export async function withFileLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 }).catch(failedToWrite(path));
  const release = await lockfile.lock(path, OPTIONS).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') return failedToWrite(path)(error);
    throw new PanewrightError('input_leased', `Another run is using ${path}.`, 'Try again when it has finished.');
  });
  // A lock that cannot be removed goes stale.
  return work().finally(() => release().catch(() => undefined));
}

export const failedToWrite =
  (path: string) =>
  (cause: unknown): never => {
    throw writeFailure(path, cause);
  };
