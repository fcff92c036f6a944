// The recordings come from the lab's RDP link. test/lab/record-runs.ts makes them anew, as it must when an input changes.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packageFile } from '../../src/core/package-file.js';
import { createPanewright, type RunResult } from '../../src/index.js';
import { scoreMessages } from '../lab/stand-ins/score.js';
import { runCli } from '../tools/harness.js';
import { scratchFolder } from './pictures.js';

const [chat, terminal] = ['chat', 'terminal'].map((name) => {
  const replay = packageFile(`captures/${name}`);
  return { replay, ...JSON.parse(readFileSync(join(replay, 'expected.json'), 'utf8')) };
});

function profileFile(toml: string): string {
  const path = join(scratchFolder(), 'changed.toml');
  writeFileSync(path, toml);
  return path;
}

function play({ replay, call }: typeof chat, profile?: string): Promise<RunResult> {
  const session = createPanewright({ replay, apps: profile && profileFile(profile) });
  onTestFinished(() => session.close());
  return session.do(call) as Promise<RunResult>;
}

test('a read of a chat history gives the same records, in another year and on a machine that crawls', async () => {
  let ms = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (ms += 5000));
  onTestFinished(() => clock.mockRestore());
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2041, 6, 9) });
  onTestFinished(() => void vi.useRealTimers());
  const { collections } = await play(chat);
  expect(collections).toEqual(chat.result.collections);
  const truth = chat.truth.map((message: { at: string }) => ({ ...message, at: new Date(message.at).getTime() }));
  expect(scoreMessages(collections[0].items, truth).faults).toEqual([]);
});

test('a terminal command gives the same output, from the command line and with no display', async () => {
  vi.stubEnv('DISPLAY', undefined);
  const words = ['do', terminal.call.action, `command=${terminal.call.args.command}`];
  const { code, stdout } = await runCli([...words, '--replay', terminal.replay, '--json']);
  expect(code).toBe(0);
  expect(JSON.parse(stdout).values).toEqual({ ...terminal.truth, exact: 'true' });
});

test('a profile that reads the chat otherwise names the step and the item', async () => {
  const { sender } = chat.result.collections[0].items.find(({ sender }: { sender: string }) => sender !== 'me');
  await expect(play(chat, `[app]\nname = "teams"\nregions.thread.ignore = ['re:${sender}']`)).rejects.toMatchObject({
    code: 'diverged',
    message: expect.stringMatching(/^Step 1 \(collect "teams.thread"\) diverged .* differs in item \d/),
    cause: { choices: [expect.stringContaining(sender), expect.stringMatching(/^replayed: /)] },
  });
});

test('a profile that moves the thread names the step and the input', async () => {
  await expect(play(chat, '[app]\nname = "teams"\nregions.thread.reader = "list"')).rejects.toThrow(
    /^Step 1 \(collect "teams.thread"\) diverged .* would send "wheel .*", and the recording has "wheel /,
  );
});

test('a profile that refuses the terminal, or another command, names the step', async () => {
  const locked = `[app]\nname = "guard"\nlocked = true\ncues = [{ weight = 1, any = ['re:ada@lab'] }]`;
  await expect(play(terminal, locked)).rejects.toThrow(/^Step 1 \(run commit\) diverged .* ended as locked/);
  const other = { ...terminal, call: { ...terminal.call, args: { command: 'ls' } } };
  await expect(play(other)).rejects.toThrow(/^Step 1 .* would send "type" with other text/);
});
