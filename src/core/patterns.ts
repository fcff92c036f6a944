import { createContext, Script, type Context } from 'node:vm';
import { PanewrightError } from './errors.js';

const LIMIT_MS = 250;
const MOST_QUOTED = 80;

const SEARCH = new Script('search()');
let sandbox: Context | undefined;

/**
 * The one way to run regular expressions that a caller or a file gave. They share one time limit, and so the
 * watchdog thread that each call starts.
 */
export function tryPatterns<T>(patterns: readonly RegExp[], attempt: (pattern: RegExp) => T): T[] {
  if (patterns.length === 0) return [];
  let [current] = patterns;
  const search = (): T[] => patterns.map((pattern) => attempt((current = pattern)));
  const context = Object.assign((sandbox ??= createContext()), { search });
  const refusal = (problem: string, nextStep: string): PanewrightError =>
    new PanewrightError(
      'bad_argument',
      `The regular expression /${current.source.slice(0, MOST_QUOTED)}/ ${problem}.`,
      nextStep,
    );
  try {
    // Only a script's time limit can interrupt a regular expression that backtracks without end.
    return SEARCH.runInContext(context, { timeout: LIMIT_MS }) as T[];
  } catch (error) {
    // It is compiled when it first runs.
    if (error instanceof SyntaxError) throw refusal('is too large', 'Put a shorter value into it.');
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw refusal(`ran for over ${LIMIT_MS} ms`, 'Avoid a repeat inside a repeat, as in (a+)+.');
  }
}
