import { resolve } from 'node:path';
import { z } from 'zod';
import { ActionBook, bindArguments, type Action } from '../actions/action-book.js';
import type { RunResult } from '../actions/report.js';
import { asFailure, EXIT_CODES, INCOMPLETE_EXIT_CODE, type ErrorCode } from '../core/errors.js';
import { withFileLock } from '../core/file-lock.js';
import { rangesText } from '../core/ranges.js';
import { defuse } from '../core/untrusted.js';
import type { Journal, KeyedRow } from './batch/journal.js';
import { DECIMAL_MARKS } from './batch/numbers.js';
import { openingLines, standingOf, type Standing } from './batch/standing.js';
import { failureReply } from './failure.js';
import { actionArgs } from './perform.js';
import { planOf, planReply, type Plan } from './plan.js';
import { counted, type Reply } from './reply.js';
import { runReply } from './run-reply.js';
import { defineTool, nameArg } from './tool.js';

/** Rows go by their numbers in a spreadsheet. */
export interface BatchResult {
  readonly journal: string;
  /** Seen to work, or settled so, in this run or an earlier one. */
  readonly done: readonly number[];
  /** These may or may not have been entered, and are not sent again until they are settled. */
  readonly unknown: readonly { readonly row: number; readonly why: string }[];
  readonly waiting: readonly number[];
  /** The rows that this run finished, with what their steps read, which is untrusted. */
  readonly ran: readonly ({ readonly row: number } & Pick<RunResult, 'values' | 'collections' | 'incomplete'>)[];
  /** Rows with the values of an earlier row. Each is entered. */
  readonly repeats: readonly number[];
  readonly unusedColumns: readonly string[];
  /** When nothing may be sent: the plan for the first row that waits. */
  readonly plan?: Plan;
  /** Why the run ended early. */
  readonly stopped?: { readonly row?: number; readonly code: ErrorCode } & Pick<Reply, 'summary' | 'screenText'>;
}

const args = actionArgs.extend({
  each: nameArg.describe('a CSV file: run the action once for each row, and resume where an earlier run ended'),
  encoding: nameArg.optional().describe("with --each: the file's code page, such as windows-1252, if not Unicode"),
  decimal: z.enum(DECIMAL_MARKS).optional().describe("with --each: the file's decimal mark, where that is in doubt"),
  journal: nameArg.optional().describe('with --each: where to note each row (default: beside the file)'),
  done: nameArg.optional().describe('with --each: unknown rows that were entered, such as 7,12-14'),
  again: nameArg.optional().describe('with --each: unknown rows that were not entered, to be sent again'),
});

/** `do --each`. It is no MCP tool, since it reads a file of the caller's choosing. */
export const doEach = defineTool({
  name: 'do',
  description: 'Run an action once for each row of a CSV file.',
  effect: 'acts',
  args,

  async run(session, given, signal, caller): Promise<BatchResult> {
    const [{ readRows }, { Journal, withKeys }, { Batch }] = await Promise.all([
      import('./batch/rows.js'),
      import('./batch/journal.js'),
      import('./batch/batch.js'),
    ]);
    const book = new ActionBook(await session.shelf());
    const action = book.get(given.action);
    const { unusedColumns, ...read } = await readRows(action, given);
    const rows = withKeys(read.rows);
    const path = resolve(given.journal ?? `${given.each}.${action.name.replace(/[^\w.-]/g, '_')}.journal`);
    const isSettling = (given.done ?? given.again) !== undefined;
    // A replay enters no row, and so must not tell the journal of any.
    const sends = session.wantsInput && !session.isReplay && !given.plan;
    const writes = sends || (isSettling && !session.isReplay && !given.plan);

    const work = async (): Promise<BatchResult> => {
      const journal = await Journal.read(path, action.name);
      const batch = new Batch(session, book, action, journal, given, signal, caller);
      try {
        const opening = openingLines(journal, rows, given, given.each);
        if (writes && opening.length > 0) await journal.write(...opening);
        const failure = sends ? await batch.run(rows).then(() => undefined, asFailure) : undefined;
        return {
          ...tally(journal, rows),
          ran: [...batch.results].map(([row, { values, collections, incomplete }]) => ({
            row,
            values,
            collections,
            incomplete,
          })),
          unusedColumns,
          ...(!sends && { plan: nextPlan(book, action, journal, rows) }),
          ...(failure && { stopped: { row: batch.current?.number, code: failure.code, ...failureReply(failure) } }),
        };
      } finally {
        await journal.close();
      }
    };
    return writes ? withFileLock(path, work) : work();
  },

  reply: batchReply,
  exitCode({ unknown, stopped, ran }) {
    if (stopped && !unknown.some(({ row }) => row === stopped.row)) return EXIT_CODES[stopped.code];
    if (unknown.length > 0) return EXIT_CODES.unverified;
    return ran.some(({ incomplete }) => incomplete) ? INCOMPLETE_EXIT_CODE : 0;
  },
});

