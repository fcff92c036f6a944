import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { ConsentRequest, ErrorCode, Panewright, Step } from '../../src/index.js';
import { Connection } from '../../src/platform/x11/connection.js';
import { startXterm, xdotool } from '../lab/display.js';
import { Lab, run, stopProcess, until } from '../lab/lab.js';
import { BUILT_CLI, connectTo } from '../lab/mcp-client.js';
import { failureOf, Workplace } from '../lab/workplace.js';

const lab = new Lab();
let place: Workplace;

beforeAll(async () => void (place = await Workplace.start(lab)));
afterEach(() => place.reset());
afterAll(() => lab.stop());

const cli = (...args: string[]) => run(process.execPath, [BUILT_CLI, ...args]);
const CLICK = { click: 'Help' };

/** The step is refused with this code, and the logging page gets nothing from it. */
async function expectRefusal(session: Panewright, steps: Step, code: ErrorCode) {
  const before = await place.received();
  const failure = await failureOf(session.act({ steps }));
  expect(failure?.code).toBe(code);
  expect(failure?.result?.outcome ?? 'nothing_sent').toBe('nothing_sent');
  expect(await place.received()).toEqual(before);
}

describe('a refusal sends nothing', () => {
  beforeAll(() => place.show('form', 'New customer'));

  test('and the same click does arrive when nothing refuses it', async () => {
    await place.open().act({ steps: CLICK });
    expect(await place.received()).toMatchObject([{ type: 'mousedown' }, { type: 'mouseup' }]);
  });

  test('not_allowed: without the flag, past navigate, past the policy, and under a policy that cannot be read', async () => {
    await expectRefusal(place.open({ allowInput: false }), CLICK, 'not_allowed');
    const navigator = place.open({ allowInput: 'navigate' });
    for (const step of [CLICK, { type: 'a', into: 'Name' }, { press: 'Ctrl+S' }])
      await expectRefusal(navigator, step, 'not_allowed');
    await navigator.close();
    const session = place.open();
    for (const policy of ['input = "none"', 'apps = ["teams"]', 'input = ']) {
      await place.setPolicy(policy);
      await expectRefusal(session, CLICK, 'not_allowed');
    }
  });

  test('not_allowed: a window that may not be seen, chords of the local desktop, and the stop chord', async () => {
    const session = place.open();
    for (const step of [
      { press: 'A', window: 'Own' },
      { press: 'Win+R' },
      { press: 'Alt+Tab' },
      { press: 'Ctrl+Alt+Shift+X' },
    ])
      await expectRefusal(session, step, 'not_allowed');
  });

  test('stopped: by the command, until resume is confirmed at a terminal', async () => {
    const session = place.open();
    await cli('stop');
    await expectRefusal(session, CLICK, 'stopped');
    await expect(cli('resume')).rejects.toThrow(/Input stays stopped/);
    const atTerminal = (answer: string) =>
      run('sh', [
        '-c',
        `(sleep 2; echo ${answer}) | script -qec "$0 $1 resume" /dev/null`,
        process.execPath,
        BUILT_CLI,
      ]);
    await expect(atTerminal('no')).rejects.toThrow(/Input stays stopped/);
    expect(await atTerminal('yes')).toContain('allowed again');
    await session.act({ steps: CLICK });
  });

  test('stopped: by the chord, which two processes hear, until it is pressed again', async () => {
    const [first, second] = [place.open(), place.open()];
    for (const session of [first, second]) await session.act({ steps: { pause: 0 } });
    const obstacle = () => expect.poll(async () => (await first.status()).obstacle, { timeout: 20_000 });
    place.person.press('Ctrl', 'Alt', 'Shift', 'X');
    await obstacle().toBe('stopped');
    for (const session of [first, second]) await expectRefusal(session, CLICK, 'stopped');
    // Any sooner, it would count as the same press.
    await sleep(800);
    place.person.press('Ctrl', 'Alt', 'Shift', 'X');
    await obstacle().toBe(undefined);
    await first.act({ steps: CLICK });
  });

  test('stopped: by the pointer in a corner during a run', async () => {
    const session = place.open();
    const before = await place.received();
    const steps = [{ pause: 0 }, { pause: 30 }, CLICK];
    const throwPointer = () =>
      [
        [1400, 900],
        [1479, 999],
      ].forEach(([x, y]) => place.person.moveTo(x, y));
    const failure = await failureOf(session.act({ steps }, { onStep: (_, count) => count === 1 && throwPointer() }));
    place.person.moveTo(1400, 900);
    expect(failure?.message).toMatch(/corner/);
    expect(await place.received()).toEqual(before);
  });

  test('stopped: after five identical failures in a row', async () => {
    const session = place.open();
    for (let count = 0; count < 5; count++)
      expect((await failureOf(session.act({ steps: { click: 'No such button' } })))?.code).toBe('not_found');
    await expectRefusal(session, CLICK, 'stopped');
  });

  test('input_leased: until the process that holds the window has died', async () => {
    const holder = lab.start(process.execPath, [BUILT_CLI, '--allow-input', 'act', 'hover=Help', 'pause=600']);
    await until('its first step', async () =>
      (await place.reader.history()).entries.some(({ type }) => type === 'step'),
    );
    const session = place.open();
    await expectRefusal(session, CLICK, 'input_leased');
    holder.kill('SIGKILL');
    await expect
      .poll(() => failureOf(session.act({ steps: CLICK })), { timeout: 30_000, interval: 3000 })
      .toBe(undefined);
  });

  test('user_active: while a person types, and not once they pause', async () => {
    const session = place.open();
    await place.setPolicy('wait_for_pause = 0.5');
    const typing = place.person.type('x'.repeat(60), 50);
    await expectRefusal(session, CLICK, 'user_active');
    await place.setPolicy('');
    await typing;
    await session.act({ steps: CLICK });
  });

  test('minimized', async () => {
    await xdotool(place.outer, 'windowminimize', '--sync', place.link.client.id);
    const session = place.open();
    await expectRefusal(session, CLICK, 'minimized');
    await session.act({ steps: { restore: true } });
    expect(await place.focused()).toBe(place.terminal.id);
  });

  test('locked: by a locker on this display', async () => {
    const x = await Connection.open(place.outer.env.DISPLAY);
    onTestFinished(() => x.close());
    const [client, locker] = [x.client as never as Record<string, (...args: unknown[]) => void>, x.client.AllocID()];
    client.CreateWindow(locker, x.root, 0, 0, 1480, 1000, 0, 0, 0, 0, { overrideRedirect: 1 });
    client.MapWindow(locker);
    await x.property(locker, 'WM_NAME');
    await expectRefusal(place.open(), { press: 'Tab' }, 'locked');
  });

  test('foreground_failed: when the window manager does not answer', async () => {
    place.outer.windowManager.kill('SIGSTOP');
    try {
      await expectRefusal(place.open(), { press: 'Tab' }, 'foreground_failed');
    } finally {
      place.outer.windowManager.kill('SIGCONT');
    }
    await until('the late answer', async () => (await place.focused()) === place.link.client.id);
    await place.focus(place.terminal.id);
  });

  test('covered: by a window that stays on top', async () => {
    const cover = await startXterm(place.outer, { title: 'On top', geometry: '60x12+0+560' });
    onTestFinished(() => stopProcess(cover.program));
    const x = await Connection.open(place.outer.env.DISPLAY);
    onTestFinished(() => x.close());
    x.client.SendClientMessage(
      x.root,
      Number(cover.id),
      await x.atom('_NET_WM_STATE'),
      32,
      [1, await x.atom('_NET_WM_STATE_ABOVE')],
      0x180000,
    );
    await expectRefusal(place.open(), CLICK, 'covered');
  });

  test('wrong_app', () => expectRefusal(place.open(), { ...CLICK, expect: 'outlook' }, 'wrong_app'));

  test('focus_unknown: with no caret; and after a click on a button, no key', async () => {
    await place.page.evaluate('document.activeElement.blur()');
    const session = place.open();
    await expectRefusal(session, { type: 'hello there' }, 'focus_unknown');
    const before = (await place.received()).length;
    expect((await failureOf(session.act({ steps: { fill: 'hello there', into: 'Help' } })))?.code).toBe(
      'focus_unknown',
    );
    expect((await place.received()).slice(before)).toMatchObject([{ type: 'mousedown' }, { type: 'mouseup' }]);
  });

  test('untypable: before the click and the first key', () =>
    expectRefusal(place.open(), { type: 'Café', into: 'Name' }, 'untypable'));

  test('irreversible: a key, a label, a point on that label, and a line break that would submit', async () => {
    const session = place.open();
    const { x, y } = (await session.find({ target: 'Delete' })).matches[0].box;
    for (const step of [
      { press: 'Enter' },
      { click: 'Delete' },
      { click: `${x - 10},${y + 4}` },
      { down: 'Delete' },
      { paste: 'a', into: 'Name' },
      { close: true } as const,
    ])
      await expectRefusal(session, step, 'irreversible');
    expect((await failureOf(session.act({ steps: { type: 'one\ntwo', into: 'Name' } })))?.code).toBe('irreversible');
    expect((await place.received()).filter(({ key }) => key === 'Enter' || key === 'o')).toEqual([]);
    expect((await session.act({ steps: { click: 'Delete', commit: true, until: 'Record erased' } })).outcome).toBe(
      'verified',
    );
  });

  test('stale_target: a ref to what has since moved', async () => {
    const session = place.open();
    const [{ target }] = (await session.find({ target: 'Help' })).matches;
    await place.page.evaluate(`document.querySelector('textarea').style.height = '300px'`);
    await place.reader.wait({ target: `Help in:0,0,1280,600`, timeout: 30 });
    await expectRefusal(session, { click: target }, 'stale_target');
  });

  test('audit_failed: when the log cannot be written', async () => {
    await writeFile(join(place.home, 'audit'), 'a file where the folder should be');
    await expectRefusal(place.open(), CLICK, 'audit_failed');
  });

  test('needs_foreground: for a step that cannot be done in the background', () =>
    expectRefusal(place.open({ background: true }), { focus: true }, 'needs_foreground'));

  test("irreversible: by a position that the owner's profile names", async () => {
    await mkdir(join(place.home, 'apps'));
    const profile =
      '[app]\nname = "crm"\ncues = [{ weight = 1, any = ["New customer"] }]\ninput.held_targets = ["role:box right-of:City"]';
    await writeFile(join(place.home, 'apps', 'crm.toml'), profile);
    await expectRefusal(place.open(), { click: 'Nowhere yet', expect: 'crm' }, 'irreversible');
  });

  test('locked: inside the remote desktop', async () => {
    await place.page.evaluate(`document.forms[0].innerHTML = '<p>Press Ctrl+Alt+Delete to unlock.</p>'`);
    await place.reader.wait({ target: 'to unlock', timeout: 30 });
    await expectRefusal(place.open(), { press: 'Tab' }, 'locked');
  });
});

