import { z } from 'zod';
import type { StepReport } from '../actions/report.js';
import type { AskConsent } from '../guard/consent.js';
import type { Reply } from './reply.js';
import type { Session } from './session.js';

/** What an interface brings to one call. */
export interface Caller {
  readonly signal?: AbortSignal;
  /** Asks the owner before a message is sent. */
  readonly consent?: AskConsent;
  /** Hears of each step as it ends; `count` is from 1. */
  readonly onStep?: (report: StepReport, count: number) => void;
  /** Hears how many rows of a file are dealt with, before the first is sent and after each. */
  readonly onRow?: (count: number, total: number) => void;
  /** When it aborts, later calls no longer wait for this one. */
  readonly stepsAside?: AbortSignal;
}

/** A tool's one declaration, from which its MCP tool, its verb, its library method and its reference are made. */
export interface Tool<Args extends z.ZodObject = z.ZodObject, Result = unknown> {
  readonly name: string;
  readonly description: string;
  /** `observes` changes nothing outside the session, unless it is given one of `writingArgs`. */
  readonly effect: 'observes' | 'acts';
  /** It acts, but is of use without `--allow-input` too. */
  readonly worksReadOnly?: boolean;
  readonly args: Args;
  /** These change the owner's files, so a read-only MCP server does not take them. */
  readonly writingArgs?: readonly string[];
  readonly verb?: {
    /** The argument that is given without a flag. */
    readonly positional?: string;
    /** Turns the words without a flag into arguments, where they are more than one piece of text. */
    readonly fromWords?: (words: readonly string[]) => object;
    readonly usage?: string;
    /** Arguments that lean on an earlier call, which a command never has. */
    readonly omit?: readonly string[];
    /** Another tool, which the verb runs when it is given this argument of that tool's. */
    readonly variant?: { readonly when: string; readonly tool: Tool };
    /** The result holds a picture, which needs a file to go to. */
    readonly writesPng?: boolean;
  };
  /** Time that the arguments ask for, on top of the usual limit. */
  extraMs?(args: z.output<Args>): number;
  run(session: Session, args: z.output<Args>, signal: AbortSignal, caller: Caller): Promise<Result>;
  reply(result: Result): Reply;
  /** Not 0 for an answer such as "not there". */
  exitCode?(result: Result): number;
}

export function defineTool<Args extends z.ZodObject, Result>(tool: Tool<Args, Result>): Tool<Args, Result> {
  return tool;
}

export const nameArg = z.string().trim().min(1).max(500);
export const windowArg = nameArg.optional().describe('id, process or part of the title; needed only among several');
export const regionArg = nameArg
  .optional()
  .describe('screen, a name from apps such as teams.list, a pane such as pane2, or x,y,width,height');
