/** FreeRDP takes a key that comes up and goes down at one time for a held one, and types it once. */
import { readFile, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { ChildHands } from '../../src/input/hands.js';
import { openWindow } from '../lab/display.js';
import { Lab, until } from '../lab/lab.js';
import { startRdpLink, type RdpLink } from '../lab/rdp-link.js';

const lab = new Lab();
const log = join(lab.folder('terminal'), 'typed');
const hands = new ChildHands(() => undefined);
let link: RdpLink;

beforeAll(async () => {
  link = await startRdpLink(lab, { codec: 'rfx' });
  await openWindow(link.inner, 'Log', 'xterm', ['-T', 'Log', '-e', 'sh', '-c', 'stty -icanon; exec cat >>"$0"', log]);
  process.env.DISPLAY = link.outer.env.DISPLAY;
});
beforeEach(() => until('the log', () => truncate(log).then(() => true)).then(() => undefined));
afterAll(() => {
  hands.close();
  return lab.stop();
});

async function type(text: string, background: boolean) {
  const habits = { typing: 'keys', paceMs: 5, wakeMs: 30 } as const;
  const recipient = { window: Number(link.client.id), withPopups: false, background, size: link.inner.size, ...habits };
  await hands.call('begin');
  if (!background) await hands.call('borrow', recipient);
  expect(await hands.call('deliver', recipient, { kind: 'type', text })).toEqual({ sent: text.length });
  await hands.call('giveBack');
}

const arrives = (text: string) => expect.poll(() => readFile(log, 'utf8'), { timeout: 20_000 }).toBe(text);

test('doubled letters arrive while the X server keeps falling behind', async () => {
  const [text, { server }] = ['l'.repeat(300), link.outer];
  const typing = type(text, false).then(() => true);
  for (let turn = 0; !(await Promise.race([typing, sleep(turn % 4)])); turn++) {
    server.kill('SIGSTOP');
    await sleep(8);
    server.kill('SIGCONT');
  }
  await arrives(text);
});

test('doubled letters that are posted arrive, though the client gets to them only later', async () => {
  const { program } = link.client;
  program.kill('SIGSTOP');
  await type('bookkeeper', true).finally(() => program.kill('SIGCONT'));
  await arrives('bookkeeper');
});
