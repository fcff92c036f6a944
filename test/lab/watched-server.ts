import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { StdioClientTransport, StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Lab } from './lab.js';
import { connectTo } from './mcp-client.js';

export interface Answer {
  /** `ok`, or the error's code. */
  readonly code: string;
  readonly text: string;
}

/** An MCP server whose process is known, and whose failures are answers. */
export interface WatchedServer {
  readonly pid: number;
  ask(name: string, args?: Record<string, unknown>, signal?: AbortSignal): Promise<Answer>;
  close(): Promise<void>;
}

export async function watchServer(lab: Lab, server: StdioServerParameters): Promise<WatchedServer> {
  const client = new Client({ name: 'lab', version: '1' });
  await connectTo(lab, server, client);
  return {
    pid: Number((client.transport as StdioClientTransport).pid),
    async ask(name, args = {}, signal) {
      try {
        const { content, isError } = await client.callTool({ name, arguments: args }, undefined, { signal });
        const text = (content as { text?: string }[]).map((block) => block.text ?? '').join('\n');
        return { code: isError ? text.split(':', 1)[0] : 'ok', text };
      } catch (error) {
        if (signal?.aborted) return { code: 'cancelled', text: '' };
        throw error;
      }
    },
    close: () => client.close(),
  };
}
