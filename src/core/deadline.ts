import { PanewrightError } from './errors.js';

export interface Deadline {
  /** Its reason is always a `PanewrightError`, so `signal.throwIfAborted()` throws a named error. */
  readonly signal: AbortSignal;
  dispose(): void;
}

/** One signal that aborts when time runs out or any of the callers cancels. */
export function deadlineSignal(limitMs: number, ...callers: (AbortSignal | undefined)[]): Deadline {
  const controller = new AbortController();
  const cancel = (): void =>
    controller.abort(new PanewrightError('cancelled', 'The call was cancelled.', 'Call again when needed.'));
  const timer = setTimeout(() => {
    controller.abort(
      new PanewrightError(
        'timeout',
        `The call took over ${limitMs / 1000} s.`,
        'Try again, on less or with more time.',
      ),
    );
  }, limitMs);
  for (const caller of callers) {
    if (caller?.aborted) cancel();
    caller?.addEventListener('abort', cancel);
  }
  const dispose = (): void => {
    clearTimeout(timer);
    for (const caller of callers) caller?.removeEventListener('abort', cancel);
  };
  return { signal: controller.signal, dispose };
}

/** Runs `work` under a deadline, and stops waiting for it then. */
export async function withDeadline<T>(
  limitMs: number,
  caller: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const deadline = deadlineSignal(limitMs, caller);
  try {
    deadline.signal.throwIfAborted();
    return await untilAborted(work(deadline.signal), deadline.signal);
  } finally {
    deadline.dispose();
  }
}

/** Stops waiting for `work` once `signal` aborts. The work itself goes on unless it watches the signal too. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
