import { createHash } from 'node:crypto';
import { z } from 'zod';
import { PanewrightError } from '../core/errors.js';
import { StateFile } from './state-file.js';

export const STOP_CHORD = 'Ctrl+Alt+Shift+X';
/** Every process hears the same press of the chord, and only the first may act on it. */
const SAME_PRESS_MS = 700;
const MOST_IDENTICAL_FAILURES = 5;

const CAUSES = {
  chord: `the owner pressed ${STOP_CHORD}`,
  corner: 'the owner threw the pointer into a corner of the screen',
  command: 'the owner ran "panewright stop"',
  failures: `one step failed ${MOST_IDENTICAL_FAILURES} times in a row in the same way`,
  damaged: 'the file that says whether it is stopped cannot be read',
};
type Cause = keyof typeof CAUSES;

const latch = new StateFile<{ cause: Cause | null; at: number }>(
  'stop.json',
  z.object({ cause: z.enum(Object.keys(CAUSES) as Cause[]).nullable(), at: z.number() }),
  { cause: null, at: 0 },
  { cause: 'damaged', at: 0 },
  ({ cause }) => cause !== null,
);
const streak = new StateFile('failures.json', z.object({ failure: z.string(), count: z.number() }), {
  failure: '',
  count: 0,
});

/** The refusal that holds for every process while input is stopped. */
export function stopRefusal(): PanewrightError | undefined {
  const { cause } = latch.read();
  if (cause === null) return undefined;
  const nextStep = `Tell the owner, who can press ${STOP_CHORD} or run "panewright resume" in a terminal.`;
  return new PanewrightError('stopped', `Input is stopped: ${CAUSES[cause]}.`, nextStep);
}

export const stop = (cause: Cause, at = Date.now()): Promise<void> => latch.write({ cause, at });

export async function resume(at = Date.now()): Promise<void> {
  await forgetFailures();
  await latch.write({ cause: null, at });
}

/** A busy process hears of a press late, so presses go by when they were made. None lifts a later stop. */
export async function toggleByChord(pressedAt: number): Promise<void> {
  const { cause, at } = latch.read();
  if (Math.abs(pressedAt - at) < SAME_PRESS_MS) return;
  if (cause === null) await stop('chord', pressedAt);
  else if (pressedAt > at) await resume(pressedAt);
}

/** An agent that repeats a failing step is stuck, and each try may do something. The count outlasts a command. */
export async function countFailure(description: string): Promise<void> {
  const failure = createHash('sha256').update(description).digest('hex').slice(0, 8);
  const last = streak.read();
  const count = last.failure === failure ? last.count + 1 : 1;
  await streak.write({ failure, count });
  if (count >= MOST_IDENTICAL_FAILURES) await stop('failures');
}

export async function forgetFailures(): Promise<void> {
  if (streak.read().count > 0) await streak.write({ failure: '', count: 0 });
}