function tally(journal: Journal, rows: readonly KeyedRow[]): Omit<BatchResult, 'ran' | 'unusedColumns'> {
  const rowsThatAre = (standing: Standing): KeyedRow[] =>
    rows.filter(({ key }) => standingOf(journal, key) === standing);
  return {
    journal: journal.path,
    done: rowsThatAre('done').map(({ number }) => number),
    unknown: rowsThatAre('unknown').map(({ number, key }) => ({
      row: number,
      why: journal.entries.get(key)?.why ?? 'its run ended in the middle of it',
    })),
    waiting: rowsThatAre('waiting').map(({ number }) => number),
    repeats: rows.filter(({ isRepeat }) => isRepeat).map(({ number }) => number),
  };
}

function nextPlan(book: ActionBook, action: Action, journal: Journal, rows: readonly KeyedRow[]): Plan | undefined {
  const next = rows.find(({ key }) => standingOf(journal, key) === 'waiting');
  return next && planOf(book, action, bindArguments(action, next.args));
}

function batchReply({
  journal,
  done,
  unknown,
  waiting,
  ran,
  repeats,
  unusedColumns,
  plan,
  stopped,
}: BatchResult): Reply {
  const total = counted(done.length + unknown.length + waiting.length, 'row');
  const planned = plan && planReply(plan);
  const doubted = rangesText(unknown.map(({ row }) => row));
  const lines = [
    `${total}: ${done.length} done (${ran.length} by this run), ${unknown.length} unknown, ${waiting.length} waiting.`,
    ...unknown.map(({ row, why }) => `Row ${row} is unknown: ${why}.`),
    unknown.length > 0 &&
      `Look in the app, and run this again with --done for each of ${doubted} that is there, or --again for each that is not.`,
    repeats.length > 0 && `Row ${rangesText(repeats)} repeats an earlier one, and counts as a row of its own.`,
    unusedColumns.length > 0 && `Columns that are not used: ${unusedColumns.join(', ')}.`,
    `The journal is ${journal}.`,
  ].filter((line) => line !== false);
  const ending = [
    planned && `Row ${waiting[0]} is next. ${planned.summary}`,
    stopped && `Stopped${stopped.row === undefined ? '' : ` at row ${stopped.row}`}. ${stopped.summary}`,
  ];
  const read = ran.flatMap(({ row, ...result }) => {
    const { screenText = [] } = runReply({ ...result, outcome: 'verified', steps: [], ms: 0 });
    return screenText.length > 0 ? [`## row ${row}`, ...screenText] : [];
  });
  return {
    summary: [...lines.map(defuse), ...ending.filter((line) => line !== undefined)].join('\n'),
    screenText: [...read, ...((planned ?? stopped)?.screenText ?? [])],
    notes: planned?.notes,
  };
}
