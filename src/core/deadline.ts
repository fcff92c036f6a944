import { PanewrightError } from './errors.js';

/**
 * Runs `work` under one signal that aborts when time runs out or the caller cancels.
 * The signal's reason is always a `PanewrightError`, so `signal.throwIfAborted()` throws a named error.
 */
export async function withDeadline<T>(
  limitMs: number,
  caller: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const cancel = (): void =>
    controller.abort(new PanewrightError('cancelled', 'The call was cancelled.', 'Call again when needed.'));
  const timer = setTimeout(() => {
    controller.abort(
      new PanewrightError('timeout', `The call took over ${limitMs / 1000} s.`, 'Try again, or on a smaller region.'),
    );
  }, limitMs);
  if (caller?.aborted) cancel();
  caller?.addEventListener('abort', cancel);
  try {
    controller.signal.throwIfAborted();
    return await untilAborted(work(controller.signal), controller.signal);
  } finally {
    clearTimeout(timer);
    caller?.removeEventListener('abort', cancel);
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
