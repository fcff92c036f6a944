import { z } from 'zod';
import { EXIT_CODES, PanewrightError } from '../core/errors.js';
import { locate } from '../layout/locate.js';
import { parseTarget } from '../layout/target.js';
import { describeLocated, findingsReply, type Findings } from './found.js';
import { counted } from './reply.js';
import { defineTool, nameArg, windowArg } from './tool.js';

export const find = defineTool({
  name: 'find',
  description:
    'Find a target. Each match has a ref, a click point and a confidence; with none, near misses are listed.',
  effect: 'observes',
  args: z.strictObject({
    target: nameArg.describe(
      'words, re:REGEX, ref:N, id:ID, image:NAME, spot:NAME, item:FIELD (of a list), x,y or role:text|cell|icon|box|button|edit...; then any of right-of: left-of: above: below: row: (each before words or a ref), in:REGION, is:STATE, nth:N. Example: Edit row:INV-7',
    ),
    window: windowArg,
  }),
  verb: { positional: 'target' },

  async run(session, args, signal): Promise<Findings> {
    const target = parseTarget(args.target);
    session.warmUp();
    const view = await session.view(args.window, signal);
    const located = locate(await view.read(await view.capture()), target, view.lookUp);
    if (
      target.term?.kind === 'ref' &&
      located.matches.length + located.nearMisses.length === 0 &&
      !located.missingAnchor
    ) {
      throw new PanewrightError(
        'stale_target',
        `What ref:${target.term.ref} stood for has changed or moved.`,
        'Find it again.',
      );
    }
    return describeLocated(view, args.target, located);
  },

  reply: (findings) => findingsReply(`${counted(findings.matches.length, 'match', 'matches')}.`, findings),
  exitCode: ({ matches }) => (matches.length > 0 ? 0 : EXIT_CODES.not_found),
});
