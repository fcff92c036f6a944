import { RunError, type RunResult } from '../../actions/report.js';
import type { Playback } from '../../capture/playback.js';
import type { Divergence } from '../../capture/rerun.js';
import { PanewrightError } from '../../core/errors.js';
import { ChoiceError } from '../../core/untrusted.js';
import type { Caller } from '../tool.js';
import { divergenceOfResult, divergenceOfStep } from './divergence.js';
import { isRunResult } from './record-call.js';
import { stepsOfCall, type Arguments } from './script.js';
import type { Call } from './with-recordings.js';

/** A run's own limit is by the real clock, which must not decide a replay. Where it ran out, the recording says so. */
const NO_TIMEOUT = 86_400;
const NEXT_STEP = 'Nothing was sent. See what the recording shows there, with: inspect --out page.html.';

/** Runs a call against a recording. A run must send and find what the recorded one did; a look gives whatever it finds. */
export async function replayCall<Result>(
  playback: Playback,
  { session, tool, args, caller, run }: Call<Result>,
): Promise<Result> {
  const asRecorded = JSON.parse(JSON.stringify(args)) as Arguments;
  if (tool.effect === 'observes') return playback.during(playback.nextLook(tool.name, asRecorded), () => run(caller));
  // `do --each` only plans in a replay, since its journal would say that rows were entered.
  if (!playback.holdsRuns || args.plan || args.each !== undefined) return run(caller);
  const call = playback.nextRun(tool.name, asRecorded);
  if (!call) throw new PanewrightError('diverged', 'The recording holds no further run.', NEXT_STEP);
  const steps = stepsOfCall(await session.shelf(), args) ?? [];

  return playback.during(call, async (rerun) => {
    const onStep: Caller['onStep'] = (report, ...rest) => {
      const divergence = divergenceOfStep(report, rerun.endStep());
      if (divergence) rerun.diverge(divergence);
      caller.onStep?.(report, ...rest);
    };
    const requireSame = (result: RunResult, failure?: RunError): void => {
      const divergence = rerun.divergence ?? divergenceOfResult(result, failure?.code, rerun.track.milestone, steps);
      if (divergence) throw diverged(divergence, result, failure);
    };
    // Where the owner did not consent, the recording has the refusal.
    const result = await run({ ...caller, onStep, consent: () => true }, { timeout: NO_TIMEOUT }).catch(
      (error: unknown) => {
        if (error instanceof RunError && !caller.signal?.aborted) requireSame(error.result, error);
        throw error;
      },
    );
    if (isRunResult(result)) requireSame(result);
    return result;
  });
}

function diverged({ step, cause, evidence = [] }: Divergence, result: RunResult, failure?: RunError): RunError {
  const report = result.steps.at(step - 1);
  const isOwnFailure = failure && failure.code === report?.code && !failure.message.includes(cause);
  const message = `Step ${step}${report ? ` (${report.step})` : ''} diverged from the recording. ${cause}`;
  const error = new ChoiceError(
    'diverged',
    isOwnFailure ? `${message} ${failure.message}` : message,
    NEXT_STEP,
    evidence,
  );
  return new RunError(error, result, false);
}
