import type { z } from 'zod';
import { RunError } from '../actions/report.js';
import { deadlineSignal, untilAborted, withDeadline } from '../core/deadline.js';
import { asFailure } from '../core/errors.js';
import { parseArguments } from './arguments.js';
import type { Arguments } from './recorded/script.js';
import type { Session } from './session.js';
import type { Caller, Tool } from './tool.js';

/** Under the minute after which MCP clients give up, so that the caller hears why. */
const CALL_LIMIT_MS = 55_000;
/** The longest that a timer can be set for. Time spent in the queue does not count against a call. */
const NO_LIMIT_MS = 2 ** 31 - 1;

/** The one way in for every interface: checks the arguments, logs, waits its turn, sets the deadline, names any failure. */
export async function callTool<Args extends z.ZodObject, Result>(
  session: Session,
  tool: Tool<Args, Result>,
  given: unknown,
  caller: Caller = {},
): Promise<Result> {
  const cancellation = deadlineSignal(NO_LIMIT_MS, caller.signal, session.closed);
  const { signal } = cancellation;
  try {
    const args = parseArguments(tool.name, tool.args, given);
    const work = async (): Promise<Result> => {
      const audit = await session.audit();
      const call = { type: 'call', tool: tool.name } as const;
      if (tool.effect === 'acts') audit?.write(call);
      else audit?.note(call);
      const run = (as: Caller, changed?: Arguments): Promise<Result> =>
        // A run has its own limit, and is waited for when cancelled: it has keys to let go of, and a report to give.
        tool.effect === 'acts'
          ? tool.run(session, { ...args, ...changed }, signal, as)
          : withDeadline(CALL_LIMIT_MS + (tool.extraMs?.(args) ?? 0), signal, (running) =>
              tool.run(session, args, running, as),
            );
      if (!session.isReplay && session.options.capture === undefined) return run(caller);
      const { withRecordings } = await import('./recorded/with-recordings.js');
      return withRecordings({ session, tool, args, caller, run });
    };
    const turn = session.takeTurn(caller.stepsAside);
    await untilAborted(turn.begun, signal).catch((error: unknown) => {
      turn.end();
      throw error;
    });
    return await work().finally(turn.end);
  } catch (error) {
    const failure = asFailure(error);
    // A step that failed has its own line.
    const isLogged = failure instanceof RunError && failure.result.steps.some(({ code }) => code === failure.code);
    if (tool.effect === 'acts' && !isLogged)
      (await session.audit())?.note({ type: 'refusal', tool: tool.name, code: failure.code });
    throw failure;
  } finally {
    cancellation.dispose();
  }
}
