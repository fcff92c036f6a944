import { asFailure, PanewrightError } from '../core/errors.js';
import type { RunLog } from './run-log.js';
import { fillOf, type Scope } from './scope.js';
import { MAX_REPEATS, type ParsedGroup } from './step.js';

/** What a loop needs of its run. */
export interface Rounds {
  readonly log: RunLog;
  /** Runs the group's steps once. */
  round(): Promise<void>;
  shows(target: string): Promise<boolean>;
  /** Fails once the run is cancelled or too long. */
  takeTurn(): void;
}

export function loop(group: ParsedGroup, scope: Scope, rounds: Rounds): Promise<void> {
  return group.each === undefined ? repeat(group, scope, rounds) : forEach(group.each, group, scope, rounds);
}

async function repeat(group: ParsedGroup, scope: Scope, rounds: Rounds): Promise<void> {
  const { until, gone = false, as } = group;
  const times = Number(fillOf(scope)(String(group.repeat ?? 1)));
  if (!Number.isInteger(times) || times < 0 || times > MAX_REPEATS)
    throw new PanewrightError(
      'bad_argument',
      `repeat is a whole number from 0 to ${MAX_REPEATS}.`,
      'Give another value.',
    );
  for (let round = 1; ; round++) {
    rounds.takeTurn();
    if (until !== undefined && (await rounds.shows(until)) !== gone) {
      if (round > 1) rounds.log.noteVerified();
      return;
    }
    if (round > times) break;
    if (as) scope.variables.set(as, String(round));
    await rounds.round();
  }
  if (until !== undefined)
    throw new PanewrightError('check_failed', `After ${times} rounds, until does not hold.`, 'Read the window.');
}

/** With `skipped`, a round whose target is missing or ambiguous does not end the run. */
async function forEach(each: string, group: ParsedGroup, scope: Scope, rounds: Rounds): Promise<void> {
  const { split, as, done, skipped } = group;
  const { log } = rounds;
  const source = fillOf(scope)(each);
  const labels =
    split === undefined
      ? labelsIn(log, source)
      : source
          .split(split)
          .map((part) => part.trim())
          .filter(Boolean);
  const lists = { done: [] as string[], skipped: [] as string[] };
  for (const label of labels) {
    if (as) scope.variables.set(as, label);
    const before = log.reports.length;
    // Two items of one name cannot be told apart.
    const isDouble =
      split === undefined && skipped !== undefined && labels.indexOf(label) !== labels.lastIndexOf(label);
    const failure = isDouble ? undefined : await rounds.round().then(() => undefined, asFailure);
    const hasClicked = log.reports.slice(before).some(({ step, layer }) => layer && step.startsWith('click'));
    const isSkipped = isDouble || (failure !== undefined && !hasClicked);
    lists[isSkipped ? 'skipped' : 'done'].push(label);
    if (done) log.keep(done, lists.done.join('\n'), scope);
    if (skipped) log.keep(skipped, lists.skipped.join('\n'), scope);
    if (failure && !(skipped && isSkipped && ['not_found', 'ambiguous'].includes(failure.code))) throw failure;
    if (isSkipped) log.noteSkipped();
  }
}

/** An item goes by its first field. */
function labelsIn({ collections }: RunLog, name: string): string[] {
  const collection = collections.findLast((each) => each.name === name);
  if (!collection) throw new PanewrightError('bad_argument', `No step has collected ${name}.`, 'Correct the name.');
  return collection.items.map((item) => Object.values(item).find((value) => typeof value === 'string') ?? '');
}
