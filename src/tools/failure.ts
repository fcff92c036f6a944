import { RunError } from '../actions/report.js';
import { asFailure, EXIT_CODES } from '../core/errors.js';
import { ChoiceError, defuse } from '../core/untrusted.js';
import type { Reply } from './reply.js';
import { runReply } from './run-reply.js';

export function failureReply(error: unknown): Reply {
  if (error instanceof RunError) {
    const [failure, run] = [failureReply(error.cause), runReply(error.result)];
    return {
      ...run,
      summary: `${failure.summary}\n${run.summary}`,
      screenText: [...(failure.screenText ?? []), ...(run.screenText ?? [])],
    };
  }
  const failure = asFailure(error);
  return {
    summary: defuse(`${failure.code}: ${failure.message} ${failure.nextStep}`),
    screenText: failure instanceof ChoiceError ? failure.choices : [],
  };
}

/** A step that failed after it had sent something has an unknown outcome, whatever stopped it. */
export function exitCodeOf(error: unknown): number {
  return EXIT_CODES[error instanceof RunError && error.wasSent ? 'unverified' : asFailure(error).code];
}
