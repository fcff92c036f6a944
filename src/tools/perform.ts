import { z } from 'zod';
import type { ActionBook } from '../actions/action-book.js';
import type { RunResult } from '../actions/report.js';
import type { Script } from '../actions/run.js';
import { deadlineSignal } from '../core/deadline.js';
import { EXIT_CODES, INCOMPLETE_EXIT_CODE } from '../core/errors.js';
import type { Session } from './session.js';
import type { Caller } from './tool.js';

export const timeoutArg = z.number().min(0).max(86_400).optional();

export interface Setting {
  readonly variables: Map<string, string>;
  readonly window: string | undefined;
  readonly expect: string | undefined;
  /** In seconds. */
  readonly timeout: number;
}

/** What `act` and `do` share: one run, through the gate. */
export async function perform(
  session: Session,
  script: Script,
  book: ActionBook,
  { timeout, window, ...scope }: Setting,
  signal: AbortSignal,
  { consent, onStep }: Caller,
): Promise<RunResult> {
  const [gate, permissions, { Run }] = await Promise.all([
    session.gate(),
    session.permissions(),
    import('../actions/run.js'),
  ]);
  session.warmUp();
  return gate.run(permissions, book.profiles, consent, async (chain) => {
    const deadline = deadlineSignal(timeout * 1000, signal);
    chain.follow(deadline.signal);
    const run = new Run({ chain, audit: gate.audit, book, surroundings: session, closed: session.closed, onStep });
    return run.perform(script, { ...scope, focus: { window } }).finally(() => deadline.dispose());
  });
}

export function exitCodeOfRun({ outcome, incomplete }: RunResult): number {
  if (incomplete) return INCOMPLETE_EXIT_CODE;
  return outcome === 'unknown' ? EXIT_CODES.unverified : 0;
}
