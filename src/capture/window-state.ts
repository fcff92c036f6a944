import { untilAborted } from '../core/deadline.js';
import { messageOf, PanewrightError } from '../core/errors.js';
import type { Frame } from '../core/frame.js';
import { WINDOW_STATES, type WindowState } from './desktop.js';

export type UnreadableState = Exclude<WindowState, 'normal'>;

/** A program that handles no message for this long counts as hung. */
export const HUNG_AFTER_MS = 2000;

// No message quotes the title: it is untrusted, and errors are shown outside the wrapper for screen text.
const EXPLANATIONS: Record<UnreadableState, readonly [cause: string, nextStep: string]> = {
  minimized: [
    'The window is minimised or on another virtual desktop, so it draws nothing.',
    'Restore it; it may stay behind other windows.',
  ],
  hung: ['The window is not responding.', 'Wait for its program to recover, then try again.'],
  protected: [
    'The window is protected against screen capture.',
    'Ask whoever administers it; Panewright does not work around the protection.',
  ],
  closed: ['The window has been closed.', 'List the windows again with status.'],
  blank: [
    'The window shows one flat colour: it may be connecting, asleep or protected against capture.',
    'Look at the window, and try again once it shows something.',
  ],
};

export function stateError(state: UnreadableState): PanewrightError {
  return new PanewrightError(state, ...EXPLANATIONS[state]);
}

/** The state that `error` reports, if it reports one. */
export function stateOf(error: unknown): UnreadableState | undefined {
  if (!(error instanceof PanewrightError)) return undefined;
  return WINDOW_STATES.find((state): state is UnreadableState => state === error.code);
}

/** Waits for the platform until `signal` aborts, and names a failure that has no name yet. */
export function desktopAnswer<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return untilAborted(work, signal).catch((cause: unknown) => {
    if (cause instanceof PanewrightError) throw cause;
    throw new PanewrightError(
      'capture_failed',
      `The desktop could not be read: ${messageOf(cause)}.`,
      'Check that the desktop is running, then try again.',
      { cause },
    );
  });
}

/** A lossy codec leaves a flat area up to three levels off. */
const FLAT_TOLERANCE = 6;

/** One flat colour from corner to corner. */
export function isBlank({ pixels }: Frame): boolean {
  for (let at = 4; at < pixels.length; at++) {
    if (Math.abs(pixels[at] - pixels[at & 3]) > FLAT_TOLERANCE) return false;
  }
  return true;
}
