import koffi from 'koffi';

// Declarations under their Win32 names. A handle is a plain integer, and 0 is none: only 32 bits of one count.

export interface RECT {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface MONITORINFO {
  cbSize: number;
  rcMonitor?: RECT;
  dwFlags?: number;
}

/** An output parameter: the call fills the one element. */
export type Out = [number];

koffi.alias('HANDLE', 'intptr_t');
koffi.struct('RECT', { left: 'long', top: 'long', right: 'long', bottom: 'long' });
koffi.struct('MONITORINFO', { cbSize: 'uint32', rcMonitor: 'RECT', rcWork: 'RECT', dwFlags: 'uint32' });
koffi.struct('BITMAPINFOHEADER', {
  biSize: 'uint32',
  biWidth: 'long',
  biHeight: 'long',
  biPlanes: 'uint16',
  biBitCount: 'uint16',
  rest: 'uint32[6]',
});
koffi.proto('int __stdcall WNDENUMPROC(HANDLE, intptr_t)');
koffi.proto('int __stdcall MONITORENUMPROC(HANDLE, HANDLE, void *, intptr_t)');

export const MAKELONG = (low: number, high: number): number => ((high << 16) | (low & 0xffff)) >>> 0;
export const sizeOf = (struct: 'MONITORINFO' | 'BITMAPINFOHEADER'): number => koffi.sizeof(struct);

/** Binds functions of `library` from their C prototypes. Every one returns an integer. */
export function library(name: string): <Arguments extends unknown[]>(c: string) => (...args: Arguments) => number {
  const loaded = koffi.load(name);
  return (c) => loaded.func(c.replace(' ', ' __stdcall '));
}

const [user32, gdi32, kernel32, dwmapi, shcore] = ['user32', 'gdi32', 'kernel32', 'dwmapi', 'shcore'].map((name) =>
  library(`${name}.dll`),
);

export const EnumWindows = user32<[(window: number) => number, 0]>('int EnumWindows(WNDENUMPROC *, intptr_t)');
export const FindWindowExW = user32<[number, 0, string, null]>('HANDLE FindWindowExW(HANDLE, HANDLE, str16, str16)');
export const GetWindow = user32<[number, number]>('HANDLE GetWindow(HANDLE, uint)');
export const GetWindowLongW = user32<[number, number]>('long GetWindowLongW(HANDLE, int)');
export const IsWindowVisible = user32<[number]>('int IsWindowVisible(HANDLE)');
export const IsIconic = user32<[number]>('int IsIconic(HANDLE)');
export const IsHungAppWindow = user32<[number]>('int IsHungAppWindow(HANDLE)');
export const GetWindowTextW = user32<[number, Buffer, number]>('int GetWindowTextW(HANDLE, void *, int)');
export const GetClassNameW = user32<[number, Buffer, number]>('int GetClassNameW(HANDLE, void *, int)');
export const GetWindowThreadProcessId = user32<[number, Out]>('uint GetWindowThreadProcessId(HANDLE, _Out_ uint *)');
export const GetWindowDisplayAffinity = user32<[number, Out]>('int GetWindowDisplayAffinity(HANDLE, _Out_ uint *)');
export const GetWindowRect = user32<[number, RECT]>('int GetWindowRect(HANDLE, _Out_ RECT *)');
export const GetClientRect = user32<[number, RECT]>('int GetClientRect(HANDLE, _Out_ RECT *)');
export const MapWindowPoints = user32<[number, 0, RECT, 2]>(
  'int MapWindowPoints(HANDLE, HANDLE, _Inout_ RECT *, uint)',
);
export const SendMessageTimeoutW = user32<[number, number, 0, 0, number, number, null]>(
  'intptr_t SendMessageTimeoutW(HANDLE, uint, uintptr_t, intptr_t, uint, uint, void *)',
);
export const DwmGetWindowAttribute = dwmapi<[number, number, Int32Array, number]>(
  'long DwmGetWindowAttribute(HANDLE, uint, void *, uint)',
);

export const SetThreadDpiAwarenessContext = user32<[number]>('HANDLE SetThreadDpiAwarenessContext(HANDLE)');
export const GetDpiForWindow = user32<[number]>('uint GetDpiForWindow(HANDLE)');
export const MonitorFromWindow = user32<[number, number]>('HANDLE MonitorFromWindow(HANDLE, uint)');
export const EnumDisplayMonitors = user32<[0, null, (monitor: number) => number, 0]>(
  'int EnumDisplayMonitors(HANDLE, void *, MONITORENUMPROC *, intptr_t)',
);
export const GetMonitorInfoW = user32<[number, MONITORINFO]>('int GetMonitorInfoW(HANDLE, _Inout_ MONITORINFO *)');
export const GetDpiForMonitor = shcore<[number, number, Out, Out]>(
  'long GetDpiForMonitor(HANDLE, int, _Out_ uint *, _Out_ uint *)',
);

export const PrintWindow = user32<[number, number, number]>('int PrintWindow(HANDLE, HANDLE, uint)');
export const GetDC = user32<[number]>('HANDLE GetDC(HANDLE)');
export const GetWindowDC = user32<[number]>('HANDLE GetWindowDC(HANDLE)');
export const ReleaseDC = user32<[number, number]>('int ReleaseDC(HANDLE, HANDLE)');
export const CreateCompatibleDC = gdi32<[0]>('HANDLE CreateCompatibleDC(HANDLE)');
export const CreateDIBSection = gdi32<[number, object, number, [bigint], 0, 0]>(
  'HANDLE CreateDIBSection(HANDLE, BITMAPINFOHEADER *, uint, _Out_ void **, HANDLE, uint)',
);
export const SelectObject = gdi32<[number, number]>('HANDLE SelectObject(HANDLE, HANDLE)');
export const BitBlt = gdi32<[number, 0, 0, number, number, number, 0, 0, number]>(
  'int BitBlt(HANDLE, int, int, int, int, HANDLE, int, int, uint)',
);
export const GdiFlush = gdi32<[]>('int GdiFlush()');
export const DeleteObject = gdi32<[number]>('int DeleteObject(HANDLE)');
export const DeleteDC = gdi32<[number]>('int DeleteDC(HANDLE)');

export const GetLastError = kernel32<[]>('uint GetLastError()');
export const OpenProcess = kernel32<[number, 0, number]>('HANDLE OpenProcess(uint, int, uint)');
export const CloseHandle = kernel32<[number]>('int CloseHandle(HANDLE)');
export const QueryFullProcessImageNameW = kernel32<[number, 0, Buffer, Out]>(
  'int QueryFullProcessImageNameW(HANDLE, uint, void *, _Inout_ uint *)',
);

/** Reads native memory by copying it: `koffi.view` throws under Electron. */
export const RtlMoveMemory = kernel32<[Uint8Array | bigint, Uint8Array | bigint, number]>(
  'int RtlMoveMemory(void *, void *, size_t)',
);
