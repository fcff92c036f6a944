import type { Box, Point } from '../../core/geometry.js';
import * as api from './input-api.js';
import { clientBox, creatorOf, isKnownHung, windowBox } from './windows.js';

const [GA_PARENT, GA_ROOT] = [1, 2];
const CWP_SKIP_INVISIBLE_DISABLED_AND_TRANSPARENT = 7;
const SW_SHOWNOACTIVATE = 4;
const SW_SHOWMINNOACTIVE = 7;
const SWP_NOZORDER_NOACTIVATE_ASYNC = 0x4014;
const WM_CLOSE = 0x10;
const GUITHREADINFO = { size: 72, flags: 4, hwndFocus: 16 };
const GUI_INMENUMODE = 4;

export const parentOf = (window: number): number => api.GetAncestor(window, GA_PARENT);
export const rootOf = (window: number): number => api.GetAncestor(window, GA_ROOT);
export const topWindowAt = (point: Point): number => rootOf(api.WindowFromPoint(point));

/** A window that a modal dialog has disabled stands for that dialog. */
export const enabledPart = (window: number): number =>
  api.IsWindowEnabled(window) ? window : api.GetLastActivePopup(window);

/** The innermost control of `window` at a point of the desktop, whatever covers it. */
export function controlAt(window: number, point: Point): number {
  const { x, y } = clientBox(window);
  const inside = { x: point.x - x, y: point.y - y };
  const child = api.ChildWindowFromPointEx(window, inside, CWP_SKIP_INVISIBLE_DISABLED_AND_TRANSPARENT);
  return child && child !== window ? controlAt(child, point) : window;
}

/** 0 when none has the focus, as is usual while the window is not in front. */
export function focusedControl(window: number): number {
  const control = threadInfoOf(window).readInt32LE(GUITHREADINFO.hwndFocus);
  return rootOf(control) === window ? control : 0;
}

export const hasMenuOpen = (window: number): boolean =>
  (threadInfoOf(window).readUInt32LE(GUITHREADINFO.flags) & GUI_INMENUMODE) !== 0;

function threadInfoOf(window: number): Buffer {
  const info = Buffer.alloc(GUITHREADINFO.size);
  info.writeUInt32LE(info.length);
  api.GetGUIThreadInfo(creatorOf(window).thread, info);
  return info;
}

/** Windows may only flash the taskbar. It relents for the process that sent the last input, or shares the foreground's. */
export function bringToFront(window: number, sendEmptyInput: () => void): void {
  const wanted = enabledPart(window);
  if (api.SetForegroundWindow(wanted)) return;
  sendEmptyInput();
  const front = api.GetForegroundWindow();
  if (api.SetForegroundWindow(wanted) || isKnownHung(front)) return;
  const threads = [api.GetCurrentThreadId(), creatorOf(front).thread] as const;
  api.AttachThreadInput(...threads, 1);
  api.SetForegroundWindow(wanted);
  api.AttachThreadInput(...threads, 0);
}

export const minimize = (window: number): unknown => api.ShowWindow(window, SW_SHOWMINNOACTIVE);
export const restore = (window: number): unknown => api.ShowWindow(window, SW_SHOWNOACTIVATE);
export const askToClose = (window: number): unknown => api.PostMessageW(window, WM_CLOSE, 0, 0);

/** Puts the client area at `box`. */
export function place(window: number, { x, y, width, height }: Box): void {
  if (api.IsZoomed(window)) restore(window);
  const [outer, inner] = [windowBox(window), clientBox(window)];
  const corner = [x + outer.x - inner.x, y + outer.y - inner.y] as const;
  const size = [width + outer.width - inner.width, height + outer.height - inner.height] as const;
  api.SetWindowPos(window, 0, ...corner, ...size, SWP_NOZORDER_NOACTIVATE_ASYNC);
}
