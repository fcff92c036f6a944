import { z } from 'zod';
import { waitForChange, waitForStillness, waitForTarget } from '../actions/waits.js';
import type { WindowInfo } from '../capture/desktop.js';
import { EXIT_CODES, PanewrightError } from '../core/errors.js';
import type { Box } from '../core/geometry.js';
import { poll, type Patience } from '../core/poll.js';
import { world } from '../core/world.js';
import { windowText } from '../guard/visibility.js';
import { boxText, parseRegion } from '../layout/region.js';
import { parseTarget } from '../layout/target.js';
import { describeLocated, findingsReply, type Findings } from './found.js';
import type { Session } from './session.js';
import { defineTool, nameArg, regionArg, windowArg } from './tool.js';

/** Each condition, with how it is told when it holds and when time runs out. */
const CONDITIONS = {
  appears: ['The target appeared', 'The target had not appeared'],
  gone: ['The target was gone', 'The target was still there'],
  change: ['The picture changed', 'Nothing had changed'],
  still: ['The picture held still', 'The picture had not held still'],
  window: ['The window was open', 'The window had not opened'],
} as const;
type Condition = keyof typeof CONDITIONS;

interface Outcome extends Partial<Findings> {
  /** False when time ran out. */
  readonly met: boolean;
  /** Round what changed. */
  readonly box?: Box;
  readonly window?: WindowInfo;
}

export interface WaitResult extends Outcome {
  readonly until: Condition;
  readonly ms: number;
}

const args = z.strictObject({
  target: nameArg.optional().describe('as in find'),
  until: z
    .enum(Object.keys(CONDITIONS) as Condition[])
    .optional()
    .describe('default: appears with a target, else change'),
  region: regionArg,
  timeout: z.number().min(0).max(3600).default(10).describe('seconds'),
  window: windowArg,
});
type Args = z.output<typeof args>;

export const wait = defineTool({
  name: 'wait',
  description:
    'Wait until a target appears or is gone, a region changes or holds still, or a window opens. Ignores a blinking caret.',
  effect: 'observes',
  args,
  verb: { positional: 'target' },
  extraMs: ({ timeout }) => timeout * 1000,

  async run(session, given, signal): Promise<WaitResult> {
    const until = given.until ?? (given.target === undefined ? 'change' : 'appears');
    const start = world().now();
    const outcome = await waitUntil(until, session, given, { limitMs: given.timeout * 1000, signal });
    return { until, ms: Math.round(world().now() - start), ...outcome };
  },

  reply({ until, met, ms, box, window, matches = [], nearMisses = [], missingAnchor }) {
    const told = `${CONDITIONS[until][met ? 0 : 1]}${box ? ` in ${boxText(box)}` : ''} after ${(ms / 1000).toFixed(1)} s.`;
    const summary = met ? told : `Timed out. ${told}`;
    return window
      ? { summary, screenText: [windowText(window)] }
      : findingsReply(summary, { matches, nearMisses, missingAnchor });
  },
  exitCode: ({ met }) => (met ? 0 : EXIT_CODES.timeout),
});

async function waitUntil(until: Condition, session: Session, given: Args, patience: Patience): Promise<Outcome> {
  if (until === 'appears' || until === 'gone') return untilTarget(until === 'appears', session, given, patience);
  if (given.target !== undefined) throw mismatch(`A wait until "${until}" takes no target.`);
  if (until === 'window') {
    if (given.region !== undefined) throw mismatch('A wait until "window" takes no region.');
    const window = await poll(patience, async () =>
      session.visibility.candidates(await session.survey(patience.signal), given.window).at(0),
    );
    return { met: window !== undefined, window };
  }
  const region = parseRegion(given.region);
  const view = await session.view(given.window, patience.signal);
  if (until === 'still') return { met: await waitForStillness(view, region, patience) };
  const box = await waitForChange(view, region, patience);
  return { met: box !== undefined, box };
}

async function untilTarget(present: boolean, session: Session, given: Args, patience: Patience): Promise<Outcome> {
  if (given.target === undefined) throw mismatch('A wait until "appears" or "gone" needs a target.');
  const source = given.region === undefined ? given.target : `${given.target} in:${given.region}`;
  const target = parseTarget(source);
  session.warmUp();
  const view = await session.view(given.window, patience.signal);
  const located = await waitForTarget(view, target, present, patience);
  return { met: located.met, ...describeLocated(view, source, located) };
}

function mismatch(cause: string): PanewrightError {
  return new PanewrightError(
    'bad_argument',
    cause,
    'Give a target with appears or gone, and a region with change or still.',
  );
}
