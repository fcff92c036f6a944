import { describe, expect, test } from 'vitest';
import { centre, containsPoint } from '../../src/core/geometry.js';
import { bringToFront } from '../../src/platform/win32/foreground.js';
import { GetForegroundWindow } from '../../src/platform/win32/input-api.js';
import { answerMessages, Rig, outline, send, sendItem, sendText, user32 } from './controls-rig.js';
import { DestroyWindow, freeze, openWindow } from './test-window.js';

const EnableWindow = user32('int EnableWindow(HANDLE, int)');
const SetWindowTextW = user32('int SetWindowTextW(HANDLE, str16)');

const [WS_GROUP, WS_DISABLED, WS_HIDDEN] = [0x20000, 0x8000000, 0x10000000];
const [BS_CHECKBOX, BS_AUTOCHECKBOX, BS_AUTO3STATE, BS_GROUPBOX, BS_AUTORADIOBUTTON] = [2, 3, 6, 7, 9];
const [ES_MULTILINE, ES_PASSWORD, ES_AUTOSCROLL, ES_READONLY, ES_NUMBER] = [4, 0x20, 0xc0, 0x800, 0x2000];
const [EM_GETMODIFY, CB_ADDSTRING, LB_ADDSTRING, LB_DELETESTRING] = [0xb8, 0x143, 0x180, 0x182];
const [LVM_DELETEITEM, LVM_SETITEMCOUNT, LVM_SETEXTENDEDSTYLE, TVM_DELETEITEM] = [0x1008, 0x102f, 0x1036, 0x1101];
const [LVN_ITEMCHANGED, LVN_GETDISPINFO, TCN_SELCHANGE] = [-101, /-1(50|77)$/, -551];
const [TVN_SELCHANGED, TVN_ITEMEXPANDING] = [/^notify 1 -4(02|51)$/, /^notify 1 -4(05|54)$/];
const WAIT = { timeout: 30_000 };

const line = (index: number, x = 150, height = 26) => [x, 10 + 32 * index, 130, height];
const hears = (rig: Rig, what: string | RegExp) =>
  expect.poll(() => rig.heard, WAIT).toContainEqual(typeof what === 'string' ? what : expect.stringMatching(what));

function addTable(rig: Rig, rows: string[][], style = 0): number {
  const table = rig.add('SysListView32', 1, '', 1 | style, [10, 10, 600, 300]);
  ['Name', 'Hidden', 'Size'].forEach((name, at) =>
    sendItem(table, 0x1061, at, { 0: 6, 8: at === 1 ? 0 : 200 }, 16, name),
  );
  rows.forEach((cells, row) =>
    cells.forEach((text, at) => sendItem(table, at ? 0x104c : 0x104d, 0, { 0: 1, 4: row, 8: at }, 24, text)),
  );
  return table;
}

function addTreeItem(tree: number, text: string, parent = 0): number {
  const TVI_LAST = -0xfffen;
  return sendItem(tree, 0x1132, 0, { 0: BigInt(parent), 8: TVI_LAST, 16: 1 }, 40, text);
}

