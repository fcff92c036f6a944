import { z } from 'zod';
import { ActionBook } from '../actions/action-book.js';
import { parseSteps } from '../actions/parse-steps.js';
import type { RunResult } from '../actions/report.js';
import type { Step } from '../actions/step.js';
import { stepsFromWords } from './cli/words.js';
import { exitCodeOfRun, perform, timeoutArg } from './perform.js';
import { runReply } from './run-reply.js';
import { defineTool, nameArg, windowArg } from './tool.js';

const DEFAULT_TIMEOUT = 300;

const STEPS = `Each has one verb. T is a target, as in find.
{click:T,button,count,with:"Ctrl"} {hover:T} {down:T} {up:T} {drag:[T,T]} {scroll:"down|up|left|right",at:T,count} {press:"Ctrl+S",count}
{type|fill|paste:"text",into:T,hidden}: fill replaces; all read back; into may be the field's label
{select:"option",in:T} {set:T,to:true|false} {menu:"File > Open"} {choose_file:"path"} {cell:T,to:"text"} {dismiss:true}
Those take until:T (must newly show; with gone:true, go; scroll goes on until it does), timeout, and commit:true for Enter, Send, Delete and the like.
{wait|check:T,gone} {pause:seconds} {read|options:T,as:"v"} {copy:true,as:"v"} (then use {{v}}) {clipboard:"text"} {switch:"app on the remote taskbar"}
{collect:REGION,from,to,file}: scrolls through it all and gives its items {reveal:T}: scrolls T's region to it
{focus|minimize|restore|close:true} {move:"x,y",monitor} {resize:"w,h"} {launch:"alias"}. Any takes window, if:T, unless:T.`;

/** Each step is checked by its own verb, which gives a better error than a union of them all would. */
const steps = z.custom<Step | readonly Step[]>(
  (value) => typeof value === 'object' && value !== null,
  'Give a list of steps',
);

export const act = defineTool({
  name: 'act',
  description:
    'Operate the window: run steps in order, stopping at the first failure. Reports what changed. Input that was sent is never retried.',
  effect: 'acts',
  args: z.strictObject({
    steps: steps.meta({ type: 'array', items: { type: 'object' }, description: STEPS }),
    expect: nameArg.optional().describe('the app that must be in front, as status names it'),
    timeout: timeoutArg.describe(`seconds; default ${DEFAULT_TIMEOUT}`),
    window: windowArg,
  }),
  verb: {
    positional: 'steps',
    fromWords: (words) => ({ steps: stepsFromWords(words) }),
    usage: 'such as: fill=Ada into=Name click=Save until=Saved',
  },

  async run(session, { steps: given, expect, window, timeout = DEFAULT_TIMEOUT }, signal, caller): Promise<RunResult> {
    const variables = new Set<string>();
    const script = { steps: parseSteps([given].flat(), variables, false), finally: [], variables };
    const book = new ActionBook(await session.shelf());
    book.checkCalls(script.steps);
    return perform(session, script, book, { variables: new Map(), window, expect, timeout }, signal, caller);
  },

  reply: runReply,
  exitCode: exitCodeOfRun,
});
