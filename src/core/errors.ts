/** Every error code, with the exit code that it gives on the command line. */
export const EXIT_CODES = {
  not_found: 1,
  timeout: 1,
  cancelled: 1,
  ocr_failed: 1,
  no_desktop: 1,
  capture_failed: 1,
  closed: 1,
  hung: 1,
  blank: 1,
  ambiguous: 1,
  check_failed: 1,
  input_failed: 1,
  diverged: 1,
  write_failed: 1,
  internal: 1,

  bad_argument: 2,
  bad_image: 2,
  bad_recording: 2,
  bad_file: 2,
  too_large: 2,
  untypable: 2,
  language_missing: 2,
  old_node: 2,

  stopped: 3,
  not_allowed: 3,
  input_leased: 3,
  user_active: 3,
  minimized: 3,
  locked: 3,
  protected: 3,
  elevated: 3,
  foreground_failed: 3,
  covered: 3,
  needs_foreground: 3,
  wrong_app: 3,
  focus_unknown: 3,
  stale_target: 3,
  irreversible: 3,
  needs_consent: 3,
  audit_failed: 3,

  unverified: 4,
} as const;

/** For a read that is not proved complete, which is a result and no error. */
export const INCOMPLETE_EXIT_CODE = 5;

export type ErrorCode = keyof typeof EXIT_CODES;

/** A failure that the caller can act on: a stable code, its cause as the message, and what to do next. */
export class PanewrightError extends Error {
  override readonly name = 'PanewrightError';

  constructor(
    readonly code: ErrorCode,
    cause: string,
    readonly nextStep: string,
    options?: ErrorOptions,
  ) {
    super(cause, options);
  }
}

export const badUse = (cause: string, nextStep: string): PanewrightError =>
  new PanewrightError('bad_argument', cause, nextStep);

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function asFailure(error: unknown): PanewrightError {
  if (error instanceof PanewrightError) return error;
  return new PanewrightError('internal', messageOf(error), 'This is a fault in Panewright; please report it.', {
    cause: error,
  });
}