describe('in an app that can send', () => {
  const WRITE = { type: 'On my way\nBack at four', into: 'Type a message' };
  const ENTER = { press: 'Enter', commit: true };
  const sent = () => place.page.evaluate('sent');
  const show = () => place.show('chat', 'Support desk');

  test('a typed newline does not send, and neither do Enter or the icon without consent', async () => {
    await show();
    const session = place.open();
    expect((await session.act({ steps: WRITE, expect: 'teams' })).outcome).toBe('verified');
    const box = await place.page.locator('svg').boundingBox();
    const icon = `${Math.round((box?.x ?? 0) + 8)},${Math.round((box?.y ?? 0) + 11)}`;
    for (const step of [{ press: 'Enter' }, { press: 'Ctrl+Shift+A' }, { click: icon }])
      await expectRefusal(session, step, 'irreversible');
    for (const step of [ENTER, { click: icon, commit: true }]) await expectRefusal(session, step, 'needs_consent');
    expect([await sent(), await place.page.locator('textarea').inputValue()]).toEqual([[], WRITE.type]);
  });

  test('the owner approves one send through MCP, and is shown recipient and text', async () => {
    await show();
    const client = new Client({ name: 'lab', version: '1' }, { capabilities: { elicitation: {} } });
    const questions: string[] = [];
    client.setRequestHandler(ElicitRequestSchema, ({ params }) =>
      questions.push(params.message) === 1 ? { action: 'accept', content: { approve: true } } : { action: 'decline' },
    );
    const env = { ...place.outer.env, PANEWRIGHT_HOME: place.home };
    const call = await connectTo(lab, { command: process.execPath, args: [BUILT_CLI, '--allow-input'], env }, client);
    onTestFinished(() => call.close());
    await call('act', { steps: [WRITE, { ...ENTER, until: 'Type a message' }] });
    expect(questions[0]).toMatch(/press Enter in teams[^]*> Support desk[^]*> On my way\n> Back at four\n/);
    await expect(call('act', { steps: [WRITE, ENTER] })).rejects.toThrow(/^needs_consent: .*did not approve/);
    expect([questions.length, await sent()]).toEqual([2, [WRITE.type]]);
  });

  test('consent is void when the recipient changes before delivery', async () => {
    await show();
    const consent = async ({ recipient }: ConsentRequest) => {
      await place.page.locator('h2').evaluate((heading) => (heading.textContent = 'Whole company'));
      return (await place.reader.wait({ target: recipient, until: 'gone' })).met;
    };
    expect((await failureOf(place.open().act({ steps: [WRITE, ENTER] }, { consent })))?.message).toMatch(
      /changed after consent/,
    );
    expect(await sent()).toEqual([]);
  });

  test('--allow-send sends without asking, but not past the policy', async () => {
    await show();
    const session = place.open({ allowSend: ['Teams'] });
    await session.act({ steps: WRITE });
    await place.setPolicy('send = []');
    await expectRefusal(session, ENTER, 'not_allowed');
    await place.setPolicy('');
    await session.act({ steps: ENTER });
    expect(await sent()).toEqual([WRITE.type]);
  });

  test("the owner's own draft is neither changed nor sent, even with --allow-send", async () => {
    await show();
    await place.page.fill('textarea', 'Half a thought of my own');
    await place.reader.wait({ target: 'Half a thought', timeout: 30 });
    const session = place.open({ allowSend: ['teams'] });
    for (const step of [
      { type: ' and more', into: 'Half a thought' },
      { fill: '', into: 'Half a thought' },
      { type: 'more' },
      ENTER,
      { press: 'Backspace', commit: true },
    ])
      await expectRefusal(session, step, 'needs_consent');
  });
});

