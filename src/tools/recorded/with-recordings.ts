import { inWorld } from '../../core/world.js';
import type { Session } from '../session.js';
import type { Caller, Tool } from '../tool.js';
import { recordCall } from './record-call.js';
import { replayCall } from './replay-call.js';
import type { Arguments } from './script.js';

/** A call whose arguments have been checked, and whose turn has come. */
export interface Call<Result> {
  readonly session: Session;
  readonly tool: Pick<Tool, 'name' | 'effect'>;
  readonly args: Arguments;
  readonly caller: Caller;
  /** `changed` takes the place of some of a run's arguments. */
  readonly run: (caller: Caller, changed?: Arguments) => Promise<Result>;
}

/** For a session that replays, records, or does both. */
export function withRecordings<Result>(call: Call<Result>): Promise<Result> {
  const { session, tool } = call;
  return inWorld(session.world, async () => {
    // A tool that needs the desktop will say itself why there is none. Only `do` would quietly give its plan.
    const { playback, recorder } = await session.source().catch((error: unknown) => {
      if (session.isReplay && tool.effect === 'acts') throw error;
      return { playback: undefined, recorder: undefined };
    });
    const run: Call<Result>['run'] = (caller, changed) =>
      recorder
        ? recordCall(recorder, { ...call, caller, run: (as) => call.run(as, changed) })
        : call.run(caller, changed);
    return playback ? replayCall(playback, { ...call, run }) : run(call.caller);
  });
}
