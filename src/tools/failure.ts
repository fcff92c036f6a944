import { messageOf, PanewrightError } from '../core/errors.js';
import { ChoiceError, defuse, wrapUntrusted } from '../core/untrusted.js';

export function asFailure(error: unknown): PanewrightError {
  if (error instanceof PanewrightError) return error;
  return new PanewrightError('internal', messageOf(error), 'This is a fault in Panewright; please report it.', {
    cause: error,
  });
}

export function failureText(failure: PanewrightError): string {
  const summary = defuse(`${failure.code}: ${failure.message} ${failure.nextStep}`);
  const choices = failure instanceof ChoiceError ? failure.choices : [];
  return choices.length > 0 ? `${summary}\n${wrapUntrusted(choices)}` : summary;
}