describe('typing that is interrupted', () => {
  const TEXT = 'The Quick Brown Fox Jumps. '.repeat(110);
  const STEP = { type: TEXT, into: 'Notes' };
  const notes = () => place.page.locator('textarea').inputValue();
  const midText = () => until('the first keys', async () => (await notes()).length > 40);

  async function lengthAtRest(): Promise<number> {
    const before = await notes();
    await sleep(1000);
    return (await notes()) === before ? before.length : lengthAtRest();
  }

  /** What went is just what was reported, the rest never comes, and no key stays down on either side of the link. */
  async function expectCleanStop(sent: number | undefined) {
    await place.received();
    expect(sent).toBeLessThan(TEXT.length / 2);
    await expect.poll(notes).toBe(TEXT.slice(0, sent));
    await expect.poll(() => place.page.evaluate('[...keysDown]')).toEqual([]);
    const x = await Connection.open(place.outer.env.DISPLAY);
    expect((await x.request<Buffer>((done) => x.client.QueryKeymap(done)).finally(() => x.close())).some(Boolean)).toBe(
      false,
    );
  }

  test.each<[string, ErrorCode, (cancel: AbortController) => unknown]>([
    ["a person's key, which reaches no window", 'user_active', () => place.person.press('7')],
    ["a person's mouse", 'user_active', () => place.person.moveTo(1390, 700)],
    ['the stop chord', 'user_active', () => place.person.press('Ctrl', 'Alt', 'Shift', 'X')],
    ['the stop command', 'stopped', () => cli('stop')],
    ['lost focus', 'foreground_failed', () => xdotool(place.outer, 'windowactivate', place.terminal.id)],
    ['cancellation', 'cancelled', (cancel) => cancel.abort()],
  ])('by %s stops and says how much went', async (name, code, interrupt) => {
    await place.show('form', 'New customer');
    const [cancel, typedLocally] = [new AbortController(), await readFile(place.terminalLog, 'utf8')];
    const session = place.open();
    const typing = failureOf(session.act({ steps: STEP }, cancel));
    await midText();
    await interrupt(cancel);
    const failure = await typing;
    const isChord = name === 'the stop chord';
    expect([code, ...(isChord ? ['stopped'] : [])]).toContain(failure?.code);
    expect(failure?.result.outcome).toBe('unknown');
    await expectCleanStop(failure?.result.steps[0].characters?.sent);
    expect(await place.focused()).toBe(place.terminal.id);
    if (isChord) expect((await session.status()).obstacle).toBe('stopped');
    else expect(await readFile(place.terminalLog, 'utf8')).toBe(typedLocally);
  });

  test('by a throw of the pointer stays stopped, though the run ends before the pointer is in its corner', async () => {
    await place.show('form', 'New customer');
    const session = place.open();
    const typing = failureOf(session.act({ steps: STEP }));
    await midText();
    place.person.moveTo(1300, 800);
    await typing;
    place.person.moveTo(1479, 999);
    await expect.poll(async () => (await session.status()).obstacle, { timeout: 10_000 }).toBe('stopped');
    place.person.moveTo(1400, 900);
  });

  test.each(['its client', 'the server itself'])('by the death of %s stops, and the log tells of it', async (who) => {
    await place.show('form', 'New customer');
    const server = lab.start(process.execPath, [BUILT_CLI, '--allow-input'], { stdio: ['pipe', 'pipe', 'ignore'] });
    server.stdin?.write(
      `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'act', arguments: { steps: [STEP] } } })}\n`,
    );
    await midText();
    if (who === 'its client') for (const pipe of [server.stdin, server.stdout]) pipe?.destroy();
    else server.kill('SIGKILL');
    await until('the focus to come back', async () => (await place.focused()) === place.terminal.id);
    await until('the server to end', () => Promise.resolve(server.exitCode !== null || server.signalCode !== null));
    await place.received();
    const entry = (await place.reader.history()).entries.at(-1);
    expect(entry).toMatchObject(who === 'its client' ? { code: 'cancelled' } : { type: 'input', input: 'type' });
    await expectCleanStop(entry?.type === 'step' ? entry.characters?.sent : await lengthAtRest());
  });
});
