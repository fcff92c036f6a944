import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packageFile } from '../../src/core/package-file.js';
import { Page } from '../drawing/page.js';
import { AWKWARD_NAME, installPackage, pack } from '../lab/install-package.js';
import { Lab, run } from '../lab/lab.js';

const lab = new Lab();
let tarball: string;
beforeAll(async () => void (tarball = await pack(lab)));
afterAll(() => lab.stop());

/** A repository of the working tree as it is now, so that the test covers changes that are not yet committed. */
async function gitUrl(): Promise<string> {
  const repository = lab.folder('repository');
  await run('git', ['init', '--quiet', repository]);
  const git = (...args: string[]) =>
    run('git', [`--git-dir=${repository}/.git`, `--work-tree=${packageFile('.')}`, ...args]);
  await git('add', '--all');
  await git('-c', 'user.name=lab', '-c', 'user.email=lab@localhost', 'commit', '--no-gpg-sign', '--message=Snapshot');
  return `git+${pathToFileURL(repository).href}`;
}

/** Runs with no network, and gives every system call that changed a file or reached for an address. */
async function runWatched(project: string, command: string[]): Promise<{ output: string; effects: string[] }> {
  const [home, log] = [lab.folder('home'), join(lab.folder('trace'), 'calls')];
  const strace = ['strace', '--follow-forks', '--seccomp-bpf', '--trace=%file,%network', '--output', log];
  const output = await run('unshare', ['--map-root-user', '--net', ...strace, ...command], {
    cwd: project,
    env: { HOME: home, DISPLAY: undefined },
  });
  const calls = (await run('cat', [log])).split('\n');
  expect(calls.some((call) => call.includes('recording.jsonl'))).toBe(true);
  const effect = /O_WRONLY|O_RDWR|O_CREAT|AF_INET|^\d+ +(creat|mkdir|rename|unlink|link|symlink|truncate)/;
  return { output, effects: calls.filter((call) => effect.test(call)) };
}

const DEMO = packageFile('captures/demo');
const HEADLINE = 'Order 4821 is waiting for approval';

test.each([
  ['the tarball', () => installPackage(lab, tarball)],
  ['the tarball, with scripts off', () => installPackage(lab, tarball, '--ignore-scripts')],
  ['a git URL', async () => installPackage(lab, await gitUrl())],
])('installed from %s, it reads with no network and writes no file', { timeout: 600_000 }, async (_, install) => {
  const project = await install();
  const library = `
    const panewright = (await import('panewright')).createPanewright({ replay: process.argv[1] });
    console.log((await panewright.read({ check: true })).text);
    await panewright.close();`;
  for (const command of [
    ['node_modules/.bin/panewright', 'read', '--replay', DEMO],
    [process.execPath, '--input-type=module', '--eval', library, DEMO],
  ]) {
    const { output, effects } = await runWatched(project, command);
    expect(output).toContain(HEADLINE);
    expect(effects).toEqual([]);
  }
});

test('in a folder with an awkward name, and with its home in another, it keeps and uses what it is given', async () => {
  const [project, home] = [await installPackage(lab, tarball, '--ignore-scripts'), lab.folder(AWKWARD_NAME)];
  const screen = await new Page(300, 100).icon(30, 30).save(join(home, 'screen.png'));
  const cli = (...args: string[]) =>
    run('node_modules/.bin/panewright', [...args, '--replay', screen], {
      cwd: project,
      env: { PANEWRIGHT_HOME: home },
    });
  expect(await cli('calibrate', 'image:точка=38,38', '--out', 'check.png')).toContain(join(home, 'images/точка.png'));
  expect(await cli('find', 'image:точка')).toContain('at 38,38');
  expect(existsSync(join(project, 'node_modules/panewright/skills/panewright/SKILL.md'))).toBe(true);
});
