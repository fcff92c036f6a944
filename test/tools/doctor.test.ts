import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { configPath } from '../../src/core/folders.js';
import { verdictsIn } from '../lab/diagnosis.js';
import { runCli } from './harness.js';

delete process.env.DISPLAY;

// Windows always has a desktop.
test.runIf(process.platform !== 'win32')('with no display it says so once, and writes nothing', async () => {
  const { code, stdout } = await runCli(['doctor']);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^ok +profiles +\d+ profiles, \d+ actions and 0 pictures load\.$/m);
  expect(stdout.match(/^failed.*\n.*/gm)).toEqual([
    expect.stringMatching(/desktop +There is no desktop.*\n +Set DISPLAY/),
  ]);
  expect(stdout).toMatch(/^skipped +input/m);
  expect(await readdir(configPath()).catch(() => [])).toEqual([]);
});

test.each([
  ['policy.toml', 'input = "some"', { policy: 'failed', trial: 'skipped' }],
  ['apps/mine.toml', '[actions.mine]\nsteps = [{ clik = "Save" }]', { policy: 'ok', profiles: 'failed' }],
  ['images/mine.png', 'no picture', { profiles: 'failed' }],
  ['stop.json', '{', { stop: 'limited' }],
])('a broken %s is found', async (name, content, verdicts) => {
  await mkdir(dirname(configPath(name)), { recursive: true });
  await writeFile(configPath(name), content);
  const { stdout } = await runCli(['doctor', '--json']);
  await rm(configPath(name));
  expect(verdictsIn(stdout)).toMatchObject(verdicts);
});
