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
  internal: 1,

  bad_argument: 2,
  bad_image: 2,
  bad_recording: 2,
  too_large: 2,
  language_missing: 2,

  not_allowed: 3,
  minimized: 3,
  protected: 3,
  stale_target: 3,
} as const;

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

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
