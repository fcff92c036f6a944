import { exitCodeOf, failureReply } from '../failure.js';
import { replyText } from '../reply.js';

/** Failures go to stderr in every mode, so that stdout holds only results. */
export function reportFailure(error: unknown): void {
  console.error(replyText(failureReply(error)));
  process.exitCode = exitCodeOf(error);
}
