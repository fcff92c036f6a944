import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packageFile } from '../../../src/core/package-file.js';
import { GUIDS } from '../../../src/platform/win32/com/abi.js';
import { findWindow } from '../display.js';
import { run, type Lab } from '../lab.js';
import { windowsPath, type Wine } from '../wine.js';
import { compile } from './compile.js';

const SOURCES = packageFile('test/lab/uia');

export type Switch =
  /** No element has a runtime id. */
  | 'nameless'
  /** Asking for a value fails. */
  | 'mute'
  /** Every call blocks until this is switched off, whatever the timeouts. */
  | 'hang'
  /** Every call ends at its timeout. */
  | 'stall'
  /** Each element that a call visits takes 1 ms. */
  | 'slow'
  /** The desk has a list of 10,000 items that all claim to show. */
  | 'huge'
  /** The desk has a list that tells its 10,000 rows, of which 20 show. */
  | 'long'
  /** The desk has a front and a background tab, both missing from a process's first answer. */
  | 'browser'
  /** The desk starts with a group of rarer controls. */
  | 'gallery'
  /** No pattern but LegacyIAccessible is offered. */
  | 'legacy'
  /** An operation takes effect, and then reports a failure. A walk fails at an element that is off the screen. */
  | 'fail';

export interface UiaServer {
  /** Wine's environment, and what makes the test server answer in a process and in its children. */
  readonly env: Record<string, string>;
  /** Turns these on and all others off, for every client, at once. */
  switchTo(...switches: Switch[]): Promise<void>;
  /** Each operation so far, as `Invoke Save order` or `SetValue Customer = Ada`, and each misuse, as `read password Password`. */
  log(): Promise<string[]>;
}

export interface OrderDesk extends UiaServer {
  /** Has another program open the dialog "Sign in", which the desk owns. */
  openPrompt(): Promise<void>;
}

/** Builds the test server, which describes any window of Windows' own controls, and registers it as CUIAutomation8. */
async function startUiaServer(lab: Lab, wine: Wine): Promise<UiaServer> {
  const folder = lab.folder('uia');
  const sources = ['server.c', 'provider.c', 'tree.c', 'watch.c'];
  await compile(['-shared', '-o', join(folder, 'uia-server.dll'), ...sources, '-lole32', '-loleaut32'], SOURCES);
  // The key names no file without the variable, so it is harmless when a crash leaves it in the cached prefix.
  const key = `HKCR\\CLSID\\{${GUIDS.CLSID_CUIAutomation8}}`;
  const reg = (...args: string[]) => run(wine.command, ['reg', ...args, '/f'], wine);
  await reg(
    'add',
    `${key}\\InprocServer32`,
    '/ve',
    '/t',
    'REG_EXPAND_SZ',
    '/d',
    '%PANEWRIGHT_TEST_UIA%\\uia-server.dll',
  );
  await reg('add', `${key}\\InprocServer32`, '/v', 'ThreadingModel', '/d', 'Both');
  lab.onStop(() => reg('delete', key));

  const switchTo = async (...switches: Switch[]) => {
    await writeFile(join(folder, 'next'), switches.join(' '));
    await rename(join(folder, 'next'), join(folder, 'switches'));
  };
  await Promise.all([switchTo(), writeFile(join(folder, 'log'), '')]);
  const log = async () => (await readFile(join(folder, 'log'), 'utf8')).split('\n').slice(0, -1);
  return { env: { ...wine.env, PANEWRIGHT_TEST_UIA: windowsPath(folder) }, switchTo, log };
}

/** The test server, and the window "Order desk" of `desk.exe`. `desk.h` lists its controls. */
export async function startOrderDesk(lab: Lab, wine: Wine): Promise<OrderDesk> {
  const program = join(lab.folder('desk'), 'desk.exe');
  const [server] = await Promise.all([
    startUiaServer(lab, wine),
    compile(['-municode', '-mwindows', '-o', program, 'desk.c'], SOURCES),
  ]);
  const open = async (title: string, ...args: string[]) => {
    lab.start(wine.command, [program, ...args], { env: wine.env });
    await findWindow(wine.display, title);
  };
  await open('Order desk');
  return { ...server, openPrompt: () => open('Sign in', 'prompt') };
}
