import { ActionBook, bindArguments } from '../actions/action-book.js';
import { hasSent, type RunResult } from '../actions/report.js';
import { pairOf } from './cli/words.js';
import { doEach } from './do-each.js';
import { actionArgs, exitCodeOfRun, perform, settingOf } from './perform.js';
import { planOf, planReply, type Plan } from './plan.js';
import { runReply } from './run-reply.js';
import { defineTool } from './tool.js';

export const doAction = defineTool({
  name: 'do',
  description: 'Run a named action, as apps lists them. Where no input is allowed, gives its plan.',
  effect: 'acts',
  worksReadOnly: true,
  args: actionArgs,
  verb: {
    positional: 'action',
    omit: ['args'],
    fromWords: ([action, ...pairs]) => ({
      action,
      ...(pairs.length > 0 && { args: Object.fromEntries(pairs.map(pairOf)) }),
    }),
    usage: 'its name, then its arguments as name=value',
    variant: { when: 'each', tool: doEach },
  },

  async run(session, args, signal, caller): Promise<RunResult | Plan> {
    const book = new ActionBook(await session.shelf());
    const action = book.get(args.action);
    const variables = bindArguments(action, args.args ?? {});
    if (args.plan || !session.runsActions) return planOf(book, action, variables);
    const step = { verb: 'call', call: action.name, with: args.args, window: args.window } as const;
    session.trail.hide(...book.hiddenAmong(action.name, args.args));
    try {
      const result = await perform(session, action, book, settingOf(action, variables, args), signal, caller);
      session.trail.add(step);
      return result;
    } catch (error) {
      if (hasSent(error)) session.trail.add(step, 'failed');
      throw error;
    }
  },

  reply: (result) => ('plan' in result ? planReply(result) : runReply(result)),
  exitCode: (result) => ('plan' in result ? 0 : exitCodeOfRun(result)),
});
