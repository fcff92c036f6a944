import { z } from 'zod';
import { isLocale } from '../core/locale.js';
import { requireCurrentNode } from '../core/version.js';
import { ENGINES } from '../ocr/ocr.js';
import { parseArguments } from './arguments.js';
import { callTool } from './call.js';
import { CATALOGUE } from './catalogue.js';
import { doEach } from './do-each.js';
import { Session, type SessionOptions } from './session.js';
import { nameArg, type Caller, type Tool } from './tool.js';

export type CallOptions = Omit<Caller, 'stepsAside'>;

type Method<T> =
  T extends Tool<infer Args, infer Result>
    ? object extends z.input<Args>
      ? (args?: z.input<Args>, options?: CallOptions) => Promise<Result>
      : (args: z.input<Args>, options?: CallOptions) => Promise<Result>
    : never;

/** A method for each tool. Calls run one at a time, in the order given, and fail only with a `PanewrightError`. */
export type Panewright = { readonly [Name in keyof typeof CATALOGUE]: Method<(typeof CATALOGUE)[Name]> } & {
  /** Runs an action once for each row of a CSV file. A run that stops early says so in its result. */
  readonly doEach: Method<typeof doEach>;
  /** Cancels any calls, and stops the engines. */
  close(): Promise<void>;
};

const optionsSchema = z
  .strictObject({
    window: nameArg,
    allowApps: z.array(nameArg),
    allowInput: z.union([z.boolean(), z.literal('navigate')]),
    allowSend: z.array(nameArg),
    background: z.boolean(),
    apps: z.string(),
    locale: z.string().refine(isLocale, 'give one such as en-GB or de-DE'),
    replay: z.string(),
    capture: z.string(),
    engine: z.enum(ENGINES),
    languages: z.array(nameArg),
  } satisfies Record<keyof SessionOptions, z.ZodType>)
  .partial();

/** Opens nothing until the first call. */
export function createPanewright(options: SessionOptions = {}): Panewright {
  requireCurrentNode();
  const session = new Session(parseArguments('createPanewright', optionsSchema, options), 'many calls');
  const methods = Object.entries<Tool>({ ...CATALOGUE, doEach }).map(([name, tool]) => [
    name,
    (args: unknown, caller?: CallOptions) => callTool(session, tool, args, caller),
  ]);
  return { ...Object.fromEntries(methods), close: () => session.close() } as Panewright;
}
