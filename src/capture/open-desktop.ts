import { PanewrightError } from '../core/errors.js';
import type { ControlReader, Desktop } from './desktop.js';

export interface DesktopOptions {
  /** An image, a folder of images or a recording, to read in place of the live desktop. */
  readonly replay?: string;
}

/** Loads only the backend that it opens. An idle desktop keeps no process alive. */
export async function openDesktop(
  { replay }: DesktopOptions = {},
  openControls?: () => ControlReader,
): Promise<Desktop> {
  return replay === undefined ? openLive(openControls) : (await import('./replay.js')).openReplay(replay);
}

async function openLive(openControls?: () => ControlReader): Promise<Desktop> {
  if (process.platform === 'win32') return new (await import('./win32-desktop.js')).Win32Desktop(openControls?.());
  const display = process.env.DISPLAY;
  if (display) return new (await import('./x11-desktop.js')).X11Desktop(display);
  throw new PanewrightError(
    'no_desktop',
    'There is no desktop to read: this is not Windows, and DISPLAY is not set.',
    'Set DISPLAY to an X display, or read a screenshot with --replay FILE.',
  );
}
