import { RunError, type RunResult, type StepReport } from '../../actions/report.js';
import type { EventOf } from '../../capture/events.js';
import type { Recorder } from '../../capture/recorder.js';
import { asFailure } from '../../core/errors.js';
import type { Caller } from '../tool.js';
import { mayHoldSecrets, stepsOfCall, type Arguments } from './script.js';
import { settingOf } from './setting.js';
import type { Call } from './with-recordings.js';

/** The results of the others hold a picture, which is there already, or windows that were only listed. */
const TOOLS_WITH_RESULTS = ['read', 'find', 'wait'];

export const isRunResult = (result: unknown): result is RunResult =>
  typeof result === 'object' && result !== null && 'steps' in result && 'values' in result;

/** Runs a call, and writes its arguments, steps and result round the frames and inputs that it causes. */
export async function recordCall<Result>(
  recorder: Recorder,
  { session, tool, args, caller, run }: Call<Result>,
): Promise<Result> {
  const isRun = tool.effect === 'acts' && session.runsActions;
  const hidden = isRun && mayHoldSecrets(stepsOfCall(await session.shelf(), args));
  const heading = {
    tool: tool.name,
    args: isRun ? { action: args.action } : args,
    locale: session.options.locale,
    ...(hidden && { hidden }),
    ...(isRun && { setting: settingOf(await session.permissions()) }),
  };
  // Only by its end does a run know whether some of its text was meant for a password field.
  const lateArgs = (): Arguments | undefined =>
    isRun && !hidden && !session.trail.showsHidden(args) ? args : undefined;
  const kept = (result: unknown): EventOf<'result'>['result'] => {
    if (!isRunResult(result)) return TOOLS_WITH_RESULTS.includes(tool.name) ? { ...(result as object) } : undefined;
    const { outcome, incomplete, values, collections } = result;
    return hidden ? { outcome, incomplete } : { outcome, incomplete, values, collections };
  };
  return recorder.during(heading, async (take) => {
    const onStep: Caller['onStep'] = (report, ...rest) => {
      take.add({ type: 'step', report: keptReport(report, hidden) });
      caller.onStep?.(report, ...rest);
    };
    const result = await run({ ...caller, onStep }).catch((error: unknown) => {
      const { code, message } = asFailure(error);
      const partial = error instanceof RunError ? kept(error.result) : undefined;
      if (take.hasBegun)
        take.add({ type: 'result', code, message: hidden ? undefined : message, args: lateArgs(), result: partial });
      throw error;
    });
    if (take.hasBegun) take.add({ type: 'result', args: lateArgs(), result: kept(result) });
    // The report of what was sent matters more than the recording's last lines.
    if (!isRun) await recorder.flush();
    return result;
  });
}

function keptReport({ changes, characters, ...rest }: StepReport, hidden: boolean): EventOf<'step'>['report'] {
  return hidden
    ? rest
    : { ...rest, characters, changes: changes && { added: changes.added, removed: changes.removed } };
}
