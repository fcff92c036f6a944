import type { Command } from 'commander';
import type { z } from 'zod';
import { consentQuestion } from '../../guard/consent.js';
import { callTool } from '../call.js';
import { stepText } from '../run-reply.js';
import { Session } from '../session.js';
import type { Caller, Tool } from '../tool.js';
import { sessionOptions } from './program.js';
import { confirm, hasTerminal } from './terminal.js';

const AT_A_TERMINAL: Caller = {
  consent: (request, signal) => confirm(consentQuestion(request), signal),
  onStep: (report, count) => console.error(`${count}. ${stepText(report)}`),
};

export async function callOnce<Args extends z.ZodObject, Result>(
  program: Command,
  tool: Tool<Args, Result>,
  args: unknown,
): Promise<Result> {
  const session = new Session(sessionOptions(program), 'one call');
  const interrupted = new AbortController();
  // An interrupted run still says how far it got. A second signal ends the process.
  if (tool.effect === 'acts') for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => interrupted.abort());
  try {
    return await callTool(session, tool, args, { signal: interrupted.signal, ...(hasTerminal() && AT_A_TERMINAL) });
  } finally {
    await session.close();
  }
}
