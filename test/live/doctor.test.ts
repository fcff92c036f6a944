import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { verdictsIn } from '../lab/diagnosis.js';
import { startDisplay, startXterm, xdotool, type Display } from '../lab/display.js';
import { Lab, run } from '../lab/lab.js';
import { BUILT_CLI } from '../lab/mcp-client.js';

const lab = new Lab();
let display: Display;
beforeAll(async () => {
  display = await startDisplay(lab);
  await startXterm(display, { title: 'Payroll', text: 'Salaries' });
});
afterAll(() => lab.stop());

function newHome() {
  const home = lab.folder('home');
  const env = { ...display.env, PANEWRIGHT_HOME: home };
  return { home, cli: (...args: string[]) => run(process.execPath, [BUILT_CLI, ...args], { env }) };
}

test('read-only, it tries all but input, tells nothing of the screen, and leaves nothing behind', async () => {
  const { home, cli } = newHome();
  const report = await cli('doctor', '--json', '--allow-app', 'xterm');
  const works = { windows: 'ok', capture: 'ok', screenshot: 'ok', ocr: 'ok', controls: 'skipped', input: 'skipped' };
  expect(verdictsIn(report)).toMatchObject(works);
  expect(report).not.toMatch(/Payroll|Salaries|4821/);
  expect(await readdir(home)).toEqual([]);
  await expect(xdotool(display, 'search', '--name', 'Panewright doctor')).rejects.toThrow();
});

test.each([[[]], [['--background']]])('with --allow-input %j, a click and a key arrive', async (flags) => {
  expect(verdictsIn(await newHome().cli('doctor', '--json', '--allow-input', ...flags)).input).toBe('ok');
});

test('it obeys the stop latch and the policy', async () => {
  const { home, cli } = newHome();
  await cli('stop');
  await expect(cli('doctor', '--allow-input')).rejects.toThrow(/failed +input +Input is stopped/);
  await writeFile(join(home, 'policy.toml'), 'programs = ["notepad"]');
  expect(await cli('doctor')).toMatch(/skipped +trial.*\n +Add "node" to programs.*\nskipped +capture/);
});
