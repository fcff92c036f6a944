import { EXIT_CODES } from '../../core/errors.js';
import { asFailure, failureReply } from '../failure.js';
import { replyText } from '../reply.js';

/** Failures go to stderr in every mode, so that stdout holds only results. */
export function reportFailure(error: unknown): void {
  const failure = asFailure(error);
  console.error(replyText(failureReply(failure)));
  process.exitCode = EXIT_CODES[failure.code];
}
