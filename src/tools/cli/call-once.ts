import type { Command } from 'commander';
import type { z } from 'zod';
import { callTool } from '../call.js';
import { Session } from '../session.js';
import type { Tool } from '../tool.js';
import { sessionOptions } from './program.js';

export async function callOnce<Args extends z.ZodObject, Result>(
  program: Command,
  tool: Tool<Args, Result>,
  args: unknown,
): Promise<Result> {
  const session = new Session(sessionOptions(program), 'one call');
  try {
    return await callTool(session, tool, args);
  } finally {
    await session.close();
  }
}