describe('reading', () => {
  test('controls have their roles, names, states, ids and boxes', async () => {
    const rig = new Rig();
    rig.add('STATIC', -1, '&Name:', 0, line(0, 10));
    rig.add('EDIT', 7, 'Müller 漢😀', ES_AUTOSCROLL, line(0));
    rig.add('EDIT', 8, 'secret', ES_PASSWORD, line(1));
    rig.add('STATIC', -1, 'Password', 0, line(1, 10));
    SetWindowTextW(rig.add('RICHEDIT50W', 9, '', ES_MULTILINE | ES_READONLY, line(2)), 'one\r\ntwo');
    rig.add('BUTTON', 10, 'Options', BS_GROUPBOX, line(3));
    rig.add('BUTTON', 11, 'Save && &close', WS_DISABLED, line(4));
    rig.add('BUTTON', 12, '保存(&S)', 0, line(5));
    rig.add('BUTTON', 13, 'Hidden', WS_HIDDEN, line(6));
    rig.add('BUTTON', 14, 'Far below', 0, line(100));
    rig.add('BUTTON', 15, 'Inner', 0, [5, 5, 60, 20], rig.add('Rig', 16, 'Unsaid', WS_DISABLED, line(7)));
    send(rig.add('msctls_progress32', 17, '', 0, line(8)), 0x402, 40, 0);

    const tree = await rig.tree();
    expect(outline(tree.controls)).toEqual([
      'text Name:',
      'edit Name: =Müller 漢😀',
      'edit Password password',
      'text Password',
      'edit =one\ntwo readonly multiline',
      'group Options',
      'button Save & close disabled',
      'button 保存',
      'pane disabled',
      ' button Inner disabled',
      'progress =40%',
    ]);
    expect([tree.offscreen, tree.capped]).toEqual([1, undefined]);
    expect(tree.controls.slice(0, 2)).toMatchObject([
      { id: '', can: [] },
      { id: '7', can: ['set'], box: { x: 150, y: 10, width: 130, height: 26 } },
    ]);
    const cut = await rig.tree({ kind: 'window' }, { mostControls: 2, mostCharacters: 3 });
    expect([outline(cut.controls), cut.capped]).toEqual([['text Na', 'edit Na =Mül'], 'size']);
  });

  test('a dialog comes after its owner, which it blocks', async () => {
    const rig = new Rig();
    rig.add('BUTTON', 1, 'Behind', 0, line(0));
    const behind = await rig.get('Behind');
    const dialog = new Rig({ title: 'Question', owner: rig.window });
    dialog.add('BUTTON', 2, 'Yes', 0, line(0));
    EnableWindow(rig.window, 0);
    expect(outline(await rig.controls())).toEqual(['button Behind', 'dialog Question modal', ' button Yes']);
    expect(await rig.operate(behind, 'invoke')).toBe('unsupported');
    expect(await rig.operate(await rig.get('Yes'), 'invoke')).toBe('done');
    await hears(dialog, 'command 2 0');
    expect(rig.heard).toEqual([]);
  });

  test('of 10,000 rows only those in view are asked for, and any cell can be had', async () => {
    const rig = new Rig();
    const LVS_OWNERDATA = 0x1000;
    send(addTable(rig, [], LVS_OWNERDATA), LVM_SETITEMCOUNT, 10_000, 0);
    const tree = await rig.tree();
    const rows = tree.controls.filter(({ role }) => role === 'row').length;
    expect(rows).toBeGreaterThan(5);
    expect([rows + tree.offscreen, tree.capped]).toEqual([10_000, undefined]);
    expect(rig.heard.filter((what) => LVN_GETDISPINFO.test(what)).length).toBeLessThan(20 * rows);

    const cellAt = (row: number, column: number) => rig.controls({ kind: 'cell', of: tree.controls[0], row, column });
    const [last] = await cellAt(9999, 1);
    expect(last.states).toEqual(['offscreen']);
    expect(await rig.operate(last, 'reveal')).toBe('done');
    expect((await cellAt(9999, 1))[0].states).toEqual([]);
    expect([await cellAt(10_000, 0), await cellAt(0, 2), await cellAt(0, -1)]).toEqual([[], [], []]);
  });

  test('a hung window gives what there is, is sent nothing, and is read again later', async () => {
    const rig = new Rig();
    rig.add('BUTTON', 1, 'Go', 0, line(0));
    const button = await rig.get('Go');
    const thaw = freeze();
    rig.isHung = true;
    expect(await rig.read({ kind: 'window' }, { ms: 200 })).toEqual({ controls: [], offscreen: 0, capped: 'time' });
    expect(await rig.operate(button, 'invoke')).toBe('unsupported');
    thaw();
    rig.isHung = false;
    expect([await rig.get('Go'), rig.heard]).toMatchObject([{ key: button.key }, []]);
  });
});

