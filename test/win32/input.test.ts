import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { NAMED_KEYS } from '../../src/core/chord.js';
import { packageFile } from '../../src/core/package-file.js';
import { askInDialog } from '../../src/guard/consent-dialog.js';
import { CONSENT_TITLE } from '../../src/guard/off-limits.js';
import type { RunError } from '../../src/index.js';
import { Win32Clipboard } from '../../src/input/win32/clipboard.js';
import { library } from '../../src/platform/win32/api.js';
import { bringToFront } from '../../src/platform/win32/foreground.js';
import { GetAsyncKeyState, GetForegroundWindow, PostMessageW } from '../../src/platform/win32/input-api.js';
import { clientBox, titleOf, visibleWindows } from '../../src/platform/win32/windows.js';
import { openForm, openSession } from './test-form.js';
import { openWindow } from './test-window.js';

/** Without Panewright's mark, which is all that tells a person's keys from its own. */
const keybd_event = library('user32.dll')('int keybd_event(uint8, uint8, uint, uintptr_t)');
const [WM_KEYDOWN, WM_SYSKEYDOWN, WM_COMMAND, IDYES] = [0x100, 0x104, 0x111, 6];
const WAIT = { timeout: 30_000 };

async function openOwnWindow() {
  const own = openWindow({ title: 'Own work', box: { x: 600, y: 500, width: 400, height: 240 } });
  bringToFront(own, () => undefined);
  await expect.poll(GetForegroundWindow, WAIT).toBe(own);
  return own;
}

async function setPolicy(toml: string) {
  const path = join(process.env.PANEWRIGHT_HOME ?? '', 'policy.toml');
  await writeFile(path, toml);
  onTestFinished(() => writeFile(path, ''));
}

test('the action file fills and saves a Win32 form, and the focus goes back', async () => {
  const form = openForm();
  const own = await openOwnWindow();
  const result = await openSession({ apps: packageFile('examples') }).do({
    action: 'add-customer',
    args: { name: 'Müller & Söhne 14' },
  });
  expect([result.outcome, form.saved]).toEqual(['verified', [{ customer: 'Müller & Söhne 14', city: 'Leeds' }]]);
  expect(GetForegroundWindow()).toBe(own);
});

test('accents, CJK and both halves of an emoji arrive, and ASCII does by scan code too', async () => {
  const form = openForm();
  const session = openSession();
  // An empty native field would be given its text at once, with no keys.
  await session.act({ steps: ['Notes', 'Name'].map((into) => ({ fill: '>', into })) });
  await session.act({ steps: { type: 'é漢😀\nnext', into: 'Notes', hidden: true } });
  expect(form.valueOf('notes')).toBe('>é漢😀\r\nnext');
  await setPolicy('clients.local.typing = "keys"');
  const ascii = String.fromCharCode(...Array.from({ length: 95 }, (_, at) => 32 + at));
  await session.act({ steps: { type: ascii, into: 'Name', hidden: true } });
  expect(form.valueOf('customer')).toBe(`>${ascii}`);
  await expect(session.act({ steps: { type: '漢', into: 'Name' } })).rejects.toMatchObject({ code: 'untypable' });
});

test('every named key has its scan code, and the extended bit where it should', async () => {
  const form = openForm();
  // F10 would open the system menu, which takes the keys after it.
  const keys = NAMED_KEYS.filter((key) => key !== 'F10');
  const session = openSession();
  // None changes the picture, so there is nothing to wait for.
  await session.act({ steps: keys.map((press) => ({ press, commit: true, timeout: 0 })) });
  const presses = form.log.filter(([message]) => message === WM_KEYDOWN || message === WM_SYSKEYDOWN);
  const seen = Object.fromEntries(presses.map(([, , details], at) => [keys[at], (details >> 16) & 0x1ff]));
  const extended = {
    Delete: 0x153,
    Insert: 0x152,
    Menu: 0x15d,
    Left: 0x14b,
    Right: 0x14d,
    Up: 0x148,
    Down: 0x150,
    Home: 0x147,
    End: 0x14f,
    PageUp: 0x149,
    PageDown: 0x151,
  };
  expect(seen).toMatchObject({
    ...extended,
    Enter: 0x1c,
    Tab: 0x0f,
    Escape: 1,
    Space: 0x39,
    Backspace: 0x0e,
    F1: 0x3b,
    F9: 0x43,
    F12: 0x58,
  });
  expect(presses).toHaveLength(keys.length);
});

test('in the background, a chord is refused, since a program would not see its modifier', async () => {
  const form = openForm();
  await expect(openSession({ background: true }).act({ steps: { press: 'Ctrl+S' } })).rejects.toMatchObject({
    code: 'needs_foreground',
  });
  expect(form.log).toEqual([]);
});

test("a person's key stops the typing, reaches no window, and leaves nothing down", async () => {
  const form = openForm();
  await setPolicy('clients.local = { typing = "keys", pace_ms = 10 }');
  const text = 'The Quick Brown Fox. '.repeat(90);
  const session = openSession();
  await session.act({ steps: { fill: '>', into: 'Notes' } });
  const typing = session.act({ steps: { type: text, into: 'Notes' } }).then(
    () => undefined,
    (error: RunError) => error,
  );
  await expect.poll(() => form.valueOf('notes').length, { timeout: 40_000 }).toBeGreaterThan(20);
  for (const up of [0, 2]) keybd_event(0x37, 8, up, 0);
  const failure = await typing;
  expect(failure?.code).toBe('user_active');
  await expect
    .poll(() => form.valueOf('notes'), WAIT)
    .toBe(`>${text.slice(0, failure?.result.steps[0].characters?.sent)}`);
  expect(GetAsyncKeyState(0x10) < 0).toBe(false);
});

test('paste and copy put the clipboard back', async () => {
  const form = openForm();
  const clipboard = new Win32Clipboard();
  await clipboard.write('private', false);
  const steps = [
    { paste: 'Mill Lane', into: 'Name' },
    { click: 'Nowhere yet' },
    { press: 'End' },
    { press: 'Shift+Home' },
    { copy: true, as: 'city' },
  ] as const;
  expect((await openSession().act({ steps })).values).toEqual({ city: 'Nowhere yet' });
  expect([form.valueOf('customer'), await clipboard.text()]).toEqual(['Mill Lane', 'private']);
});

test('a window is moved, resized, minimised, restored and closed', async () => {
  const form = openForm();
  const session = openSession();
  await session.act({ steps: [{ move: '150,160' }, { resize: '700,500' }, { minimize: true }, { restore: true }] });
  expect(clientBox(form.window)).toEqual({ x: 150, y: 160, width: 700, height: 500 });
  await session.act({ steps: { close: true, commit: true } });
  expect(visibleWindows()).not.toContain(form.window);
});

test('the consent dialog is hidden from the agent, and gives the answer', async () => {
  const answer = askInDialog(
    { app: 'teams', input: 'press Enter', recipient: 'Support', text: 'Hello' },
    AbortSignal.timeout(120_000),
  );
  const dialog = () => visibleWindows().find((window) => titleOf(window) === CONSENT_TITLE);
  await expect.poll(dialog, { timeout: 60_000 }).toBeDefined();
  await expect(openSession({ allowApps: ['*'], window: CONSENT_TITLE }).read()).rejects.toMatchObject({
    code: 'not_allowed',
  });
  await sleep(200);
  PostMessageW(dialog() ?? 0, WM_COMMAND, IDYES, 0);
  expect(await answer).toBe(true);
});
