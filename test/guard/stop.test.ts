import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { resume, stop, stopRefusal } from '../../src/guard/stop.js';
import { scratch } from '../tools/harness.js';

test('a stop that cannot be written still holds in the process that heard it', async () => {
  const home = join(scratch, 'home');
  await writeFile(home, 'a file, where the folder should be');
  vi.stubEnv('PANEWRIGHT_HOME', home);
  await expect(stop('chord')).rejects.toMatchObject({ code: 'write_failed' });
  expect(stopRefusal()?.code).toBe('stopped');
  await rm(home);
  await resume();
  expect(stopRefusal()).toBeUndefined();
});
