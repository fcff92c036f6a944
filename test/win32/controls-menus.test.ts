import { expect, test } from 'vitest';
import { win32 } from '../../src/controls/win32/win32.js';
import type { Control, ControlQuery } from '../../src/core/control.js';
import { Rig, outline, user32 } from './controls-rig.js';

const [CreateMenu, CreatePopupMenu] = [user32('HANDLE CreateMenu()'), user32('HANDLE CreatePopupMenu()')];
const AppendMenuW = user32('int AppendMenuW(HANDLE, uint, uintptr_t, str16)');
const ModifyMenuW = user32('int ModifyMenuW(HANDLE, uint, uint, uintptr_t, str16)');
const SetMenuInfo = user32('int SetMenuInfo(HANDLE, void *)');
const [MF_GRAYED, MF_CHECKED, MF_POPUP, MF_SEPARATOR] = [1, 8, 0x10, 0x800];
const WAIT = { timeout: 30_000 };

/** Read from within this process, since Wine lets no other walk a menu. */
function openMenus() {
  const [bar, file, recent] = [CreateMenu(), CreatePopupMenu(), CreatePopupMenu()];
  AppendMenuW(recent, 0, 31, '&1 Q&&A.txt');
  AppendMenuW(file, 0, 11, '&Save\tCtrl+S');
  AppendMenuW(file, MF_SEPARATOR, 0, null);
  AppendMenuW(file, MF_CHECKED, 12, 'Wrap');
  AppendMenuW(file, MF_POPUP, recent, 'Recent');
  AppendMenuW(bar, MF_POPUP, file, '&File');
  AppendMenuW(bar, 0, 21, 'About');
  const rig = new Rig({ menu: bar });
  const read = (query: ControlQuery) =>
    win32.read(rig.window, query, { mostControls: 100, ms: 30_000, mostCharacters: 100 })?.controls ?? [];
  const items = (of: Control) => read({ kind: 'items', of });
  const invoke = ({ key }: Control) => win32.operate(rig.window, key, { kind: 'invoke' });
  const commands = () => rig.heard.filter((what) => !what.startsWith('popup'));
  return { rig, bar, file, top: read({ kind: 'window' }), items, invoke, commands };
}

test('a menu is listed level by level, and a leaf sends its command', async () => {
  const { top, items, invoke, commands } = openMenus();
  expect(outline(top)).toEqual(['menubar', ' menuitem File collapsed', ' menuitem About']);
  expect(top[1].box).toEqual({ x: 0, y: 0, width: 0, height: 0 });
  const file = items(top[1]);
  expect(outline(file)).toEqual(['menuitem Save', 'menuitem Wrap checked', 'menuitem Recent collapsed']);
  const [recent] = items(file[2]);
  expect([recent.name, invoke(recent), invoke(file[2]), invoke(top[2])]).toEqual([
    '1 Q&A.txt',
    'done',
    'unsupported',
    'done',
  ]);
  await expect.poll(commands, WAIT).toEqual(['command 31 0', 'command 21 0']);
});

test('an item that the program greys or replaces as its menu opens sends nothing', async () => {
  const { rig, file, top, items, invoke, commands } = openMenus();
  const [save, wrap] = items(top[1]);
  rig.onHeard = () => {
    ModifyMenuW(file, 11, MF_GRAYED, 11, 'Save');
    ModifyMenuW(file, 12, 0, 13, 'Wrap');
  };
  expect([invoke(save), invoke(wrap), invoke(top[2])]).toEqual(['unsupported', 'gone', 'done']);
  await expect.poll(commands, WAIT).toEqual(['command 21 0']);
});

test('a menu that notifies by position is told the position', async () => {
  const { bar, top, items, invoke, commands } = openMenus();
  SetMenuInfo(bar, Uint32Array.of(40, 0x10, 0x8000000, 0, 0, 0, 0, 0, 0, 0));
  invoke(items(top[1])[1]);
  await expect.poll(commands, WAIT).toEqual(['position 2']);
});
