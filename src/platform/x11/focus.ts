import type { Box, Point } from '../../core/geometry.js';
import type { Connection } from './connection.js';
import { EVENT_MASK } from './protocol.js';

/** Window managers put this property on the main windows of programs. */
const MANAGED = 'WM_STATE';
const POINTER_ROOT = 1;
/** A request that comes from a pager is one that the user made, so the window manager does not second-guess it. */
const FROM_PAGER = 2;
const ICONIC = 3;
/** Static gravity, so that the box is the client area; and all four of its numbers are given. */
const PLACE_CLIENT_AREA = 10 | 0xf00 | (FROM_PAGER << 12);

const isManaged = async (x: Connection, window: number): Promise<boolean> =>
  (await x.property(window, MANAGED)).length > 0;

/** The main window or dialog that has the keyboard; 0 when none has. */
export async function focusedWindow(x: Connection): Promise<number> {
  let { focus: window } = await x.request<{ focus: number }>((done) => x.client.GetInputFocus(done));
  if (window <= POINTER_ROOT) return 0;
  while (window !== x.root && !(await isManaged(x, window))) {
    const { parent } = await x.request<{ parent: number }>((done) => x.client.QueryTree(window, done));
    if (parent === x.root) break;
    window = parent;
  }
  return window;
}

/** The windows at a point of the desktop, from the outermost inside `from` to the innermost. */
export async function windowsAt(x: Connection, point: Point, from: number = x.root): Promise<number[]> {
  const { child } = await x.request<{ child: number }>((done) =>
    x.client.TranslateCoordinates(x.root, from, point.x, point.y, done),
  );
  return child === 0 ? [] : [child, ...(await windowsAt(x, point, child))];
}

/** The main window, dialog or menu that a click at `point` would reach. */
export async function topWindowAt(x: Connection, point: Point): Promise<number> {
  const windows = await windowsAt(x, point);
  for (const window of windows) if (await isManaged(x, window)) return window;
  return windows.at(0) ?? 0;
}

export async function activate(x: Connection, window: number): Promise<void> {
  if (await isManaged(x, window)) return askManager(x, window, '_NET_ACTIVE_WINDOW', [FROM_PAGER]);
  x.client.RaiseWindow(window);
  x.client.SetInputFocus(window, POINTER_ROOT);
}

export const iconify = (x: Connection, window: number): Promise<void> =>
  askManager(x, window, 'WM_CHANGE_STATE', [ICONIC]);

export const askToClose = (x: Connection, window: number): Promise<void> =>
  askManager(x, window, '_NET_CLOSE_WINDOW', [0, FROM_PAGER]);

export async function place(x: Connection, window: number, box: Box): Promise<void> {
  const maximised = await Promise.all(['VERT', 'HORZ'].map((way) => x.atom(`_NET_WM_STATE_MAXIMIZED_${way}`)));
  await askManager(x, window, '_NET_WM_STATE', [0, ...maximised, FROM_PAGER]);
  await askManager(x, window, '_NET_MOVERESIZE_WINDOW', [PLACE_CLIENT_AREA, box.x, box.y, box.width, box.height]);
}

async function askManager(x: Connection, window: number, request: string, data: number[]): Promise<void> {
  const listeners = EVENT_MASK.SubstructureRedirect | EVENT_MASK.SubstructureNotify;
  x.client.SendClientMessage(x.root, window, await x.atom(request), 32, data, listeners);
}