describe('operating', () => {
  test('buttons change and tell their program, while another window stays in front', async () => {
    const rig = new Rig();
    const styles = [0, BS_AUTOCHECKBOX, BS_AUTO3STATE, BS_CHECKBOX, BS_AUTORADIOBUTTON | WS_GROUP, BS_AUTORADIOBUTTON];
    [...styles, BS_AUTORADIOBUTTON | WS_GROUP].forEach((style, at) =>
      rig.add('BUTTON', at + 1, 'abcdefg'[at], style, line(at)),
    );
    const front = openWindow({ title: 'In front' });
    bringToFront(front, () => undefined);
    await expect.poll(GetForegroundWindow, WAIT).toBe(front);

    for (const name of 'abccdgef') {
      const control = await rig.get(name);
      expect(await rig.operate(control, control.can[0])).toBe('done');
    }
    await expect.poll(() => rig.heard, WAIT).toEqual([1, 2, 3, 3, 4, 7, 5, 6].map((id) => `command ${id} 0`));
    // The plain check box is ticked only by its program.
    expect(outline(await rig.controls()).join()).toBe(
      'button a,checkbox b checked,checkbox c mixed,checkbox d,radio e,radio f checked,radio g checked',
    );
    expect(GetForegroundWindow()).toBe(front);
  });

  test('an edit takes only what could be typed into it, and counts as modified', async () => {
    const rig = new Rig();
    const notes = rig.add('EDIT', 1, 'old', ES_MULTILINE | ES_AUTOSCROLL, line(0));
    [ES_READONLY, WS_DISABLED, ES_NUMBER, 0].forEach((style, at) => rig.add('EDIT', at + 2, '5', style, line(at + 1)));
    rig.add('RICHEDIT50W', 6, 'old', ES_MULTILINE | ES_NUMBER, line(5));
    rig.heard.length = 0;
    const outcomes = [];
    for (const control of await rig.controls()) outcomes.push(await rig.operate(control, 'set', 'é\n漢'));
    expect(outcomes).toEqual(['done', 'unsupported', 'unsupported', 'unsupported', 'unsupported', 'done']);
    expect((await rig.controls()).map(({ value }) => value)).toEqual(['é\n漢', '5', '5', '5', '5', 'é\n漢']);
    expect([rig.heard, send(notes, EM_GETMODIFY, 0, 0)]).toEqual([expect.arrayContaining(['command 1 768']), 1]);
  });

  test.each([
    ['COMBOBOX', 3],
    ['COMBOBOX', 2],
    ['ComboBoxEx32', 3],
    ['ComboBoxEx32', 2],
  ])('a %s of type %i lists and selects its options while closed', async (kind, type) => {
    const rig = new Rig();
    const combo = rig.add(kind, 1, '', type, line(0, 10, 200));
    ['Red', 'Grün'].forEach((text, at) =>
      kind === 'COMBOBOX'
        ? sendText(combo, CB_ADDSTRING, 0, text)
        : sendItem(combo, 0x40b, 0, { 0: 1, 8: at }, 16, text),
    );
    const options = await rig.items(await rig.get(1));
    expect(options.map(({ name }) => name)).toEqual(['Red', 'Grün']);
    expect(await rig.operate(options[1], 'select')).toBe('done');
    await hears(rig, 'command 1 1');
    expect(outline(await rig.controls())).toEqual(['combobox =Grün']);
    expect(await rig.operate(await rig.get(1), 'set', 'Blue')).toBe(type === 2 ? 'done' : 'unsupported');
    expect((await rig.get(1)).value).toBe(type === 2 ? 'Blue' : 'Grün');
  });

  test('a list box selects an item that is out of view', async () => {
    const rig = new Rig();
    const list = rig.add('LISTBOX', 1, '', 1, line(0, 10, 120));
    for (let at = 0; at < 40; at++) sendText(list, LB_ADDSTRING, 0, `Item ${at}`);
    const tree = await rig.tree();
    expect(tree.controls.length - 1 + tree.offscreen).toBe(40);
    const last = (await rig.items(tree.controls[0]))[39];
    expect([last.states, await rig.operate(last, 'select')]).toEqual([['offscreen'], 'done']);
    await hears(rig, 'command 1 1');
    expect((await rig.get('Item 39')).states).toEqual(['selected']);
  });

  test('a report is a table without its hidden column, whose rows are selected and ticked', async () => {
    const rig = new Rig();
    const table = addTable(
      rig,
      ['a.txt x 1', 'b.txt y 22'].map((row) => row.split(' ')),
    );
    send(table, LVM_SETEXTENDEDSTYLE, 4, 4);
    await rig.operate(await rig.get('a.txt'), 'select');
    await rig.operate(await rig.get('a.txt'), 'toggle');
    rig.heard.length = 0;
    await rig.operate(await rig.get('22'), 'select');
    await hears(rig, `notify 1 ${LVN_ITEMCHANGED}`);
    expect(outline(await rig.controls())).toEqual([
      ...['table', ' header Name', ' header Size'],
      ...[' row a.txt checked', '  cell a.txt', '  cell 1', ' row b.txt selected', '  cell b.txt', '  cell 22'],
    ]);
    const [cell, heading, row] = [await rig.get('22'), await rig.get('Size'), await rig.get('b.txt')];
    expect([cell.box.x, cell.box.width]).toEqual([heading.box.x, 200]);
    expect(containsPoint(row.box, centre(cell.box))).toBe(true);
  });

  test('a tree is expanded and its items selected', async () => {
    const rig = new Rig();
    const tree = rig.add('SysTreeView32', 1, '', 7, [10, 10, 300, 300]);
    addTreeItem(tree, 'Leaf', addTreeItem(tree, 'Branch'));
    addTreeItem(tree, 'Other');
    const branch = await rig.get('Branch');
    expect([branch.states.includes('collapsed'), (await rig.read())?.offscreen]).toEqual([true, 1]);
    expect(await rig.operate(branch, 'expand')).toBe('done');
    await hears(rig, TVN_ITEMEXPANDING);
    expect(await rig.operate((await rig.items(branch))[0], 'select')).toBe('done');
    await hears(rig, TVN_SELCHANGED);
    expect(outline(await rig.controls())).toEqual([
      'tree',
      ' treeitem Branch expanded',
      '  treeitem Leaf selected',
      ' treeitem Other',
    ]);
  });

  test('tabs, toolbars and sliders tell their program, and a status bar is read', async () => {
    const rig = new Rig();
    const tabs = rig.add('SysTabControl32', 1, '', 0, [10, 100, 400, 200]);
    ['One', '&Two'].forEach((name, at) => sendItem(tabs, 0x133e, at, { 0: 1 }, 16, name));
    const tools = rig.add('ToolbarWindow32', 2, '', 0, [0, 0, 400, 40]);
    send(tools, 0x41e, 32, 0);
    // A button's state is its ninth byte, and its style the tenth.
    Object.entries({ Run: 0x4, Bold: 0x204, Stop: 0 }).forEach(([name, flags], at) =>
      sendItem(tools, 0x444, 1, { 0: -2, 4: 21 + at, 8: flags }, 24, name),
    );
    send(tools, 0x421, 0, 0);
    rig.add('msctls_trackbar32', 3, '', 0, line(12));
    rig.add('msctls_statusbar32', 4, 'Ready', 0, [0, 0, 0, 0]);

    await rig.operate(await rig.get('Two'), 'select');
    await rig.operate(await rig.get('Run'), 'invoke');
    await rig.operate(await rig.get('Bold'), 'toggle');
    expect(await rig.operate(await rig.get('Stop'), 'invoke')).toBe('unsupported');
    const slider = await rig.get(3);
    for (const text of ['101', 'many', '']) expect(await rig.operate(slider, 'set', text)).toBe('unsupported');
    await rig.operate(slider, 'set', '42');
    for (const what of [`notify 1 ${TCN_SELCHANGE}`, 'command 21 0', 'command 22 0', 'scroll 4 42'])
      await hears(rig, what);
    expect(outline(await rig.controls())).toEqual([
      ...['tablist', ' tab One', ' tab Two selected'],
      ...['toolbar', ' button Run', ' checkbox Bold checked', ' button Stop disabled'],
      ...['slider =42', 'statusbar', ' text Ready'],
    ]);
  });

  test('a change that the program answers with a dialog is done, without waiting for the dialog', async () => {
    const rig = new Rig();
    addTreeItem(rig.add('SysTreeView32', 1, '', 0, [10, 10, 300, 300]), 'Item');
    rig.onHeard = (what) => {
      const end = performance.now() + (TVN_SELCHANGED.test(what) ? 5000 : 0);
      while (performance.now() < end) answerMessages();
    };
    expect(await rig.operate(await rig.get('Item'), 'select')).toBe('done');
    await hears(rig, TVN_SELCHANGED);
  });
});

