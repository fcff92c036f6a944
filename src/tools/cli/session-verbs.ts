import type { Command } from 'commander';
import { calibrate } from '../calibrate.js';
import { TOOLS } from '../catalogue.js';
import { inspect } from '../inspect.js';
import { record } from '../record.js';
import { sessionOptions } from './program.js';
import { addStopVerbs } from './stop-verbs.js';
import { addToolVerb } from './tool-verb.js';

/** Adds every verb that works on a window, and the MCP server for when there is no verb. */
export function addSessionVerbs(program: Command): void {
  for (const tool of [...TOOLS, inspect, calibrate, record]) addToolVerb(program, tool);
  program.hook('preAction', (_, verb) => {
    if (verb.name() === record.name && verb.args.length > 0) program.setOptionValue('capture', verb.args.join(' '));
  });
  addStopVerbs(program);
  program.argument('[verb]').usage('[options] [verb]');
  program.action(async (verb: string | undefined) => {
    if (verb !== undefined) program.error(`error: unknown verb '${verb}' (see panewright --help)`);
    if (process.stdin.isTTY) console.error('Serving MCP on stdio. For the verbs, run: panewright --help');
    await (await import('../mcp/server.js')).serve(sessionOptions(program));
  });
}
