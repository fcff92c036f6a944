/** Each fault strikes in mid-call. That call ends with a named error or recovers, and the next one works. */
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { packageFile } from '../../src/core/package-file.js';
import { openWindow, startDisplay, startXterm, xdotool, type Display, type ProgramWindow } from '../lab/display.js';
import { Lab, stopProcess, until } from '../lab/lab.js';
import { BUILT_CLI } from '../lab/mcp-client.js';
import { startRdpLink } from '../lab/rdp-link.js';
import { childrenOf } from '../lab/usage.js';
import { watchServer, type Answer, type WatchedServer } from '../lab/watched-server.js';

const lab = new Lab();
afterAll(() => lab.stop());

const TITLE = 'Console';
const PROMPT = 'ops@build:~$';
const LONG_TEXT = { type: 'ledger entry '.repeat(100), into: 're:^ops@build' };
const SERVER = [BUILT_CLI, '--allow-input', '--window', TITLE];

let display: Display;
let window: ProgramWindow;
let typedLog: string;
let server: WatchedServer;

/** A terminal that shows a prompt, and writes down the keys that it gets. */
async function openConsole(on: Display) {
  typedLog = join(lab.folder('typed'), 'log');
  const script = ['sh', '-c', 'printf "$1 "; stty -icanon -echo; exec cat >"$0"', typedLog, PROMPT];
  const look = ['-fa', 'DejaVu Sans Mono', '-fs', '12', '-geometry', '70x14+20+20'];
  window = await openWindow(on, TITLE, 'xterm', ['-T', TITLE, ...look, '-e', ...script]);
}

const typed = () => readFileSync(typedLog, 'utf8');
const environment = (on: Display) => ({ ...on.env, PANEWRIGHT_HOME: lab.folder('state') });

async function expectPrompt(window?: string) {
  expect((await server.ask('wait', { target: PROMPT, timeout: 30, window })).text).toContain('The target appeared');
}

/** Reads, and then types a key that must arrive as itself, and so with no modifier left down. */
async function expectToWork() {
  await expectPrompt();
  const steps = [{ press: 'Q', timeout: 0 }];
  expect(await server.ask('act', { steps })).toMatchObject({ code: 'ok' });
  await expect.poll(typed).toMatch(/q$/);
}

async function whileTyping(fault: () => unknown): Promise<Answer> {
  const answer = server.ask('act', { steps: [LONG_TEXT] });
  const hasBegun = until('the first keys', async () => typed().length > 5);
  await Promise.race([hasBegun, answer.then(({ text }) => typed().length > 5 || Promise.reject(new Error(text)))]);
  await fault();
  return answer;
}

async function whileWaiting(fault: () => unknown): Promise<Answer> {
  const answer = server.ask('wait', { target: 'Never shown', timeout: 4 });
  await sleep(500);
  await fault();
  return answer;
}

beforeAll(async () => void (display = await startDisplay(lab)));
afterEach(() => Promise.all([server.close(), stopProcess(window.program)]));

describe('on a desktop', () => {
  const threadsEnded = join(lab.folder('threads'), 'ended');

  beforeEach(async () => {
    await openConsole(display);
    const preload = ['--import', pathToFileURL(packageFile('test/lab/end-threads.js')).href];
    server = await watchServer(lab, {
      command: process.execPath,
      args: [...preload, ...SERVER],
      env: { ...environment(display), THREADS_ENDED: threadsEnded },
    });
    await expectPrompt();
  });

  test('the window closes', async () => {
    for (const [during, codes] of [
      [whileWaiting, /^closed$/],
      [whileTyping, /^(foreground_failed|closed)$/],
    ] as const) {
      expect((await during(() => stopProcess(window.program))).code).toMatch(codes);
      await openConsole(display);
      await expectToWork();
    }
  });

  test('the window is minimised', async () => {
    const minimise = () => xdotool(display, 'windowminimize', '--sync', window.id);
    for (const [during, codes] of [
      [whileTyping, /^(foreground_failed|minimized)$/],
      [whileWaiting, /^minimized$/],
    ] as const) {
      expect((await during(minimise)).code).toMatch(codes);
      await xdotool(display, 'windowactivate', '--sync', window.id);
      await expectToWork();
    }
  });

  test('the window is resized again and again', async () => {
    const jiggle = async () => {
      for (let turn = 0; turn < 30; turn++) await xdotool(display, 'windowsize', window.id, 900 - (turn % 5) * 90, 300);
    };
    // The terminal does not echo, so typing that gets through is not read back.
    expect((await whileTyping(jiggle)).code).toBe('unverified');
    expect(typed()).toBe(LONG_TEXT.type);
    expect(await whileWaiting(jiggle)).toMatchObject({ code: 'ok', text: expect.stringContaining('Timed out') });
    await expectToWork();
  });

  test('the OCR threads are killed', async () => {
    const kill = async () => {
      rmSync(threadsEnded, { force: true });
      process.kill(server.pid, 'SIGUSR2');
      await until('the threads to end', async () => existsSync(threadsEnded));
    };
    for (const afterMs of [20, 100, 400]) {
      const answer = server.ask('read', { check: true });
      await sleep(afterMs).then(kill);
      expect((await answer).code).toMatch(/^(ok|ocr_failed)$/);
      expect((await server.ask('read', { check: true })).text).toContain('ops@build');
    }
    await expectToWork();
  });

  test('the input process is killed', async () => {
    const { code, text } = await whileTyping(() => childrenOf(server.pid).map((pid) => process.kill(pid, 'SIGKILL')));
    expect([code, text]).toEqual(['input_failed', expect.stringContaining('sent, outcome unknown')]);
    await expectToWork();
  });
});

