import { PanewrightError } from '../core/errors.js';
import type { ControlReader, Desktop } from './desktop.js';

export interface DesktopOptions {
  /** An image, a folder of images or a recording, to read in place of the live desktop. */
  readonly replay?: string;
  /** A folder in which to record every capture. */
  readonly capture?: string;
}

/** Loads only the backend that it opens. An idle desktop keeps no process alive. */
export async function openDesktop(
  { replay, capture }: DesktopOptions = {},
  openControls?: () => ControlReader,
): Promise<Desktop> {
  const desktop =
    replay === undefined ? await openLive(openControls) : await (await import('./replay.js')).openReplay(replay);
  if (capture === undefined) return desktop;
  const { Recorder } = await import('./recorder.js');
  return Recorder.open(desktop, capture).catch(async (error: unknown) => {
    await desktop.close();
    throw error;
  });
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
