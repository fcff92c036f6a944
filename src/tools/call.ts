import type { z } from 'zod';
import { withDeadline } from '../core/deadline.js';
import { parseArguments } from './arguments.js';
import { asFailure } from './failure.js';
import type { Session } from './session.js';
import type { Tool } from './tool.js';

/** Under the minute after which MCP clients give up, so that the caller hears why. */
const CALL_LIMIT_MS = 55_000;
/** The longest that a timer can be set for. Time spent in the queue does not count against a call. */
const NO_LIMIT_MS = 2 ** 31 - 1;

/** The one way in for every interface: checks the arguments, waits its turn, sets the deadline, names any failure. */
export async function callTool<Args extends z.ZodObject, Result>(
  session: Session,
  tool: Tool<Args, Result>,
  given: unknown,
  caller?: AbortSignal,
): Promise<Result> {
  try {
    const args = parseArguments(tool.name, tool.args, given);
    const limitMs = CALL_LIMIT_MS + (tool.extraMs?.(args) ?? 0);
    // The outer signal lets a call that is still in the queue end as soon as it is cancelled.
    return await withDeadline(NO_LIMIT_MS, caller, (queued) =>
      session.inTurn(() =>
        withDeadline(limitMs, session.closed, (running) => {
          const signal = AbortSignal.any([queued, running]);
          signal.throwIfAborted();
          return tool.run(session, args, signal);
        }),
      ),
    );
  } catch (error) {
    throw asFailure(error);
  }
}
