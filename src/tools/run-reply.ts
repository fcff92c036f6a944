import type { Changes, RunResult, StepReport } from '../actions/report.js';
import type { Collection } from '../actions/scrolling/collection.js';
import { READERS } from '../apps/readers/readers.js';
import { defuse } from '../core/untrusted.js';
import { doubtNotes } from './doubts.js';
import { counted, type Reply } from './reply.js';

const OUTCOMES = { nothing_sent: 'nothing sent', verified: 'verified', unknown: 'sent, outcome unknown' };
/** Of a long run, only the end is told step by step; `history` has the rest. */
const MOST_STEPS_TOLD = 30;
const MOST_ROWS_A_STEP = 40;

export function runReply({ outcome, steps, values, collections, ms }: RunResult): Reply {
  const skipped = Math.max(0, steps.length - MOST_STEPS_TOLD);
  const told = steps.slice(skipped).map((report, index) => ({ report, number: skipped + index + 1 }));
  const screenText = [
    ...told.flatMap(({ report, number }) => {
      const rows = report.changes ? changeRows(report.changes) : [];
      return rows.length > 0 ? [`# after step ${number}`, ...rows] : [];
    }),
    ...collections.flatMap(({ name, reader, items }) =>
      items.length > 0 ? [`# ${name}`, ...READERS[reader].tell(items)] : [],
    ),
    ...Object.entries(values).flatMap(([name, value]) => [`# ${name}`, ...value.split('\n')]),
  ];
  const lines = [
    `${counted(steps.length, 'step')} in ${(ms / 1000).toFixed(1)} s: ${OUTCOMES[outcome]}.`,
    ...told.map(({ report, number }) => `${number}. ${stepText(report)}`),
    ...collections.map(verdictText),
  ];
  const wentUnheeded = steps.some(
    ({ layer, outcome, changes }) => layer === 'message' && outcome !== 'verified' && changes?.pixelsChanged === false,
  );
  const notes = [
    ...(wentUnheeded ? ['If something should have changed, this window may not take input in the background.'] : []),
    ...new Set(collections.flatMap((collection) => collection.notes)),
    ...doubtNotes(screenText),
  ];
  return { summary: lines.join('\n'), screenText, notes };
}

function verdictText({ region, count, complete, stated, doubtful, gaps, file }: Collection): string {
  const facts = [
    `${region}: ${counted(count, 'item')}${file === undefined ? '' : `, written to ${defuse(file)}`}`,
    complete ? 'complete' : 'INCOMPLETE',
    stated?.agrees && 'the count on the screen agrees',
    doubtful > 0 && `${doubtful} with a doubtful value`,
  ];
  return [`${facts.filter(Boolean).join('; ')}.`, ...gaps].join(' ');
}

export function stepText({ step, outcome, layer, characters, changes, incomplete, code }: StepReport): string {
  const parts = [
    code ?? (layer ? undefined : 'done'),
    layer ? `${OUTCOMES[outcome]} (${layer})` : code && OUTCOMES[outcome],
    characters && `${characters.sent} of ${characters.total} characters went`,
    incomplete && 'not proved complete and exact',
    changes?.closed ? 'the window closed' : changes?.pixelsChanged === false ? 'nothing changed' : undefined,
  ];
  return defuse(`${step.slice(0, 120)}: ${parts.filter(Boolean).join('; ')}`);
}

function changeRows({ added, removed, title, opened }: Changes): string[] {
  const some = (sign: string, rows: readonly string[], most: number): string[] => [
    ...rows.slice(0, most).map((row) => `${sign} ${row}`),
    ...(rows.length > most ? [`${sign} (${rows.length - most} more rows)`] : []),
  ];
  return [
    ...(title === undefined ? [] : [`title: ${title}`]),
    ...opened.map((window) => `new window: ${window}`),
    ...some('-', removed, MOST_ROWS_A_STEP / 4),
    ...some('+', added, MOST_ROWS_A_STEP),
  ];
}
