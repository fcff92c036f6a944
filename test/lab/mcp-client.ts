import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import { packageFile } from '../../src/core/package-file.js';
import type { Display } from './display.js';
import type { Lab } from './lab.js';

export const BUILT_CLI = packageFile('dist/cli.js');

/** Gives the text of a tool's reply, and throws it when the reply is an error. */
export interface CallTool {
  (name: string, args?: Record<string, unknown>): Promise<string>;
  close(): Promise<void>;
}

/** The official MCP client, connected to a server that it starts. */
export async function connectTo(
  lab: Lab,
  server: StdioServerParameters,
  client = new Client({ name: 'lab', version: '1' }),
): Promise<CallTool> {
  lab.onStop(() => client.close());
  await client.connect(new StdioClientTransport(server));
  const call = async (name: string, args: Record<string, unknown> = {}): Promise<string> => {
    const { content, isError } = await client.callTool({ name, arguments: args }, undefined, { timeout: 150_000 });
    const text = (content as { text?: string }[]).map((block) => block.text ?? '').join('\n');
    if (isError) throw new Error(text);
    return text;
  };
  return Object.assign(call, { close: () => client.close() });
}

/** The built server, looking at `display`. */
export function serveDisplay({ lab, env }: Display, ...flags: string[]): Promise<CallTool> {
  return connectTo(lab, { command: process.execPath, args: [BUILT_CLI, ...flags], env });
}
