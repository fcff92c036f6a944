import { z } from 'zod';
import type { Action, ActionBook, Script } from '../actions/action-book.js';
import type { RunResult } from '../actions/report.js';
import type { RunContext } from '../actions/run.js';
import { scalar } from '../actions/step-shape.js';
import { deadlineSignal } from '../core/deadline.js';
import { EXIT_CODES, INCOMPLETE_EXIT_CODE } from '../core/errors.js';
import { readSecret } from '../core/secrets.js';
import type { Session } from './session.js';
import { nameArg, windowArg, type Caller } from './tool.js';

const ACTION_TIMEOUT = 600;

export const timeoutArg = z.number().min(0).max(86_400).optional();

export const actionArgs = z.strictObject({
  action: nameArg,
  args: z.record(z.string(), scalar).optional().meta({ type: 'object', description: 'its arguments' }),
  plan: z.boolean().optional().describe('only give the plan'),
  timeout: timeoutArg.describe('seconds'),
  window: windowArg,
});

export interface Setting extends Pick<RunContext, 'onDone'> {
  readonly variables: Map<string, string>;
  readonly window: string | undefined;
  readonly expect: string | undefined;
  /** In seconds. */
  readonly timeout: number;
}

/** What a caller may give in place of an action's own. */
export type Overrides = Partial<Pick<Setting, 'window' | 'timeout'>>;

export function settingOf(action: Action, variables: Setting['variables'], { window, timeout }: Overrides): Setting {
  const { expect } = action;
  return { variables, expect, window: window ?? action.window, timeout: timeout ?? action.timeout ?? ACTION_TIMEOUT };
}

/** What `act` and `do` share: one run, through the gate. */
export async function perform(
  session: Session,
  script: Script,
  book: ActionBook,
  { timeout, window, onDone, ...scope }: Setting,
  signal: AbortSignal,
  { consent, onStep }: Caller,
): Promise<RunResult> {
  // One that is missing is found before anything is sent.
  book.secretsOf(script).forEach(readSecret);
  const [gate, permissions, { Run }] = await Promise.all([
    session.gate(),
    session.permissions(),
    import('../actions/run.js'),
  ]);
  session.warmUp();
  return gate.run(permissions, book.profiles, consent, async (chain) => {
    const deadline = deadlineSignal(timeout * 1000, signal);
    chain.follow(deadline.signal);
    // Where refs would die with the call, so would a trail.
    const [{ closed }, trail] = [session, session.refs && session.trail];
    const run = new Run({ chain, audit: gate.audit, book, surroundings: session, closed, trail, onStep, onDone });
    return run.perform(script, { ...scope, focus: { window } }).finally(() => deadline.dispose());
  });
}

export function exitCodeOfRun({ outcome, incomplete }: RunResult): number {
  if (incomplete) return INCOMPLETE_EXIT_CODE;
  return outcome === 'unknown' ? EXIT_CODES.unverified : 0;
}
