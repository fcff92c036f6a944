import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { X11Desktop } from '../../src/capture/x11-desktop.js';
import { cropFrame, isSameFrame } from '../../src/core/frame.js';
import { xdotool } from '../lab/display.js';
import { Lab, run, until } from '../lab/lab.js';
import { connectTo, type CallTool } from '../lab/mcp-client.js';
import { openProgram, reg, watchDesktop, type DesktopLog } from '../lab/wine-programs.js';
import { startWine, windowsCheckout, windowsPath, type Wine } from '../lab/wine.js';

const WAIT = { timeout: 30_000 };
const IN_FRONT = 'own work.txt - Notepad';
const KEY = 'HKCU\\Software\\Harbour';
const WINE_KEY = 'HKCU\\Software\\Wine';

const lab = new Lab();
let wine: Wine;
let cli: string[];
let log: DesktopLog;

beforeAll(async () => {
  const checkout = await windowsCheckout();
  const started = await startWine(lab);
  wine = { ...started, env: { ...started.env, PANEWRIGHT_HOME: windowsPath(lab.folder('panewright')) } };
  cli = [...wine.node, windowsPath(join(checkout, 'dist/cli.js'))];
  log = await watchDesktop(wine, checkout);
});
afterAll(() => lab.stop());

async function open(title: string, ...args: string[]) {
  const program = await openProgram(wine, title, ...args);
  onTestFinished(program.stop);
  return program;
}

/** The prefix outlasts the test, and programs keep their settings there. */
async function withoutKeys(...keys: string[]) {
  const remove = async () => {
    for (const key of keys) await reg(wine, 'delete', key, '/f').catch(() => undefined);
  };
  await remove();
  onTestFinished(remove);
}

async function newFile(name: string, text = '') {
  const path = join(lab.folder('files'), name);
  await writeFile(path, text);
  return path;
}

