import { world } from './world.js';

/** How long a wait may go on. Running out of time is an answer; only `signal` makes it fail. */
export interface Patience {
  readonly limitMs: number;
  readonly signal: AbortSignal;
  readonly everyMs?: number;
}

const POLL_MS = 80;

/** Probes at least once. Gives nothing when time runs out. */
export async function poll<T>(
  { limitMs, signal, everyMs = POLL_MS }: Patience,
  probe: () => Promise<T | undefined>,
): Promise<T | undefined> {
  const end = world().now() + limitMs;
  for (;;) {
    const result = await probe();
    const left = end - world().now();
    if (result !== undefined || left <= 0) return result;
    await pause(Math.min(everyMs, left), signal);
  }
}

/** Fails with the signal's own reason, which has a code. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await world()
    .sleep(ms, signal)
    .catch((error: unknown) => {
      signal.throwIfAborted();
      throw error;
    });
}
