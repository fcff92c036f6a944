import { asFailure, type ErrorCode } from '../../core/errors.js';

/** `limited` is worth knowing and is no fault. */
type Verdict = 'ok' | 'limited' | 'skipped' | 'failed';

export interface Finding {
  readonly verdict: Verdict;
  /** Never anything from a screen or a title, so that a report can be shared. */
  readonly detail: string;
  /** What to do about it. */
  readonly advice?: string;
  readonly code?: ErrorCode;
}

export interface Check extends Finding {
  readonly name: string;
}

export const ok = (detail: string): Finding => ({ verdict: 'ok', detail });
export const skipped = (detail: string, advice?: string): Finding => ({ verdict: 'skipped', detail, advice });

/** An error keeps what it took from a screen apart from its message, and that part is left out here. */
export async function check(name: string, attempt: () => Finding | Promise<Finding>): Promise<Check> {
  try {
    return { name, ...(await attempt()) };
  } catch (error) {
    const { code, message, nextStep } = asFailure(error);
    return { name, verdict: 'failed', detail: message, advice: nextStep, code };
  }
}
