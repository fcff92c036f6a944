import { expect, onTestFinished, test, vi } from 'vitest';
import { packageFile } from '../../src/core/package-file.js';
import { KillableChild, StuckError } from '../../src/platform/killable.js';
import { run } from '../lab/lab.js';

type Calls = { pid(): number; reverse(bytes: Uint8Array): Uint8Array; block(): void; crash(): void };

const SCRIPT = packageFile('test/platform/blocking-child.js');

function start(limitMs = 30_000): KillableChild<Calls> {
  const child = new KillableChild<Calls>(SCRIPT, limitMs);
  onTestFinished(() => child.close());
  return child;
}

const ended = (pid: number) => vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), 30_000);

test('calls made together each get their own answer', async () => {
  const child = start();
  const answers = await Promise.all([1, 2].map((n) => child.call('reverse', Uint8Array.of(n, 0))));
  expect(answers).toEqual([Uint8Array.of(0, 1), Uint8Array.of(0, 2)]);
});

test('a blocked child is killed, and the call behind it gets a new one', async () => {
  const child = start(3000);
  const first = await child.call('pid');
  const [blocked, next] = [child.call('block'), child.call('pid')];
  await expect(blocked).rejects.toBeInstanceOf(StuckError);
  expect(await next).not.toBe(first);
  await ended(first);
});

test('a crash is reported, and survived', async () => {
  const child = start();
  await expect(child.call('crash')).rejects.toThrow('ended with code 7');
  expect(await child.call('pid')).toBeGreaterThan(0);
});

test('a module that will not load gives its reason', async () => {
  vi.stubEnv('BROKEN_MODULE', 'no binary for this platform');
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(start().call('pid')).rejects.toThrow('no binary for this platform');
});

test('an idle child lets its parent end, and ends with it', async () => {
  const parent = `
    const { KillableChild } = await import('./dist/platform/killable.js');
    console.log(String(await new KillableChild(process.argv[1], 30000).call('pid')));`;
  const pid = await run(process.execPath, ['--input-type=module', '--eval', parent, SCRIPT], { cwd: packageFile('.') });
  await ended(Number(pid));
});
