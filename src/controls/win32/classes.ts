import { RealGetWindowClassW } from '../../platform/win32/controls-api.js';
import { readText } from '../../platform/win32/windows.js';

/** The system's class that a window's own is built on, in lower case. All versions of the rich edit count as `edit`. */
export function kindOf(window: number): string {
  return readText((text) => RealGetWindowClassW(window, text, text.length / 2))
    .toLowerCase()
    .replace(/^windowsforms\d+\.([^.]+)\..*/, '$1')
    .replace(/^richedit(\d+[aw])?$/, 'edit');
}
