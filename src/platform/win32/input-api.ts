import koffi from 'koffi';
import type { Point } from '../../core/geometry.js';
import { library, type Out } from './api.js';

// Declarations that only input needs, so that a process that only reads never binds them.

koffi.struct('POINT', { x: 'long', y: 'long' });
koffi.proto('intptr_t __stdcall HOOKPROC(int, uintptr_t, void *)');

const [user32, kernel32, advapi32, wtsapi32, winmm] = ['user32', 'kernel32', 'advapi32', 'wtsapi32', 'winmm'].map(
  (name) => library(`${name}.dll`),
);

export const SendInput = user32<[number, Buffer, number]>('uint SendInput(uint, void *, int)');
export const PostMessageW = user32<[number, number, number, number]>(
  'int PostMessageW(HANDLE, uint, uintptr_t, intptr_t)',
);
export const GetSystemMetrics = user32<[number]>('int GetSystemMetrics(int)');
export const GetCursorPos = user32<[Point]>('int GetCursorPos(_Out_ POINT *)');
export const GetAsyncKeyState = user32<[number]>('int16 GetAsyncKeyState(int)');
export const GetKeyState = user32<[number]>('int16 GetKeyState(int)');
export const GetLastInputInfo = user32<[Uint32Array]>('int GetLastInputInfo(void *)');
export const GetTickCount = kernel32<[]>('uint GetTickCount()');
export const timeBeginPeriod = winmm<[number]>('uint timeBeginPeriod(uint)');
export const timeEndPeriod = winmm<[number]>('uint timeEndPeriod(uint)');

export const GetKeyboardLayout = user32<[number]>('HANDLE GetKeyboardLayout(uint)');
export const MapVirtualKeyExW = user32<[number, number, number]>('uint MapVirtualKeyExW(uint, uint, HANDLE)');
export const ToUnicodeEx = user32<[number, number, Uint8Array, Uint16Array, number, number, number]>(
  'int ToUnicodeEx(uint, uint, void *, void *, int, uint, HANDLE)',
);

export const GetForegroundWindow = user32<[]>('HANDLE GetForegroundWindow()');
export const SetForegroundWindow = user32<[number]>('int SetForegroundWindow(HANDLE)');
export const GetLastActivePopup = user32<[number]>('HANDLE GetLastActivePopup(HANDLE)');
export const AttachThreadInput = user32<[number, number, number]>('int AttachThreadInput(uint, uint, int)');
export const GetCurrentThreadId = kernel32<[]>('uint GetCurrentThreadId()');
export const GetGUIThreadInfo = user32<[number, Buffer]>('int GetGUIThreadInfo(uint, void *)');
export const WindowFromPoint = user32<[Point]>('HANDLE WindowFromPoint(POINT)');
export const ChildWindowFromPointEx = user32<[number, Point, number]>(
  'HANDLE ChildWindowFromPointEx(HANDLE, POINT, uint)',
);
export const GetAncestor = user32<[number, number]>('HANDLE GetAncestor(HANDLE, uint)');
export const IsWindowEnabled = user32<[number]>('int IsWindowEnabled(HANDLE)');
export const IsZoomed = user32<[number]>('int IsZoomed(HANDLE)');
export const ShowWindow = user32<[number, number]>('int ShowWindow(HANDLE, int)');
export const SetWindowPos = user32<[number, 0, number, number, number, number, number]>(
  'int SetWindowPos(HANDLE, HANDLE, int, int, int, int, uint)',
);
export const MessageBoxW = user32<[0, string, string, number]>('int MessageBoxW(HANDLE, str16, str16, uint)');

type Hook = (code: number, message: number, details: bigint) => number;
/** The callback lasts as long as its thread. It must pass no struct to a native call: that can crash koffi 3.5.1. */
export const hookCallback = (hook: Hook): unknown => koffi.register(hook, 'HOOKPROC *');
export const SetWindowsHookExW = user32<[number, unknown, number, 0]>(
  'HANDLE SetWindowsHookExW(int, HOOKPROC *, HANDLE, uint)',
);
export const UnhookWindowsHookEx = user32<[number]>('int UnhookWindowsHookEx(HANDLE)');
export const PostThreadMessageW = user32<[number, number, 0, 0]>(
  'int PostThreadMessageW(uint, uint, uintptr_t, intptr_t)',
);
export const CallNextHookEx = user32<[0, number, number, bigint]>(
  'intptr_t CallNextHookEx(HANDLE, int, uintptr_t, void *)',
);
export const GetModuleHandleW = kernel32<[null]>('HANDLE GetModuleHandleW(str16)');
export const GetMessageW = user32<[Buffer, 0, 0, 0]>('int GetMessageW(void *, HANDLE, uint, uint)');

export const OpenInputDesktop = user32<[0, 0, number]>('HANDLE OpenInputDesktop(uint, int, uint)');
export const CloseDesktop = user32<[number]>('int CloseDesktop(HANDLE)');
export const WTSQuerySessionInformationW = wtsapi32<[0, number, number, [bigint], Out]>(
  'int WTSQuerySessionInformationW(HANDLE, int, int, _Out_ void **, _Out_ uint *)',
);
export const WTSFreeMemory = wtsapi32<[bigint]>('int WTSFreeMemory(void *)');
export const OpenProcessToken = advapi32<[number, number, Out]>('int OpenProcessToken(HANDLE, uint, _Out_ HANDLE *)');
export const GetTokenInformation = advapi32<[number, number, Buffer, number, Out]>(
  'int GetTokenInformation(HANDLE, int, void *, uint, _Out_ uint *)',
);

export const CreateWindowExW = user32<[0, string, null, 0, 0, 0, 0, 0, number, 0, 0, null]>(
  'HANDLE CreateWindowExW(uint, str16, str16, uint, int, int, int, int, HANDLE, HANDLE, HANDLE, void *)',
);
export const DestroyWindow = user32<[number]>('int DestroyWindow(HANDLE)');
export const OpenClipboard = user32<[number]>('int OpenClipboard(HANDLE)');
export const CloseClipboard = user32<[]>('int CloseClipboard()');
export const EmptyClipboard = user32<[]>('int EmptyClipboard()');
export const EnumClipboardFormats = user32<[number]>('uint EnumClipboardFormats(uint)');
export const GetClipboardData = user32<[number]>('HANDLE GetClipboardData(uint)');
export const SetClipboardData = user32<[number, number]>('HANDLE SetClipboardData(uint, HANDLE)');
export const GetClipboardSequenceNumber = user32<[]>('uint GetClipboardSequenceNumber()');
export const RegisterClipboardFormatW = user32<[string]>('uint RegisterClipboardFormatW(str16)');
export const GlobalAlloc = kernel32<[number, number]>('HANDLE GlobalAlloc(uint, size_t)');
export const GlobalFree = kernel32<[number]>('HANDLE GlobalFree(HANDLE)');
export const GlobalSize = kernel32<[number]>('size_t GlobalSize(HANDLE)');
export const GlobalLock = kernel32<[number]>('intptr_t GlobalLock(HANDLE)');
export const GlobalUnlock = kernel32<[number]>('int GlobalUnlock(HANDLE)');
