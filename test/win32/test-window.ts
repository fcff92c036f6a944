import koffi from 'koffi';
import { onTestFinished } from 'vitest';
import { boundsOf, bottom, right, type Box } from '../../src/core/geometry.js';
import { library } from '../../src/platform/win32/api.js';
import { usePhysicalPixels } from '../../src/platform/win32/monitors.js';

const [user32, gdi32] = [library('user32.dll'), library('gdi32.dll')];

koffi.proto('intptr_t __stdcall WNDPROC(HANDLE, uint, uintptr_t, intptr_t)');
koffi.struct('WNDCLASSW', { style: 'uint', procedure: 'WNDPROC *', unused: 'intptr_t[6]', name: 'str16' });
export const RegisterClassW = user32('uint16 RegisterClassW(WNDCLASSW *)');
export const CreateWindowExW = user32(
  'HANDLE CreateWindowExW(uint, str16, str16, uint, int, int, int, int, HANDLE, HANDLE, HANDLE, void *)',
);
export const DefWindowProcW = user32('intptr_t DefWindowProcW(HANDLE, uint, uintptr_t, intptr_t)');
export const PeekMessageW = user32('int PeekMessageW(void *, HANDLE, uint, uint, uint)');
const DispatchMessageW = user32('intptr_t DispatchMessageW(void *)');
const TranslateMessage = user32('int TranslateMessage(void *)');
const BeginPaint = user32('HANDLE BeginPaint(HANDLE, void *)');
const EndPaint = user32('int EndPaint(HANDLE, void *)');
// These two run in a callback, where a struct crashes koffi 3.5.1, so they take arrays.
const FillRect = user32('int FillRect(HANDLE, void *, HANDLE)');
const GetClientRect = user32('int GetClientRect(HANDLE, void *)');
const CreateSolidBrush = gdi32('HANDLE CreateSolidBrush(uint)');
const DeleteObject = gdi32('int DeleteObject(HANDLE)');
export const DestroyWindow = user32('int DestroyWindow(HANDLE)');
export const ShowWindow = user32('int ShowWindow(HANDLE, int)');
export const SetWindowDisplayAffinity = user32('int SetWindowDisplayAffinity(HANDLE, uint)');

const WM_PAINT = 0xf;
const WM_PRINTCLIENT = 0x318;
const WS_VISIBLE = 0x10000000;
const WS_OVERLAPPEDWINDOW = 0xcf0000;
const WS_POPUP = 0x80000000;
const PM_REMOVE = 1;

/** The colours of the squares in a window's corners. */
export const MARKERS = ['#ff0000', '#00ff00', '#0000ff', '#ff00ff'];
const MARKER_SIDE = 16;

interface WindowOptions {
  readonly title?: string;
  readonly className?: string;
  readonly box?: Box;
  readonly colour?: string;
  readonly markers?: boolean;
  /** Has no frame, as a menu has none. */
  readonly popup?: boolean;
  readonly owner?: number;
}

const looks = new Map<number, WindowOptions>();

function fill(target: number, box: Box, colour: string): void {
  const brush = CreateSolidBrush(Buffer.from(colour.slice(1), 'hex').readUIntLE(0, 3));
  FillRect(target, Int32Array.of(box.x, box.y, right(box), bottom(box)), brush);
  DeleteObject(brush);
}

function paint(window: number, target: number): void {
  const { colour = '#ffffff', markers = true } = looks.get(window) ?? {};
  const edges = new Int32Array(4);
  GetClientRect(window, edges);
  const client = boundsOf({ width: edges[2], height: edges[3] });
  fill(target, client, colour);
  if (!markers) return;
  MARKERS.forEach((marker, corner) => {
    const x = corner & 1 ? client.width - MARKER_SIDE : 0;
    const y = corner & 2 ? client.height - MARKER_SIDE : 0;
    fill(target, { x, y, width: MARKER_SIDE, height: MARKER_SIDE }, marker);
  });
}

const procedure = koffi.register((window: number, message: number, wParam: number, lParam: number) => {
  if (message === WM_PAINT) {
    const paintStruct = Buffer.alloc(72);
    paint(window, BeginPaint(window, paintStruct));
    EndPaint(window, paintStruct);
  } else if (message === WM_PRINTCLIENT) {
    paint(window, wParam);
  } else {
    return DefWindowProcW(window, message, wParam, lParam);
  }
  return 0;
}, 'WNDPROC *');

let frozen = false;

/** Stops handling messages until the returned function is called, which hangs every window of this process. */
export function freeze(): () => void {
  const thaw = () => void (frozen = false);
  frozen = true;
  onTestFinished(thaw);
  return thaw;
}

usePhysicalPixels();
setInterval(() => {
  const message = Buffer.alloc(48);
  while (!frozen && PeekMessageW(message, 0, 0, 0, PM_REMOVE)) {
    TranslateMessage(message);
    DispatchMessageW(message);
  }
}, 5).unref();

/** A window of the test's own process, which lasts as long as the test. */
export function openWindow(options: WindowOptions = {}): number {
  const { title = 'Test window', className = 'TestWindow', popup, owner = 0 } = options;
  const { x, y, width, height } = options.box ?? { x: 60, y: 60, width: 500, height: 360 };
  RegisterClassW({ style: 0, procedure, unused: [], name: className });
  const style = WS_VISIBLE + (popup ? WS_POPUP : WS_OVERLAPPEDWINDOW);
  const window = CreateWindowExW(0, className, title, style, x, y, width, height, owner, 0, 0, null);
  if (!window) throw new Error('CreateWindowExW failed');
  looks.set(window, options);
  onTestFinished(() => void DestroyWindow(window));
  return window;
}
