import type { Box } from '../../core/geometry.js';
import * as api from './controls-api.js';
import { readBox, readText } from './windows.js';

const MF_BYPOSITION = 0x400;
const [MF_GRAYED_OR_DISABLED, MF_CHECKED] = [3, 8];
const MENUINFO = { size: 40, MIM_STYLE: 0x10, MNS_NOTIFYBYPOS: 0x8000000 };
const LOAD_LIBRARY_AS_DATAFILE_AND_IMAGE_RESOURCE = 0x22;
const RT_MENU = 4;

export interface MenuEntry {
  readonly menu: number;
  readonly position: number;
  /** Empty for a separator, and for an item that the program draws. */
  readonly text: string;
  readonly command: number;
  readonly submenu: number;
  readonly disabled: boolean;
  readonly checked: boolean;
}

/** Wine keeps a menu inside its process, so no other can walk it. */
export const canWalk = (menu: number): boolean => api.GetMenuItemCount(menu) >= 0;

export function entriesOf(menu: number): MenuEntry[] {
  return Array.from({ length: api.GetMenuItemCount(menu) }, (_, position) => {
    const state = api.GetMenuState(menu, position, MF_BYPOSITION);
    return {
      menu,
      position,
      text: readText((text) => api.GetMenuStringW(menu, position, text, text.length / 2, MF_BYPOSITION)),
      command: api.GetMenuItemID(menu, position),
      submenu: api.GetSubMenu(menu, position),
      disabled: (state & MF_GRAYED_OR_DISABLED) !== 0,
      checked: (state & MF_CHECKED) !== 0,
    };
  });
}

/** On the desktop, for an item of a menu that is open. */
export const entryBox = ({ menu, position }: MenuEntry): Box =>
  readBox((rect) => api.GetMenuItemRect(0, menu, position, rect));

/** Whether the program wants WM_MENUCOMMAND in place of WM_COMMAND. */
export function notifiesByPosition(bar: number): boolean {
  const info = new Uint32Array(MENUINFO.size / 4);
  info.set([MENUINFO.size, MENUINFO.MIM_STYLE]);
  return api.GetMenuInfo(bar, info) !== 0 && (info[2] & MENUINFO.MNS_NOTIFYBYPOS) !== 0;
}

/** Copies of the menus in a program's file, for the caller to destroy. None of the file's code runs. */
export function loadMenus(executable: string): number[] {
  const module = api.LoadLibraryExW(executable, 0, LOAD_LIBRARY_AS_DATAFILE_AND_IMAGE_RESOURCE);
  if (!module) return [];
  const menus: number[] = [];
  api.EnumResourceNamesW(module, RT_MENU, (_module, _type, name) => menus.push(api.LoadMenuW(module, name)), 0);
  api.FreeLibrary(module);
  return menus;
}
