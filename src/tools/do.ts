import { z } from 'zod';
import { ActionBook, bindArguments, type Risk } from '../actions/action-book.js';
import { labelOf } from '../actions/parse-steps.js';
import type { RunResult } from '../actions/report.js';
import { scalar } from '../actions/step-shape.js';
import type { Parsed } from '../actions/step.js';
import { fillWith, type Fill } from '../core/template.js';
import { defuse } from '../core/untrusted.js';
import { pairOf } from './cli/words.js';
import { exitCodeOfRun, perform, timeoutArg } from './perform.js';
import { runReply } from './run-reply.js';
import { defineTool, nameArg, windowArg } from './tool.js';

const DEFAULT_TIMEOUT = 600;

/** What an action would do, with its arguments put in. */
export interface Plan {
  readonly outcome: 'nothing_sent';
  readonly plan: readonly string[];
  readonly risk: Risk;
}

export const doAction = defineTool({
  name: 'do',
  description: 'Run a named action, as apps lists them. Where no input is allowed, gives its plan.',
  effect: 'acts',
  worksReadOnly: true,
  args: z.strictObject({
    action: nameArg,
    args: z.record(z.string(), scalar).optional().meta({ type: 'object', description: 'its arguments' }),
    plan: z.boolean().optional().describe('only give the plan'),
    timeout: timeoutArg.describe('seconds'),
    window: windowArg,
  }),
  verb: {
    positional: 'action',
    omit: ['args'],
    fromWords: ([action, ...pairs]) => ({
      action,
      ...(pairs.length > 0 && { args: Object.fromEntries(pairs.map(pairOf)) }),
    }),
    usage: 'its name, then its arguments as name=value',
  },

  async run(session, args, signal, caller): Promise<RunResult | Plan> {
    const book = new ActionBook(await session.shelf());
    const action = book.get(args.action);
    const variables = bindArguments(action, args.args ?? {});
    if (args.plan || !session.runsActions) {
      const fill = fillWith((name) => variables.get(name));
      const last = action.finally.length > 0 ? ['finally', ...planOf(action.finally, fill, '  ')] : [];
      return { outcome: 'nothing_sent', plan: [...planOf(action.steps, fill), ...last], risk: book.riskOf(action) };
    }
    const { expect, window = args.window, timeout = DEFAULT_TIMEOUT } = action;
    const setting = { variables, expect, window: args.window ?? window, timeout: args.timeout ?? timeout };
    return perform(session, action, book, setting, signal, caller);
  },

  reply: (result) =>
    'plan' in result
      ? {
          summary: [`Nothing was sent. The action ${result.risk}, by this plan:`, ...result.plan.map(defuse)].join(
            '\n',
          ),
        }
      : runReply(result),
  exitCode: (result) => ('plan' in result ? 0 : exitCodeOfRun(result)),
});

function planOf(steps: readonly Parsed[], fill: Fill, indent = ''): string[] {
  return steps.flatMap((step) => [
    indent + labelOf(step, 'hidden' in step && step.hidden ? undefined : fill),
    ...(step.verb === 'steps' ? planOf(step.steps, fill, `${indent}  `) : []),
  ]);
}