describe.each([
  { mode: 'in front', flags: [] },
  { mode: 'in the background', flags: ['--background'] },
])('$mode', ({ flags }) => {
  const isBackground = flags.length > 0;
  let call: CallTool;
  beforeAll(async () => {
    const allowed = ['notepad', 'regedit', 'winecfg', 'winemine'].flatMap((name) => ['--allow-app', name]);
    call = await connectTo(lab, { ...wine, args: [...cli, '--allow-input', ...allowed, ...flags] });
  });
  afterAll(() => call.close());

  /** Puts a person's own window in front of the program's, and gives the tools for the program's. */
  async function behindOwnWork(title: string) {
    const window = await until(
      title,
      async () => new RegExp(`^(\\d+) .*"${title}"$`, 'm').exec(await call('status'))?.[1],
    );
    const own = await open(IN_FRONT, 'notepad', windowsPath(await newFile('own work.txt')));
    // Under a window manager, Wine does not raise the window that it brings to the foreground.
    if (!isBackground) await xdotool(wine.display, 'windowmove', '--sync', own.id, 1500, 950);
    await expect.poll(() => [log.front.at(-1), log.active.at(-1)], WAIT).toEqual([IN_FRONT, own.id]);
    for (const changes of Object.values(log)) changes.splice(0, changes.length - 1);
    return {
      read: () => call('read', { window }),
      act: async (...steps: object[]) => {
        const reply = await call('act', { window, steps });
        if (isBackground) expect(reply).not.toContain('(input)');
        return reply;
      },
    };
  }

  /**
   * Wine has no foreground lock, so a dialog becomes its foreground window as it opens, whoever asked for it. The
   * window manager has one, and the keyboard stays where it was.
   */
  function expectUndisturbed(ownDialog?: string) {
    if (!isBackground) return;
    expect([log.pointer.length, log.active.length]).toEqual([1, 1]);
    expect(ownDialog ? log.front.filter(Boolean).slice(0, 2) : log.front).toEqual([
      IN_FRONT,
      ...(ownDialog ? [ownDialog] : []),
    ]);
  }

  test('Notepad saves, saves under a new name, and opens a file', async () => {
    await withoutKeys('HKCU\\Software\\Microsoft\\Notepad');
    const [first, other] = [await newFile('first.txt', 'Old text'), await newFile('other.txt', 'Agenda\r\n1. Budget')];
    await open('first.txt - Notepad', 'notepad', windowsPath(first));
    const { read, act } = await behindOwnWork('first.txt - Notepad');
    expect(await read()).toMatch(/\(win32\).*\[menuitem "File".*\[edit = "Old text"/s);
    await act({ fill: 'Minutes\nAgreed', into: 'role:edit' }, { menu: 'File > Save' });
    await expect.poll(() => readFile(first, 'utf8'), WAIT).toBe('Minutes\r\nAgreed');
    expectUndisturbed();

    const copy = join(first, '../Grüße 2.txt');
    await act({ fill: 'Grüße 漢字', into: 'role:edit' }, { menu: 'File > Save As', until: 'Encoding' });
    expect(await read()).toMatch(/modal dialog: Save As.*\[combobox "Files of type:" = "Text files \(\*\.txt\)"\]/s);
    await act({ select: 'Unicode (UTF-8)', in: 'Encoding' }, { choose_file: windowsPath(copy) });
    await expect.poll(() => readFile(copy, 'utf8'), WAIT).toBe('\uFEFFGrüße 漢字');

    const replacing = act({ menu: 'File > Save As' }, { choose_file: windowsPath(other) });
    await expect(replacing).rejects.toThrow(/asked a question.*outcome unknown.*already exists.*\[button "No"/s);
    await expect(act({ dismiss: true })).rejects.toThrow(/no way to cancel.*nothing sent/s);
    await act({ click: 'No', until: 'id:1148' }, { dismiss: true });

    await act({ menu: 'File > Open' }, { choose_file: windowsPath(other), until: 'Budget' });
    expect(await read()).toMatch(/title: other\.txt - Notepad.*\nAgenda\n1\. Budget\n/s);
    await expect(act({ menu: 'File > Publish' })).rejects.toThrow(/not_found.*nothing sent.*Page Setup/s);
    expectUndisturbed('Save As');
  });

  test('a context menu, which Wine lets no other process walk, is chosen from by its pixels', async () => {
    const file = await newFile('draft.txt', 'Scrap this');
    await open('draft.txt - Notepad', 'notepad', windowsPath(file));
    const { act } = await behindOwnWork('draft.txt - Notepad');
    const rightClick = { click: 'role:edit', button: 'right', until: 'Select All' };
    await act(
      rightClick,
      { menu: 'Select All' },
      rightClick,
      { menu: 'Delete', commit: true },
      { menu: 'File > Save' },
    );
    await expect.poll(() => readFile(file, 'utf8'), WAIT).toBe('');
  });

  test('regedit changes a value, and exports its key', async () => {
    await withoutKeys(KEY, 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Applets\\Regedit');
    await reg(wine, 'add', KEY, '/v', 'Berth', '/d', 'North 0O1l');
    await open('Registry Editor', 'regedit');
    const { read, act } = await behindOwnWork('Registry Editor');
    await act({ select: 'Software', in: 'HKEY_CURRENT_USER' }, { select: 'Harbour', in: 'Software' });
    expect(await read()).toMatch(/\[treeitem "Harbour" selected\].*\| Berth \| REG_SZ \| North 0O1l \|/s);
    expectUndisturbed();

    await act(
      { click: 'Berth', count: 2, until: 'Value data' },
      { fill: 'Lost', into: 'Value data' },
      { dismiss: true },
    );
    expect(await reg(wine, 'query', KEY)).toContain('North 0O1l');
    await act(
      { click: 'Berth', count: 2, until: 'Value data' },
      { fill: 'South 7', into: 'Value data' },
      { click: 'OK' },
    );
    await expect.poll(() => reg(wine, 'query', KEY), WAIT).toMatch(/Berth +REG_SZ +South 7/);

    const file = join(lab.folder('files'), 'harbour.reg');
    await act({ menu: 'Registry > Export Registry File' }, { choose_file: windowsPath(file) });
    await expect.poll(() => readFile(file, 'utf16le'), WAIT).toMatch(/Harbour\]\s+"Berth"="South 7"/);
    expectUndisturbed('Edit String');
  });

  test('winecfg gets a setting, and a version for a program chosen in a file dialog', async () => {
    await withoutKeys(`${WINE_KEY}\\X11 Driver`, `${WINE_KEY}\\AppDefaults`);
    await open('Wine configuration', 'winecfg');
    const { read, act } = await behindOwnWork('Wine configuration');
    expect(await read()).toMatch(/\[tab "Applications" selected\].*\[combobox "Windows Version:" = "Windows 10"\]/s);
    await expect(act({ click: 'Apply' })).rejects.toThrow(/disabled.*nothing sent/s);
    await act(
      { click: 'Graphics' },
      { set: 'Automatically capture the mouse in full-screen windows' },
      { click: 'Apply' },
    );
    await expect.poll(() => reg(wine, 'query', `${WINE_KEY}\\X11 Driver`), WAIT).toMatch(/GrabFullscreen +REG_SZ +Y/);
    expectUndisturbed();

    const program = windowsPath(await newFile('ledger.exe'));
    await act({ click: 'Applications' }, { click: 'Add application' }, { choose_file: program });
    expect(await act({ options: 'Windows Version' })).toMatch(/^Windows 8\.1\nWindows 8\n/m);
    await act({ select: 'Windows 7', in: 'Windows Version' }, { click: 'Apply' });
    await expect
      .poll(() => reg(wine, 'query', `${WINE_KEY}\\AppDefaults\\ledger.exe`), WAIT)
      .toMatch(/Version +REG_SZ +win7/);
    expectUndisturbed('Select an executable file');
  });

  test('winemine, which draws everything itself, is played by its pixels', async () => {
    const settings = 'HKCU\\Software\\Microsoft\\WinMine';
    await withoutKeys(settings);
    const game = await open('WineMine', 'winemine');
    const check = windowsPath(join(lab.folder('files'), 'check.png'));
    await run(
      wine.command,
      [...cli, '--window', 'winemine', 'calibrate', 'image:face=77,17', '--replace', '--out', check],
      wine,
    );
    const { act } = await behindOwnWork('WineMine');

    // X's picture of the window, which starts with its menu bar.
    const desktop = new X11Desktop(wine.env.DISPLAY);
    onTestFinished(() => desktop.close());
    const { signal } = new AbortController();
    const [window] = (await desktop.windows(signal)).filter(({ title }) => title === 'WineMine');
    const fresh = await desktop.capture(window, signal);
    const changedSquares = async () => {
      const frame = await desktop.capture(window, signal);
      return Array.from({ length: 81 }, (_, square) => square).filter((square) => {
        const box = {
          x: 5 + 16 * (square % 9),
          y: frame.height - 149 + 16 * Math.floor(square / 9),
          width: 16,
          height: 16,
        };
        return !isSameFrame(cropFrame(fresh, box), cropFrame(frame, box));
      });
    };
    await act({ click: '13,41', button: 'right' }, { click: '77,105', button: 'right' });
    await expect.poll(changedSquares, WAIT).toEqual([0, 40]);
    await act({ click: 'image:face' });
    await expect.poll(changedSquares, WAIT).toEqual([]);
    await act({ menu: 'Game > Expert' }, { menu: 'Game > Exit' });
    await expect.poll(game.hasEnded, WAIT).toBe(true);
    expect(await reg(wine, 'query', settings)).toMatch(/Mines +REG_DWORD +0x63/);
    expectUndisturbed();
    // Real input shows that the watcher can see a change.
    if (!isBackground) expect(Math.min(log.pointer.length, log.front.length)).toBeGreaterThan(1);
  });
});

test('a program whose file holds several menus that could be its bar is offered none', async () => {
  await open('Task Manager', 'taskmgr');
  const call = await connectTo(lab, { ...wine, args: [...cli, '--window', 'taskmgr'] });
  await expect.poll(() => call('read'), WAIT).toContain('[tab "Processes"');
  expect(await call('read')).not.toContain('[menu');
});
