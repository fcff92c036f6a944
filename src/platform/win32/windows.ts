import { boxFromEdges, type Box } from '../../core/geometry.js';
import * as api from './api.js';

const [GW_HWNDNEXT, GW_OWNER, GW_CHILD] = [2, 4, 5];
const [GWL_ID, GWL_STYLE] = [-12, -16];
const WS_CAPTION = 0xc00000;
const DWMWA_EXTENDED_FRAME_BOUNDS = 9;
const DWMWA_CLOAKED = 14;
const WM_NULL = 0;
const SMTO_ABORTIFHUNG = 2;
const ERROR_ACCESS_DENIED = 5;
const PROCESS_QUERY_LIMITED_INFORMATION = 0x1000;
const MAX_TEXT = 1024;
/** A process may have no more, and a walk of windows that are being reordered could go round for ever. */
const MAX_WINDOWS = 10_000;

/** From front to back. */
export function visibleWindows(): number[] {
  const windows: number[] = [];
  api.EnumWindows((window) => windows.push(window), 0);
  return windows.filter(isVisible);
}

/** From front to back, which in a dialog is the order of the Tab key. */
export function childrenOf(window: number): number[] {
  const children: number[] = [];
  let child = api.GetWindow(window, GW_CHILD);
  for (; child && children.length < MAX_WINDOWS; child = api.GetWindow(child, GW_HWNDNEXT)) children.push(child);
  return children;
}

export const isVisible = (window: number): boolean => api.IsWindowVisible(window) !== 0;
export const ownerOf = (window: number): number => api.GetWindow(window, GW_OWNER);
export const styleOf = (window: number): number => api.GetWindowLongW(window, GWL_STYLE);
export const controlIdOf = (child: number): number => api.GetWindowLongW(child, GWL_ID);
export const hasCaption = (window: number): boolean => (styleOf(window) & WS_CAPTION) === WS_CAPTION;
export const titleOf = (window: number): string => readText((text) => api.GetWindowTextW(window, text, MAX_TEXT));
export const classOf = (window: number): string => readText((text) => api.GetClassNameW(window, text, MAX_TEXT));

/** Both are 0 when the window is gone. */
export function creatorOf(window: number): { pid: number; thread: number } {
  const pid: [number] = [0];
  const thread = api.GetWindowThreadProcessId(window, pid);
  return { pid: thread && pid[0], thread };
}

/**
 * Whether `other` is `window`, or one of its dialogs or menus. Another process's window never counts, even when this
 * one owns it: a credential prompt is such a window. Menus and drop-down lists have no owner, and are known by their thread.
 */
export function belongsTo(other: number, window: number): boolean {
  const [mine, theirs] = [creatorOf(window), creatorOf(other)];
  const isOwned = (each: number): boolean => each === window || (each !== 0 && isOwned(ownerOf(each)));
  const isMenu = !ownerOf(other) && !hasCaption(other) && theirs.thread === mine.thread;
  return theirs.pid === mine.pid && (isOwned(other) || isMenu);
}

/** The dialogs and menus in front of `window`, from back to front. */
export function popupsOf(window: number): number[] {
  const all = visibleWindows();
  const at = all.indexOf(window);
  // Under Wine the window manager orders them, and a new dialog may count as behind its owner for a moment.
  return all
    .filter((other, index) => index < at || (index > at && ownerOf(other) !== 0))
    .filter((other) => belongsTo(other, window) && classOf(other) !== 'SysShadow')
    .reverse();
}

/** The path of the program that fills the window; empty when Windows keeps it from us. */
export function executableOf(window: number): string {
  // A Store app's frame belongs to ApplicationFrameHost, and only this child to the app.
  const content = api.FindWindowExW(window, 0, 'Windows.UI.Core.CoreWindow', null) || window;
  const length: [number] = [MAX_TEXT];
  const pathOf = (process: number): string =>
    readText((text) => api.QueryFullProcessImageNameW(process, 0, text, length) && length[0]);
  return askProcess(creatorOf(content).pid, pathOf) ?? '';
}

/** Gives nothing when Windows keeps the process from us. */
export function askProcess<T>(pid: number, ask: (process: number) => T): T | undefined {
  const process = api.OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid);
  if (!process) return undefined;
  const answer = ask(process);
  api.CloseHandle(process);
  return answer;
}

/** Minimised, or cloaked as windows on other virtual desktops are. Windows calls both kinds visible. */
export function isHidden(window: number): boolean {
  return api.IsIconic(window) !== 0 || Boolean(dwmAttribute(window, DWMWA_CLOAKED, 1)?.[0]);
}

export function isProtected(window: number): boolean {
  const affinity: [number] = [0];
  return api.GetWindowDisplayAffinity(window, affinity) !== 0 && affinity[0] !== 0;
}

/** Windows' own verdict, which is instant but comes only after five seconds of silence. */
export const isKnownHung = (window: number): boolean => api.IsHungAppWindow(window) !== 0;

export function answersWithin(window: number, limitMs: number): boolean {
  const answered = api.SendMessageTimeoutW(window, WM_NULL, 0, 0, SMTO_ABORTIFHUNG, limitMs, null) !== 0;
  // An elevated window may refuse the message, which says nothing of its health.
  return answered || api.GetLastError() === ERROR_ACCESS_DENIED;
}

export function clientBox(window: number): Box {
  return readBox((rect) => api.GetClientRect(window, rect) && api.MapWindowPoints(window, 0, rect, 2));
}

/** With the invisible borders by which it is resized. */
export function windowBox(window: number): Box {
  return readBox((rect) => api.GetWindowRect(window, rect));
}

/** Without invisible borders; only a window with a frame has any. */
export function visibleBox(window: number): Box {
  const edges = dwmAttribute(window, DWMWA_EXTENDED_FRAME_BOUNDS, 4);
  return edges ? boxFromEdges(edges[0], edges[1], edges[2], edges[3]) : windowBox(window);
}

export function readBox(fill: (rect: api.RECT) => unknown): Box {
  const rect = { left: 0, top: 0, right: 0, bottom: 0 };
  fill(rect);
  return boxFromEdges(rect.left, rect.top, rect.right, rect.bottom);
}

function dwmAttribute(window: number, attribute: number, length: number): Int32Array | undefined {
  const value = new Int32Array(length);
  return api.DwmGetWindowAttribute(window, attribute, value, value.byteLength) === 0 ? value : undefined;
}

export function readText(fill: (text: Buffer) => number): string {
  const text = Buffer.alloc(MAX_TEXT * 2);
  return text.toString('utf16le', 0, fill(text) * 2);
}
