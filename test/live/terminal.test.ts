import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { SHELL_NAMES } from '../../src/apps/readers/terminal/prompts.js';
import { type Panewright } from '../../src/index.js';
import { trials } from '../lab/commands.js';
import { xdotool } from '../lab/display.js';
import { Lab, run, stopProcess, until } from '../lab/lab.js';
import { BUILT_CLI } from '../lab/mcp-client.js';
import type { RdpLink } from '../lab/rdp-link.js';
import { startRemoteSession } from '../lab/remote-session.js';
import { openShell, runIn, type ShellWindow } from '../lab/shell-window.js';
import { failureOf } from '../lab/workplace.js';

const lab = new Lab();
let link: RdpLink;
let session: Panewright;

beforeAll(async () => void ({ link, session } = await startRemoteSession(lab)));
afterAll(() => lab.stop());

const SAY = {
  bash: {
    long: 'echo once >>runs; seq 1500; (exit 3)',
    slow: 'echo once >>slow; until [ -e go ]; do sleep 0.1; done; echo late',
    broken: 'echo "(',
  },
  powershell: {
    long: '"once">>runs; 1..1500; sh -c "exit 3"',
    slow: '"once">>slow; while(!(Test-Path go)){Start-Sleep -m 100}; "late"',
    broken: 'echo "(',
  },
};

describe.each(SHELL_NAMES)('%s through RDP', (shell) => {
  let terminal: ShellWindow;
  const fileText = (name: string) => readFile(join(terminal.folder, name), 'utf8');
  const shows = async (target: string, state: 'appears' | 'gone' = 'appears') =>
    expect((await session.wait({ target, until: state, timeout: 20 })).met).toBe(true);

  async function refusesHalfTypedLine() {
    await xdotool(link.inner, 'type', 'echo mine >');
    await shows('re:echo mine');
    expect(await failureOf(runIn(session, 'echo x >ours'))).toMatchObject({ code: 'focus_unknown', wasSent: false });
    await xdotool(link.inner, 'key', ...Array<string>(11).fill('BackSpace'));
    await shows('re:[$>] e', 'gone');
    expect(existsSync(join(terminal.folder, 'ours'))).toBe(false);
  }

  beforeAll(async () => void (terminal = await openShell(link.inner, session, shell)));
  afterAll(() => stopProcess(terminal.program));

  test("leaves the owner's half-typed line alone, and sends nothing without commit", async () => {
    expect(await failureOf(session.act({ steps: { run: 'echo x' } }))).toMatchObject({
      code: 'irreversible',
      wasSent: false,
    });
    await refusesHalfTypedLine();
  });

  test('terminal.glyphs prepares the tab, and lookalikes then read exactly', async () => {
    await session.do({ action: 'terminal.glyphs' });
    const row = '   Il1|lI  O0O00O   `\'",.;:';
    await writeFile(join(terminal.folder, 'row'), `${row}\n`);
    await xdotool(link.inner, 'type', 'cat row');
    await xdotool(link.inner, 'key', 'Return');
    await expect
      .poll(() => session.read({ region: 'terminal.text' }), { timeout: 20_000 })
      .toMatchObject({ app: 'terminal', items: expect.arrayContaining([{ text: row }]) });
    await refusesHalfTypedLine();
  });

  test('terminal.run gives exact output, and keeps variables and the folder', async () => {
    for (const { command, output, exitCode } of trials(shell, 1).filter((_, at) => [1, 3, 4, 7, 8, 9, 10].includes(at)))
      expect(await runIn(session, command)).toEqual({ exact: 'true', exit_code: String(exitCode), output });
    expect(await runIn(session, SAY[shell].broken)).toMatchObject({
      exact: 'true',
      exit_code: expect.stringMatching(/^[12]$/),
    });
  });

  test('output of several screens comes from one run', async () => {
    const output = Array.from({ length: 1500 }, (_, index) => `${index + 1}\n`).join('');
    expect(await runIn(session, SAY[shell].long)).toEqual({ exact: 'true', exit_code: '3', output });
    expect(await fileText('runs')).toBe('once\n');
  });

  test('a command that outlasts its time is said to be sent, blocks the tab, and gives its result later', async () => {
    const failure = await failureOf(runIn(session, SAY[shell].slow, { timeout: 0.3 }));
    expect(failure).toMatchObject({ code: 'unverified', message: expect.stringMatching(/^The command was sent/) });
    expect(await failureOf(runIn(session, 'echo x >ours'))).toMatchObject({ code: 'focus_unknown', wasSent: false });
    await writeFile(join(terminal.folder, 'go'), '');
    expect(await session.do({ action: 'terminal.output' })).toMatchObject({
      values: { exact: 'true', output: 'late\n' },
    });
    expect(await fileText('slow')).toBe('once\n');
  });

  test('terminal.put_file takes path and text as they are, and overwrites only when asked', async () => {
    const [path, text] = ["-$a 'b’ [c]*é.txt", '$(touch no) `x` \'"\r\n\t€ %41 '];
    const put = (args: object) => session.do({ action: 'terminal.put_file', args: { path, text, ...args } });
    expect(await put({})).toMatchObject({ outcome: 'verified' });
    expect(await failureOf(put({ text: 'b' }))).toMatchObject({ code: 'check_failed' });
    expect(await fileText(path)).toBe(text);
    await put({ text: '', overwrite: true });
    expect(await fileText(path)).toBe('');
    expect((await readdir(terminal.temporary)).filter((name) => name.startsWith('tmp.'))).toEqual([]);
  });
});

describe('in a small light terminal beside another', () => {
  let terminal: ShellWindow;
  beforeAll(async () => {
    const other = await openShell(link.inner, session, 'bash', { geometry: '80x8+20+560' });
    terminal = await openShell(link.inner, session, 'bash', {
      geometry: '80x11+300+20',
      font: 'Liberation Mono',
      size: 11,
      light: true,
    });
    await xdotool(link.inner, 'windowactivate', '--sync', terminal.id);
    await until('both prompts', async () => (await session.find({ target: 're:^ada@lab' })).matches.length === 2);
    return () => Promise.all([other, terminal].map(({ program }) => stopProcess(program)));
  });

  test('the one with the keyboard gets a command too long for its screen, and bytes that are no text are not called exact', async () => {
    const word = 'x'.repeat(400);
    expect(await runIn(session, `printf ${word} >long; printf '\\377'`)).toMatchObject({
      exact: 'false',
      output: '\uFFFD',
    });
    expect(await readFile(join(terminal.folder, 'long'), 'utf8')).toBe(word);
  });

  test('with another layout in the remote desktop, Enter is not pressed', async () => {
    const { env } = link.inner;
    onTestFinished(async () => void (await run('setxkbmap', ['us'], { env })));
    await run('setxkbmap', ['de'], { env });
    expect(await failureOf(runIn(session, 'touch lazy'))).toMatchObject({
      code: 'unverified',
      message: expect.stringMatching(/did not run/),
    });
    expect(await readdir(terminal.folder)).toEqual(['long']);
  });

  test('a separate command finds the prepared tab', async () => {
    await session.close();
    const args = [BUILT_CLI, '--allow-input', 'do', '--json', 'terminal.run', 'command=set -eux; ls'];
    expect(JSON.parse(await run(process.execPath, args))).toMatchObject({
      values: { exact: 'true', output: expect.stringMatching(/ls\nlong\n$/) },
    });
  });
});
