import koffi from 'koffi';
import { library, type Out, type RECT } from './api.js';

// Declarations that only the reading of child windows and menus needs.

koffi.proto('int __stdcall ENUMRESNAMEPROCW(HANDLE, intptr_t, intptr_t, intptr_t)');

const [user32, kernel32] = [library('user32.dll'), library('kernel32.dll')];

export const RealGetWindowClassW = user32<[number, Buffer, number]>('uint RealGetWindowClassW(HANDLE, void *, uint)');
export const sendNumber = user32<[number, number, number, number, number, number, [number | bigint]]>(
  'intptr_t SendMessageTimeoutW(HANDLE, uint, intptr_t, intptr_t, uint, uint, _Out_ intptr_t *)',
);
export const sendBuffer = user32<[number, number, number, Buffer, number, number, [number | bigint]]>(
  'intptr_t SendMessageTimeoutW(HANDLE, uint, intptr_t, void *, uint, uint, _Out_ intptr_t *)',
);

export const IsWow64Process = kernel32<[number, Out]>('int IsWow64Process(HANDLE, _Out_ int *)');
export const VirtualAllocEx = kernel32<[number, 0, number, number, number]>(
  'intptr_t VirtualAllocEx(HANDLE, intptr_t, size_t, uint, uint)',
);
export const VirtualFreeEx = kernel32<[number, number, 0, number]>('int VirtualFreeEx(HANDLE, intptr_t, size_t, uint)');
export const ReadProcessMemory = kernel32<[number, number, Buffer, number, null]>(
  'int ReadProcessMemory(HANDLE, intptr_t, void *, size_t, void *)',
);
export const WriteProcessMemory = kernel32<[number, number, Buffer, number, null]>(
  'int WriteProcessMemory(HANDLE, intptr_t, void *, size_t, void *)',
);

export const GetMenu = user32<[number]>('HANDLE GetMenu(HANDLE)');
export const GetMenuInfo = user32<[number, Uint32Array]>('int GetMenuInfo(HANDLE, void *)');
export const GetMenuItemCount = user32<[number]>('int GetMenuItemCount(HANDLE)');
export const GetMenuItemID = user32<[number, number]>('uint GetMenuItemID(HANDLE, int)');
export const GetMenuItemRect = user32<[0, number, number, RECT]>(
  'int GetMenuItemRect(HANDLE, HANDLE, uint, _Out_ RECT *)',
);
export const GetMenuState = user32<[number, number, number]>('uint GetMenuState(HANDLE, uint, uint)');
export const GetMenuStringW = user32<[number, number, Buffer, number, number]>(
  'int GetMenuStringW(HANDLE, uint, void *, int, uint)',
);
export const GetSubMenu = user32<[number, number]>('HANDLE GetSubMenu(HANDLE, int)');
export const LoadMenuW = user32<[number, number]>('HANDLE LoadMenuW(HANDLE, intptr_t)');
export const DestroyMenu = user32<[number]>('int DestroyMenu(HANDLE)');
export const LoadLibraryExW = kernel32<[string, 0, number]>('HANDLE LoadLibraryExW(str16, HANDLE, uint)');
export const FreeLibrary = kernel32<[number]>('int FreeLibrary(HANDLE)');
export const EnumResourceNamesW = kernel32<[number, number, (module: number, type: number, name: number) => number, 0]>(
  'int EnumResourceNamesW(HANDLE, intptr_t, ENUMRESNAMEPROCW *, intptr_t)',
);
