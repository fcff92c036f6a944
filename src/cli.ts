#!/usr/bin/env node
import { CommanderError } from 'commander';
import { EXIT_CODES } from './core/errors.js';
import { requireCurrentNode } from './core/version.js';
import { createProgram, withPlainFlags } from './tools/cli/program.js';
import { reportFailure } from './tools/cli/report.js';

// With this set, the image library logs to stdout, which carries the protocol or the result.
delete process.env.G_MESSAGES_DEBUG;

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') reportFailure(error);
  process.exit();
});

/** Verbs that are all but sure to read the screen. A wrong guess costs only some work on another core. */
const READING_VERBS = ['status', 'read', 'find', 'wait', 'act', 'inspect', 'ocr'];
const willRead = process.argv.some((word) => READING_VERBS.includes(word));
const threads = willRead ? (await import('./ocr/threads.js')).Threads.startEarly() : undefined;

try {
  requireCurrentNode();
  const program = createProgram();
  // `ocr` is timed from a cold start, and needs none of the tools or their schemas.
  if (process.argv[2] !== 'ocr') (await import('./tools/cli/session-verbs.js')).addSessionVerbs(program);
  await program.parseAsync(withPlainFlags(process.argv));
} catch (error) {
  // Commander has already printed its own errors, and its help.
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_CODES.bad_argument;
  else reportFailure(error);
} finally {
  await threads?.close();
}
