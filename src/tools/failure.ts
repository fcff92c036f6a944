import { messageOf, PanewrightError } from '../core/errors.js';
import { ChoiceError, defuse } from '../core/untrusted.js';
import type { Reply } from './reply.js';

export function asFailure(error: unknown): PanewrightError {
  if (error instanceof PanewrightError) return error;
  return new PanewrightError('internal', messageOf(error), 'This is a fault in Panewright; please report it.', {
    cause: error,
  });
}

export function failureReply(error: unknown): Reply {
  const failure = asFailure(error);
  return {
    summary: defuse(`${failure.code}: ${failure.message} ${failure.nextStep}`),
    screenText: failure instanceof ChoiceError ? failure.choices : [],
  };
}
