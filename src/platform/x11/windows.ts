import { readFile, readlink } from 'node:fs/promises';
import type { Box } from '../../core/geometry.js';
import { isWindowRace, type Connection } from './connection.js';
import { EVENT_MASK, type Attributes, type Geometry, type XEvent } from './protocol.js';

const INPUT_OUTPUT = 1;
const VIEWABLE = 2;
const LOCAL_CLIENT_PID = 2;

/** Maps windows to answers, leaving out those with none and those that vanish meanwhile. */
export async function askEach<T>(windows: number[], ask: (window: number) => Promise<T | undefined>): Promise<T[]> {
  const answers = await Promise.all(
    windows.map((window) =>
      ask(window).catch((error: unknown) => {
        if (isWindowRace(error)) return undefined;
        throw error;
      }),
    ),
  );
  return answers.filter((answer) => answer !== undefined);
}

/** From back to front. */
export async function childrenOf(x: Connection, window: number): Promise<number[]> {
  return (await x.request<{ children: number[] }>((done) => x.client.QueryTree(window, done))).children;
}

export async function visibility(x: Connection, window: number): Promise<{ shown: boolean; unmanaged: boolean }> {
  const { klass, mapState, overrideRedirect } = await x.request<Attributes>((done) =>
    x.client.GetWindowAttributes(window, done),
  );
  return { shown: klass === INPUT_OUTPUT && mapState === VIEWABLE, unmanaged: Boolean(overrideRedirect) };
}

/** Programs' main windows and dialogs, from back to front. A bare server, with no window manager, has no list. */
export async function applicationWindows(x: Connection): Promise<number[]> {
  const managed = await x.numbers(x.root, '_NET_CLIENT_LIST_STACKING');
  if (managed.length > 0) return managed;
  return askEach(await childrenOf(x, x.root), async (window) => {
    const { shown, unmanaged } = await visibility(x, window);
    return shown && !unmanaged ? window : undefined;
  });
}

/** Menus and tooltips, which bypass the window manager, from back to front. */
async function unmanagedWindows(x: Connection): Promise<number[]> {
  return askEach(await childrenOf(x, x.root), async (window) =>
    (await visibility(x, window)).unmanaged ? window : undefined,
  );
}

/** The dialogs, menus and tooltips of `window`, from back to front. Another program's never count. */
export async function popupsOf(x: Connection, window: number): Promise<number[]> {
  const [dialogs, menus] = await Promise.all([applicationWindows(x), unmanagedWindows(x)]);
  const candidates = [...dialogs, ...menus].filter((other) => other !== window && x.sameClient(other, window));
  const shown = await askEach(candidates, async (id) =>
    (await isHidden(x, id)) ? undefined : { id, owner: (await x.numbers(id, 'WM_TRANSIENT_FOR')).at(0) },
  );
  const family = [window];
  for (const { id, owner } of shown) {
    if (owner === undefined ? menus.includes(id) : family.includes(owner)) family.push(id);
  }
  return family.slice(1);
}

/** In the root window's coordinates, without the border. */
export async function boxOf(x: Connection, window: number): Promise<Box> {
  const [{ width, height }, { destX, destY }] = await Promise.all([
    x.request<Geometry>((done) => x.client.GetGeometry(window, done)),
    x.request<{ destX: number; destY: number }>((done) => x.client.TranslateCoordinates(window, x.root, 0, 0, done)),
  ]);
  return { x: destX, y: destY, width, height };
}

export async function titleOf(x: Connection, window: number): Promise<string> {
  const [utf8, latin1] = await Promise.all([x.property(window, '_NET_WM_NAME'), x.property(window, 'WM_NAME')]);
  return utf8.toString('utf8') || latin1.toString('latin1');
}

export async function classOf(x: Connection, window: number): Promise<string> {
  return (await x.property(window, 'WM_CLASS')).toString('latin1').split('\0').at(1) ?? '';
}

/** Compositing window managers keep an iconified window mapped, and only mark it. */
export async function isHidden(x: Connection, window: number): Promise<boolean> {
  const [{ shown }, states, hidden] = await Promise.all([
    visibility(x, window),
    x.numbers(window, '_NET_WM_STATE'),
    x.atom('_NET_WM_STATE_HIDDEN'),
  ]);
  return !shown || states.includes(hidden);
}

/** As the server knows it from the socket: `_NET_WM_PID` is only the program's own claim. */
export async function pidOf(x: Connection, window: number): Promise<number | undefined> {
  const res = await x.extension('res');
  const ids = await x.request<{ value: number[] }[]>((done) =>
    res.QueryClientIds([{ client: window, mask: LOCAL_CLIENT_PID }], done),
  );
  return ids.at(0)?.value.at(0);
}

/** A program that forbids tracing, as password managers do, hides its path but not its short name. */
export async function processOf(pid: number | undefined): Promise<{ executable: string; suspended: boolean }> {
  if (pid === undefined) return { executable: '', suspended: false };
  const [path, stat] = await Promise.all(
    [readlink(`/proc/${pid}/exe`), readFile(`/proc/${pid}/stat`, 'utf8')].map((read) => read.catch(() => '')),
  );
  const [, name = '', state] = /\((.*)\) (\S)/s.exec(stat) ?? [];
  return { executable: path.replace(/ \(deleted\)$/, '') || name, suspended: state === 'T' || state === 't' };
}

/** Whether the program handles its events within `limitMs`. One that does not take pings gets the benefit of the doubt. */
export async function answersPing(x: Connection, window: number, limitMs: number): Promise<boolean> {
  const [protocols, ping, supported] = await Promise.all([
    x.atom('WM_PROTOCOLS'),
    x.atom('_NET_WM_PING'),
    x.numbers(window, 'WM_PROTOCOLS'),
  ]);
  if (!supported.includes(ping)) return true;
  return new Promise((resolve) => {
    const finish = (answered: boolean): void => {
      clearTimeout(timer);
      x.client.off('event', listen);
      resolve(answered);
    };
    const listen = ({ name, data }: XEvent): void => {
      if (name === 'ClientMessage' && data?.[0] === ping && data[2] === window) finish(true);
    };
    const timer = setTimeout(finish, limitMs, false);
    x.client.on('event', listen);
    x.client.ChangeWindowAttributes(x.root, { eventMask: EVENT_MASK.SubstructureNotify });
    x.client.SendClientMessage(window, window, protocols, 32, [ping, 0, window, 0, 0], 0);
  });
}

/** The primary one first. */
export async function monitorBoxes(x: Connection): Promise<Box[]> {
  const xinerama = await x.extension('xinerama');
  const screens = await x.request<Box[]>((done) => xinerama.QueryScreens(done));
  return screens.length > 0 ? screens : [await boxOf(x, x.root)];
}

/** X has one scale for all monitors: the font resolution that the desktop publishes. */
export async function desktopDpi(x: Connection): Promise<number> {
  const resources = (await x.property(x.root, 'RESOURCE_MANAGER')).toString('latin1');
  return Number(/^Xft\.dpi:\s*(\d+(\.\d+)?)/m.exec(resources)?.[1] ?? 96);
}