describe('a key', () => {
  test('reaches no other item after its list has changed', async () => {
    const rig = new Rig();
    const table = addTable(
      rig,
      ['Ann x 1', 'Ann x 2'].map((row) => row.split(' ')),
    );
    const list = rig.add('LISTBOX', 2, '', 1, line(11, 10, 120));
    for (const text of ['First', 'Second']) sendText(list, LB_ADDSTRING, 0, text);
    const tree = rig.add('SysTreeView32', 3, '', 0, line(11, 300, 120));
    const doomed = addTreeItem(tree, 'Doomed');
    const stale = [await rig.get('Ann'), await rig.get('First'), await rig.get('Doomed')];
    send(table, LVM_DELETEITEM, 0, 0);
    send(list, LB_DELETESTRING, 0, 0);
    send(tree, TVM_DELETEITEM, 0, doomed);
    addTreeItem(tree, 'Heir');
    for (const control of stale) expect(await rig.operate(control, 'select')).toBe('gone');
    expect(await rig.read({ kind: 'items', of: stale[2] })).toBeUndefined();
  });

  test("reaches no button that was renamed, has gone, or is another window's", async () => {
    const [rig, other] = [new Rig(), new Rig()];
    const handles = ['Draft', 'Brief', 'Kept'].map((name, at) => rig.add('BUTTON', at + 1, name, 0, line(at)));
    const [draft, brief, kept] = await rig.controls();
    SetWindowTextW(handles[0], 'Send');
    DestroyWindow(handles[1]);
    const reused = { key: brief.key.replace(String(handles[1]), String(handles[2])) };
    for (const control of [draft, brief, reused, { key: '' }, { key: '1.x:y' }])
      expect(await rig.operate(control, 'invoke')).toBe('gone');
    expect([await other.operate(kept, 'invoke'), rig.heard]).toEqual(['gone', []]);
  });
});