test('the RDP server is killed', async () => {
  const link = await startRdpLink(lab, { codec: 'rfx' });
  await openConsole(link.inner);
  const args = [BUILT_CLI, '--allow-input', '--allow-app', 'xterm'];
  server = await watchServer(lab, { command: process.execPath, args, env: environment(link.outer) });
  await expectPrompt();
  const { code, text } = await whileTyping(() => link.server.kill('SIGKILL'));
  expect(code).toMatch(/^(foreground_failed|closed)$/);
  expect(text).toContain('sent, outcome unknown');
  await stopProcess(window.program);
  await openConsole(link.outer);
  await expectPrompt(TITLE);
});

describe('the disk fills up', () => {
  /** As the server sees it, and as this process does. */
  let disk: string;
  let outside: string;

  /** The server runs in a mount namespace of its own, in which `disk` is a small tmpfs. */
  async function serveWith(flags: string[], env = {}) {
    const mount = 'mount -t tmpfs -o size=2m lab "$0" && exec "$@"';
    const args = ['--map-root-user', '--mount', 'sh', '-c', mount, disk, process.execPath, ...SERVER, ...flags];
    server = await watchServer(lab, { command: 'unshare', args, env: { ...environment(display), ...env } });
    outside = `/proc/${server.pid}/root${disk}`;
    await expectPrompt();
  }

  const fill = () => expect(() => writeFileSync(join(outside, 'filler'), Buffer.alloc(3e6))).toThrow('ENOSPC');
  const filesOnDisk = () => readdirSync(outside, { recursive: true, encoding: 'utf8' });

  async function expectNamed(answer: Promise<Answer>, code: RegExp) {
    expect(await answer).toMatchObject({ code: expect.stringMatching(code), text: expect.stringContaining('ENOSPC') });
    expect(filesOnDisk().filter((name) => name.endsWith('.partial'))).toEqual([]);
    rmSync(join(outside, 'filler'));
  }

  beforeEach(async () => {
    disk = lab.folder('disk');
    await openConsole(display);
  });

  test('under the audit log: no key goes out that is not logged', async () => {
    await serveWith([], { PANEWRIGHT_HOME: disk });
    const answer = server.ask('act', { steps: [{ repeat: 200, steps: [{ press: 'A', timeout: 0 }] }] });
    await until('the first key', async () => typed() !== '');
    fill();
    await expectNamed(answer, /^audit_failed$/);
    const logs = filesOnDisk().filter((name) => name.endsWith('.jsonl'));
    const logged = logs.flatMap(
      (name) => readFileSync(join(outside, name), 'utf8').match(/"type":"input".*}\n/g) ?? [],
    );
    await expect.poll(typed).toHaveLength(logged.length);
    await expectToWork();
    expect((await server.ask('history')).text).toContain('its chain is intact');
  });

  test('under a recording', async () => {
    await serveWith(['--capture', join(disk, 'recording')]);
    const change = () => xdotool(display, 'windowsize', window.id, 500, 200);
    await expectNamed(
      whileWaiting(() => (fill(), change())),
      /^write_failed$/,
    );
    await expectToWork();
  });

  test('under an export: the items come in the reply', async () => {
    await stopProcess(window.program);
    const rows = [
      'Item     Count   Place',
      'Bolts    40      Shelf',
      'Nuts     75      Drawer',
      'Pins     12      Tray',
    ];
    window = await startXterm(display, { title: TITLE, text: `${PROMPT}\n\n${rows.join('\n')}`, background: '#222' });
    await serveWith([]);
    const steps = [{ pause: 1 }, { collect: 'generic.table', screens: 1, file: join(disk, 'stock.csv') }];
    const answer = server.ask('act', { steps });
    fill();
    await expectNamed(answer, /^write_failed$/);
    expect((await answer).text).toContain('Drawer');
    expect(await server.ask('act', { steps })).toMatchObject({ code: 'ok' });
    expect(readFileSync(join(outside, 'stock.csv'), 'utf8')).toContain('Nuts,75,Drawer');
  });
});
