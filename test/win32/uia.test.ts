// On Windows these run against its own UI Automation. Under Wine, test/live/uia.test.ts gives them the test server.
import { afterAll, expect, test } from 'vitest';
import type { Limits } from '../../src/controls/source.js';
import type { Control, Operation } from '../../src/core/control.js';
import { packageFile } from '../../src/core/package-file.js';
import { KillableChild } from '../../src/platform/killable.js';
import { library } from '../../src/platform/win32/api.js';
import { openForm } from './test-form.js';
import { CreateWindowExW, DestroyWindow, openWindow } from './test-window.js';

const SendMessageW = library('user32.dll')('intptr_t SendMessageW(HANDLE, uint, uintptr_t, str16)');
const LIMITS: Limits = { mostControls: 500, ms: 30_000, mostCharacters: 200 };
const WAIT = { timeout: 30_000 };
const [CHILD, ES_PASSWORD, BS_AUTOCHECKBOX, WS_VSCROLL, LB_ADDSTRING] = [0x50000000, 0x20, 3, 0x200000, 0x180];

const [reader, operator] = [0, 1].map(() => new KillableChild(packageFile('test/lab/uia/host.js'), 60_000));
afterAll(() => [reader, operator].forEach((child) => child.close()));

const read = (window: number, query: object = { kind: 'window' }) => reader.call('read', window, query, LIMITS);
const operate = (window: number, { key }: Control, operation: Operation) =>
  operator.call('operate', window, key, operation);

async function control(window: number, name: string): Promise<Control> {
  const { controls } = await read(window);
  return controls.find((each: Control) => each.name === name && each.role !== 'text');
}

const add = (window: number, kind: string, text: string, style: number, y: number, height = 30) =>
  CreateWindowExW(0, kind, text, CHILD + style, 300, y, 160, height, window, 0, 0, null);

test('a form is read with its labels, values and client boxes, and without its title bar', async () => {
  const { window } = openForm();
  const tree = await read(window);
  expect(tree.capped).toBeUndefined();
  expect(tree.controls.filter(({ role }) => role === 'button')).toMatchObject([
    {
      name: 'Save',
      depth: 0,
      box: { x: 120, y: 460, width: 110, height: 36 },
      can: expect.arrayContaining(['invoke']),
    },
  ]);
  expect(await control(window, 'City')).toMatchObject({ role: 'edit', value: 'Nowhere yet' });
});

test('a key from one process sets a field and presses a button from another', async () => {
  const form = openForm();
  const text = 'Müller 漢 😀';
  expect(await operate(form.window, await control(form.window, 'Name'), { kind: 'set', text })).toBe('done');
  expect(await operate(form.window, await control(form.window, 'Save'), { kind: 'invoke' })).toBe('done');
  await expect.poll(() => form.saved, WAIT).toEqual([{ customer: text, city: 'Nowhere yet' }]);
});

test('a check box toggles, and is gone once destroyed', async () => {
  const window = openWindow();
  const handle = add(window, 'BUTTON', '&Urgent', BS_AUTOCHECKBOX, 40);
  const box = await control(window, 'Urgent');
  expect(box.states).not.toContain('checked');
  expect(await operate(window, box, { kind: 'toggle' })).toBe('done');
  await expect.poll(async () => (await control(window, 'Urgent')).states, WAIT).toContain('checked');
  DestroyWindow(handle);
  expect(await operate(window, box, { kind: 'toggle' })).toBe('gone');
});

test('a password field is listed without its text', async () => {
  const window = openWindow();
  add(window, 'STATIC', 'PIN', 0, 40);
  add(window, 'EDIT', 'hunter2', ES_PASSWORD, 80);
  const field = await control(window, 'PIN');
  expect(field.states).toContain('password');
  expect(field).not.toHaveProperty('value');
  expect(JSON.stringify(await read(window))).not.toContain('hunter2');
});

test('rows out of view are counted, and can be listed, revealed and selected', async () => {
  const window = openWindow();
  add(window, 'STATIC', 'Rows', 0, 10);
  const list = add(window, 'LISTBOX', '', WS_VSCROLL, 50, 120);
  const names = Array.from({ length: 40 }, (_, row) => `Row ${row + 1}`);
  for (const name of names) SendMessageW(list, LB_ADDSTRING, 0, name);
  expect((await read(window)).offscreen).toBeGreaterThan(20);
  expect(await control(window, 'Row 40')).toBeUndefined();

  const { controls: items } = await read(window, { kind: 'items', of: await control(window, 'Rows') });
  expect(items.map(({ name }) => name)).toEqual(names);
  expect(await operate(window, items[39], { kind: 'reveal' })).toBe('done');
  expect(await operate(window, items[39], { kind: 'select' })).toBe('done');
  await expect.poll(async () => (await control(window, 'Row 40'))?.states, WAIT).toContain('selected');
});

test('an owned window is a dialog, listed once and after the controls of its owner', async () => {
  const { window } = openForm();
  add(openWindow({ title: 'Options', owner: window }), 'BUTTON', 'Apply', 0, 40);
  const { controls } = await read(window);
  expect(controls.filter(({ name }) => name === 'Apply')).toHaveLength(1);
  expect(controls.slice(-2)).toMatchObject([
    { role: 'dialog', name: 'Options', depth: 0 },
    { role: 'button', name: 'Apply', depth: 1 },
  ]);
});
