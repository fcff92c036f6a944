import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { resume, stop, stopRefusal, toggleByChord } from '../../src/guard/stop.js';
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

test('a press of the chord that is heard twice, and late, toggles once', async () => {
  vi.stubEnv('PANEWRIGHT_HOME', join(scratch, 'chord'));
  const stoppedAfter = (pressedAt: number) => toggleByChord(pressedAt).then(() => stopRefusal() !== undefined);
  const [first, second] = [Date.now() - 9000, Date.now() - 5000];
  expect([await stoppedAfter(first), await stoppedAfter(first + 20)]).toEqual([true, true]);
  expect([await stoppedAfter(second), await stoppedAfter(second - 20)]).toEqual([false, false]);
  await stop('command');
  expect(await stoppedAfter(second)).toBe(true);
});
