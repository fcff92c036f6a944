import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { RunResult, StepReport } from '../../actions/report.js';
import type { Parsed } from '../../actions/step.js';
import { milestoneText, type Divergence, type Rerun } from '../../capture/rerun.js';
import type { Milestone } from '../../capture/track.js';
import { labelsSetting } from './script.js';

const MOST_SHOWN = 300;

/** What is compared of a collection. Its items are not there when they went to a file. */
const collectionSchema = z.object({
  file: z.string().optional(),
  items: z.array(z.unknown()),
  count: z.number(),
  complete: z.boolean(),
});
/** A call with hidden text kept neither. */
const findingsSchema = z.object({ values: z.record(z.string(), z.string()), collections: z.array(collectionSchema) });

type Ending = Readonly<{ outcome: string; code?: string; incomplete?: boolean }>;

const endingText = ({ outcome, code, incomplete }: Ending): string =>
  code ?? `${outcome === 'nothing_sent' ? 'done' : outcome}${incomplete ? ', incomplete' : ''}`;

export function divergenceOfStep(
  report: StepReport,
  { step, milestone }: ReturnType<Rerun['endStep']>,
): Divergence | undefined {
  // What ended the recorded run between two steps shows in a replay only once the next one looks.
  if (milestone?.type === 'result' && report.code !== undefined && report.code === milestone.code) return undefined;
  const ended = `It ended as ${endingText(report)}`;
  if (milestone?.type !== 'step') return { step, cause: `${ended}, and ${milestoneText(milestone)}.` };
  // Whether a read is whole is told with what it gathered, which says more.
  const [now, then] = [report, milestone.report].map(({ outcome, code }) => code ?? outcome);
  return now === then
    ? undefined
    : { step, cause: `${ended}, and in the recording as ${endingText(milestone.report)}.` };
}

export function divergenceOfResult(
  result: RunResult,
  code: string | undefined,
  milestone: Milestone | undefined,
  script: readonly Parsed[],
): Divergence | undefined {
  const last = result.steps.length;
  // A recording that was cut short has nothing more to compare.
  if (!milestone) return undefined;
  if (milestone.type !== 'result') {
    const missed = milestone.type === 'step' ? `the recording has ${milestone.report.step}` : milestoneText(milestone);
    return { step: last + 1, cause: `The run ended${code ? ` as ${code}` : ''} before it, and ${missed}.` };
  }
  if (milestone.code !== code)
    return {
      step: last + 1,
      cause: `The run ended as ${code ?? 'done'}, and in the recording as ${milestone.code ?? 'done'}.`,
    };
  const recorded = findingsSchema.safeParse(milestone.result).data;
  if (!recorded) return undefined;
  const found = findingsSchema.parse(JSON.parse(JSON.stringify(result)));
  const numbered = result.steps.map(({ step }, index) => ({ label: step, number: index + 1 }));

  const ofValues = Object.keys({ ...recorded.values, ...found.values }).flatMap((name) => {
    const labels = labelsSetting(name, script);
    const step = numbered.findLast(({ label }) => labels.includes(label))?.number ?? last;
    return differing(step, `the value of ${name}`, recorded.values[name], found.values[name]);
  });
  const collecting = numbered.filter(({ label }) => label.startsWith('collect'));
  const ofCollections = found.collections.flatMap((now, index) => {
    const [step, then] = [collecting.at(index)?.number ?? last, recorded.collections.at(index)];
    const items = then && then.file === undefined && now.file === undefined ? then.items : [];
    const at = items.findIndex((item, place) => !isDeepStrictEqual(item, now.items[place]));
    return [
      ...(at < 0 ? [] : differing(step, `item ${at + 1}`, items[at], now.items[at])),
      ...differing(step, 'the number of items', then?.count, now.count),
      ...differing(step, 'whether it is complete', then?.complete, now.complete),
    ];
  });
  return [...ofValues, ...ofCollections].sort((a, b) => a.step - b.step).at(0);
}

function differing(step: number, what: string, recorded: unknown, replayed: unknown): Divergence[] {
  if (isDeepStrictEqual(recorded, replayed)) return [];
  const evidence = Object.entries({ recorded, replayed }).map(
    ([side, value]) => `${side}: ${JSON.stringify(value ?? null).slice(0, MOST_SHOWN)}`,
  );
  return [{ step, cause: `Its result differs in ${what}.`, evidence }];
}
