import { badUse } from '../../core/errors.js';
import { parseRanges, rangesText } from '../../core/ranges.js';
import { badFile } from '../../core/toml-file.js';
import { hashIn, type Journal, type JournalLine, type KeyedRow, type RowState } from './journal.js';

export type Standing = 'done' | 'unknown' | 'waiting';

const STANDINGS: Record<RowState, Standing> = {
  done: 'done',
  entered: 'done',
  begun: 'unknown',
  unknown: 'unknown',
  unsent: 'waiting',
  again: 'waiting',
};

export function standingOf({ entries }: Journal, key: string): Standing {
  return STANDINGS[entries.get(key)?.state ?? 'unsent'];
}

/** How the owner settles rows, each as numbers and ranges. */
export interface Verdicts {
  readonly done?: string;
  readonly again?: string;
}

/** What the journal must be told before a run: the owner's verdicts, and the rows that the file now has. */
export function openingLines(
  journal: Journal,
  rows: readonly KeyedRow[],
  verdicts: Verdicts,
  path: string,
): JournalLine[] {
  const keys = new Set(rows.map(({ key }) => key));
  const added = [...keys].filter((key) => !journal.listed.has(key));
  const gone = [...journal.listed].filter((key) => !keys.has(key));
  const suspects = suspectsAmong(rows, gone, journal);
  const settled = settledRows(rows, verdicts, (row) => suspects.has(row) || standingOf(journal, row.key) === 'unknown');
  const open = [...suspects].filter((row) => !settled.has(row)).map(({ number }) => number);
  if (open.length > 0)
    throw badFile(
      path,
      `Since rows were sent it has changed in a way that leaves open whether row ${rangesText(open)} is one of them.`,
      `Name each with --done to pass over it, or with --again to send it. For a new job, delete ${journal.path}.`,
    );
  // A row that was sent stays listed until it is accounted for, so that it is still missed when a new one comes.
  const change = { added, gone: gone.filter((key) => suspects.size > 0 || standingOf(journal, key) === 'waiting') };
  return [
    ...[...settled].map(([{ key, number }, state]) => ({ key, row: number, state })),
    ...(added.length + change.gone.length > 0 ? [change] : []),
  ];
}

/**
 * A new row may be one that was sent and then edited, if such a row is gone. And when one of several rows with the
 * same values is gone, nothing says whether it was the one that was sent.
 */
function suspectsAmong(rows: readonly KeyedRow[], gone: readonly string[], journal: Journal): Set<KeyedRow> {
  const isWaiting = (key: string): boolean => standingOf(journal, key) === 'waiting';
  const hasLostSent = !gone.every(isWaiting);
  const lostWaiting = new Set(gone.filter(isWaiting).map(hashIn));
  return new Set(
    rows.filter(({ key }) => (isWaiting(key) ? hasLostSent && !journal.listed.has(key) : lostWaiting.has(hashIn(key)))),
  );
}

function settledRows(
  rows: readonly KeyedRow[],
  { done, again }: Verdicts,
  isInDoubt: (row: KeyedRow) => boolean,
): Map<KeyedRow, RowState> {
  const byNumber = new Map(rows.map((row) => [row.number, row]));
  const settled = new Map<KeyedRow, RowState>();
  for (const [ranges, state] of [
    [done, 'entered'],
    [again, 'again'],
  ] as const) {
    for (const number of ranges === undefined ? [] : parseRanges(ranges, 'rows', 1, rows.at(-1)?.number ?? 0)) {
      const row = byNumber.get(number);
      if (!row || !isInDoubt(row) || settled.has(row))
        throw badUse(`Row ${number} is not in doubt, or is named twice.`, 'Give --plan to see which rows are unknown.');
      settled.set(row, state);
    }
  }
  return settled;
}

/** Whether the last that happened was the owner's verdict on a row, for which they looked at the screen. */
export function wasJustSettled({ entries }: Journal): boolean {
  return /^(entered|again)$/.test([...entries.values()].findLast(({ state }) => state !== 'unsent')?.state ?? '');
}

/** The row that the screen was left in the middle of, whether or not the file still has it. */
export function interruptedRow(journal: Journal): number | undefined {
  const last = [...journal.entries.values()].findLast(({ state }) => ['begun', 'unknown', 'done'].includes(state));
  return last?.state === 'done' ? undefined : last?.row;
}
