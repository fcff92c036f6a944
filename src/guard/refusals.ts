import { PanewrightError } from '../core/errors.js';
import type { Hindrance, Obstacle } from '../input/manner.js';

type Named = Exclude<Obstacle, 'interrupted' | 'untypable'>;

const EXPLANATIONS: Record<Named, readonly [cause: string, nextStep: string]> = {
  user_active: [
    'A person is using the keyboard or the mouse.',
    'Read the window, and try again when they have paused.',
  ],
  locked: ['The computer is locked, or shows a secure prompt.', 'The owner must unlock it.'],
  elevated: [
    'The window has more rights than Panewright, so Windows would drop the input.',
    'Run that program without administrator rights.',
  ],
  foreground_failed: [
    'The window did not get the keyboard, or another window took it.',
    'Close any local menu or dialog, read the window, and try again.',
  ],
  covered: ['Another window covers that point, and would get the input.', 'Move one of the two windows.'],
  needs_foreground: [
    'This window does not take that input in the background.',
    'The owner can start Panewright without --background.',
  ],
  stale_target: ['The window changed its size after the target was found.', 'Try again.'],
};

export const refusal = (obstacle: Named): PanewrightError => new PanewrightError(obstacle, ...EXPLANATIONS[obstacle]);

/** An interruption is the caller's own, so `signal` has its reason. */
export function refusalFor({ obstacle, at = 0 }: Hindrance, signal: AbortSignal): PanewrightError {
  if (obstacle === 'interrupted') return signal.reason as PanewrightError;
  if (obstacle !== 'untypable') return refusal(obstacle);
  return new PanewrightError(
    'untypable',
    `No key of this keyboard layout gives character ${at + 1} in this window.`,
    'Use paste for such text, and press for Tab and other keys.',
  );
}
