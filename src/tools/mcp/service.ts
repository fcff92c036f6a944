import { PanewrightError } from '../../core/errors.js';
import { jsonSchemaOf, parseArguments, type ArgumentsSchema } from '../arguments.js';
import { callTool } from '../call.js';
import { CATALOGUE, TOOLS } from '../catalogue.js';
import { failureReply } from '../failure.js';
import { replyText, type Reply } from '../reply.js';
import type { Session } from '../session.js';
import { nameArg, type Tool } from '../tool.js';
import { Pages } from './pages.js';

type Content = { type: 'text'; text: string } | { type: 'image'; data: string; mimeType: 'image/png' };

interface Listing {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: ArgumentsSchema;
  readonly annotations: Record<string, boolean>;
}

/** What is on a screen comes from the open world, even though Panewright reaches out to nothing. */
const ANNOTATIONS: Record<Tool['effect'], Listing['annotations']> = {
  observes: { readOnlyHint: true, destructiveHint: false, openWorldHint: true },
};

/** Only MCP replies are cut into pages, so only here does `read` take a cursor. */
const pagedRead = CATALOGUE.read.args.extend({
  cursor: nameArg.optional().describe('the next page of any long reply'),
});

export function listTools(): Listing[] {
  return TOOLS.map((tool) => ({
    name: tool.name,
    description: tool.description,
    inputSchema: jsonSchemaOf(tool === CATALOGUE.read ? pagedRead : tool.args),
    annotations: ANNOTATIONS[tool.effect],
  }));
}

/** Answers MCP tool calls. A failure is a result, which a model gets to read, and not a protocol error. */
export class ToolService {
  private readonly pages = new Pages();

  constructor(private readonly session: Session) {}

  async call(
    name: string,
    args: Record<string, unknown>,
    signal: AbortSignal,
  ): Promise<{ content: Content[]; isError?: true }> {
    try {
      return { content: contentOf(await this.answer(name, args, signal)) };
    } catch (error) {
      return { content: contentOf(this.pages.first(failureReply(error))), isError: true };
    }
  }

  private async answer(name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<Reply> {
    const tool = TOOLS.find((each) => each.name === name);
    if (!tool) {
      const names = TOOLS.map((each) => each.name).join(', ');
      throw new PanewrightError('bad_argument', `There is no tool "${name.slice(0, 64)}".`, `The tools are: ${names}.`);
    }
    const cursor = tool === CATALOGUE.read ? parseArguments(tool.name, pagedRead, args).cursor : undefined;
    if (cursor !== undefined) return this.pages.next(cursor);
    return this.pages.first(tool.reply(await callTool(this.session, tool, args, signal)));
  }
}

function contentOf(reply: Reply): Content[] {
  const text = { type: 'text', text: replyText(reply) } as const;
  if (!reply.png) return [text];
  return [text, { type: 'image', data: Buffer.from(reply.png).toString('base64'), mimeType: 'image/png' }];
}
