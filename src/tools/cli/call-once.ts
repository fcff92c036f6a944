import cliProgress, { type SingleBar } from 'cli-progress';
import type { Command } from 'commander';
import type { z } from 'zod';
import { consentQuestion } from '../../guard/consent.js';
import { callTool } from '../call.js';
import { stepText } from '../run-reply.js';
import { Session } from '../session.js';
import type { Caller, Tool } from '../tool.js';
import { sessionOptions } from './program.js';
import { confirm, hasTerminal } from './terminal.js';

const BAR = { format: '{bar} {value} of {total} rows, {eta_formatted} left', etaBuffer: 20, gracefulExit: false };

/** What a person sees on stderr: each step, or for the rows of a file one bar. */
function atTerminal(): Caller & { end(): void } {
  let bar: SingleBar | undefined;
  return {
    consent: (request, signal) => confirm(consentQuestion(request), signal),
    onStep: (report, count) => bar ?? console.error(`${count}. ${stepText(report)}`),
    onRow(count, total) {
      if (bar) bar.update(count);
      else (bar = new cliProgress.SingleBar(BAR)).start(total, count);
    },
    end: () => bar?.stop(),
  };
}

export async function callOnce<Args extends z.ZodObject, Result>(
  program: Command,
  tool: Tool<Args, Result>,
  args: unknown,
): Promise<Result> {
  const session = new Session(sessionOptions(program), 'one call');
  const interrupted = new AbortController();
  // An interrupted run still says how far it got. A second signal ends the process.
  if (tool.effect === 'acts') for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => interrupted.abort());
  const terminal = hasTerminal() ? atTerminal() : undefined;
  try {
    return await callTool(session, tool, args, { signal: interrupted.signal, ...terminal });
  } finally {
    terminal?.end();
    await session.close();
  }
}
