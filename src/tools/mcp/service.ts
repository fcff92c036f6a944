import type { z } from 'zod';
import { PanewrightError } from '../../core/errors.js';
import { jsonSchemaOf, parseArguments, type ArgumentsSchema } from '../arguments.js';
import { callTool } from '../call.js';
import { CATALOGUE, TOOLS } from '../catalogue.js';
import { failureReply } from '../failure.js';
import { replyText, type Reply } from '../reply.js';
import type { Session } from '../session.js';
import { nameArg, type Caller, type Tool } from '../tool.js';
import { Jobs } from './jobs.js';
import { Pages } from './pages.js';

type Content = { type: 'text'; text: string } | { type: 'image'; data: string; mimeType: 'image/png' };

interface Listing {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: ArgumentsSchema;
  readonly annotations: Record<string, boolean>;
}

/** What is on a screen comes from the open world, even though Panewright reaches out to nothing. */
const ANNOTATIONS: Record<Tool['effect'] | 'writes', Listing['annotations']> = {
  observes: { readOnlyHint: true, destructiveHint: false, openWorldHint: true },
  writes: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  acts: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
};

/** A client gives up on a call after a minute. */
const PATIENCE_MS = 45_000;

/** Pages and jobs exist only here, where replies and calls have limits. So do the arguments that name them. */
function argumentsOf(tool: Tool, withInput: boolean): z.ZodObject {
  const optional = (description: string): z.ZodType => nameArg.optional().describe(description);
  if (tool === CATALOGUE.read) return tool.args.extend({ cursor: optional('the next page of any long reply') });
  if (withInput && tool === CATALOGUE.wait)
    return tool.args.extend({ job: optional('wait for this job, and give its result') });
  if (withInput && tool === CATALOGUE.do)
    return tool.args.extend({ action: nameArg.optional(), cancel: optional('a job to end') });
  if (withInput || !tool.writingArgs) return tool.args;
  return tool.args.omit(Object.fromEntries(tool.writingArgs.map((name) => [name, true])) as never);
}

const toolsFor = (withInput: boolean): Tool[] =>
  TOOLS.filter((tool) => withInput || tool.effect === 'observes' || tool.worksReadOnly);

export function listTools(withInput: boolean): Listing[] {
  return toolsFor(withInput).map((tool) => ({
    name: tool.name,
    description: tool.description,
    inputSchema: jsonSchemaOf(argumentsOf(tool, withInput)),
    annotations: ANNOTATIONS[!withInput ? 'observes' : tool.writingArgs ? 'writes' : tool.effect],
  }));
}

/** Answers MCP tool calls. A failure is a result, which a model gets to read, and not a protocol error. */
export class ToolService {
  private readonly pages = new Pages();
  private readonly jobs: Jobs;

  constructor(
    private readonly session: Session,
    patienceMs = PATIENCE_MS,
  ) {
    this.jobs = new Jobs(patienceMs);
  }

  async call(
    name: string,
    args: Record<string, unknown>,
    caller: Caller,
  ): Promise<{ content: Content[]; isError?: true }> {
    try {
      return { content: contentOf(await this.answer(name, args, caller)) };
    } catch (error) {
      return { content: contentOf(this.pages.first(failureReply(error))), isError: true };
    }
  }

  private async answer(name: string, args: Record<string, unknown>, caller: Caller): Promise<Reply> {
    const { session, jobs, pages } = this;
    // A tool that is not offered is still known, so that its refusal says how the owner allows it.
    const tool = TOOLS.find((each) => each.name === name);
    if (!tool) {
      const names = toolsFor(session.wantsInput).map((each) => each.name);
      throw new PanewrightError(
        'bad_argument',
        `There is no tool "${name.slice(0, 64)}".`,
        `The tools are: ${names.join(', ')}.`,
      );
    }
    const { cursor, job, cancel, timeout } = parseArguments(name, argumentsOf(tool, session.wantsInput), args);
    if (typeof cursor === 'string') return pages.next(cursor);
    if (typeof job === 'string') return pages.first(await jobs.wait(job, Number(timeout) * 1000, caller.signal));
    if (typeof cancel === 'string') return pages.first(await jobs.cancel(cancel));
    // A run on a recording can write an export, which a server that calls itself read-only must not.
    const mustNotRun = tool.effect === 'acts' && session.runsActions && !session.wantsInput;
    if (mustNotRun && !tool.worksReadOnly)
      throw new PanewrightError(
        'not_allowed',
        'A replay takes no input.',
        'Replay a run with the command or the library.',
      );
    const given = mustNotRun ? { ...args, plan: true } : args;
    const run = async (as: Caller): Promise<Reply> => tool.reply(await callTool(session, tool, given, as));
    return pages.first(await (tool.effect === 'acts' ? jobs.start(run, caller) : run(caller)));
  }
}

function contentOf(reply: Reply): Content[] {
  const text = { type: 'text', text: replyText(reply) } as const;
  if (!reply.png) return [text];
  return [text, { type: 'image', data: Buffer.from(reply.png).toString('base64'), mimeType: 'image/png' }];
}
