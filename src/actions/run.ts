import { Scene } from '../apps/scene.js';
import { asFailure, PanewrightError } from '../core/errors.js';
import { deadlineSignal } from '../core/deadline.js';
import { fillWith, type Fill } from '../core/template.js';
import type { Audit, Outcome } from '../guard/audit.js';
import type { Chain } from '../guard/chain.js';
import { countFailure, forgetFailures } from '../guard/stop.js';
import type { Screen } from '../layout/screen.js';
import { parseTarget } from '../layout/target.js';
import { look, type View } from '../layout/view.js';
import { bindArguments, READING_VERBS, type Action, type ActionBook } from './action-book.js';
import { holdsOn } from './effect.js';
import { labelOf } from './parse-steps.js';
import { RunError, type RunResult, type StepReport } from './report.js';
import type { Collection } from './scrolling/collection.js';
import type { Notes, Performer, Surroundings } from './stage.js';
import type { Condition } from './step-shape.js';
import { MAX_REPEATS, type Parsed, type ParsedGroup } from './step.js';
import { PERFORMERS, type SimpleVerb } from './steps/performers.js';

const MOST_STEPS_RUN = 10_000;
/** For `finally`, after the run itself was cancelled or ran out of time. */
const CLEAN_UP_MS = 10_000;

/** What a list of steps sees. A called action gets one of its own. */
interface Scope {
  /** One that a step has yet to set has no value. */
  readonly variables: Map<string, string | undefined>;
  /** A `launch` changes it, for all the lists that share it. */
  readonly focus: { window?: string; launchFailed?: boolean };
  readonly expect?: string;
}

export interface RunContext {
  readonly chain: Chain;
  readonly audit: Audit;
  readonly book: ActionBook;
  readonly surroundings: Surroundings;
  /** Aborts when the session ends, after which not even `finally` runs. */
  readonly closed: AbortSignal;
  readonly onStep?: (report: StepReport, count: number) => void;
}

function fillOf({ variables }: Scope): Fill {
  return fillWith((name) => {
    const value = variables.get(name);
    if (value !== undefined || !variables.has(name)) return value;
    throw new PanewrightError(
      'bad_argument',
      `The step that sets ${name} has not run.`,
      'Give this step the same condition.',
    );
  });
}

/** What is run: an action, or a bare list of steps. */
export type Script = Pick<Action, 'steps' | 'finally' | 'variables'>;

/** Runs steps in order, and stops at the first that fails. */
export class Run {
  private readonly reports: StepReport[] = [];
  private readonly values = new Map<string, string>();
  private readonly collections: Collection[] = [];
  private readonly beforeInput = new Map<string, Screen>();
  private outcome: Outcome = 'nothing_sent';
  private failed: StepReport | undefined;
  private hasSkipped = false;
  private turns = 0;
  /** The window of steps that name none. Once chosen it stays, even if a second one opens. */
  private usualWindow: string | undefined;
  private cleaningUp: ReturnType<typeof deadlineSignal> | undefined;

  constructor(private readonly context: RunContext) {}

  /** Fails with a `RunError`. */
  async perform(action: Script, scope: Scope): Promise<RunResult> {
    const start = performance.now();
    const failure = await this.action(action, scope).then(() => undefined, asFailure);
    this.cleaningUp?.dispose();
    const outcome = failure && this.outcome === 'verified' ? 'unknown' : this.outcome;
    const result = {
      outcome,
      steps: this.reports,
      values: Object.fromEntries(this.values),
      collections: this.collections,
      incomplete: this.hasSkipped || this.reports.some((report) => report.incomplete),
      ms: Math.round(performance.now() - start),
    };
    if (failure) throw new RunError(failure, result, this.failed?.layer !== undefined);
    if (outcome !== 'nothing_sent') await forgetFailures().catch(() => undefined);
    return result;
  }

  private async action({ steps, finally: last, variables }: Script, scope: Scope): Promise<void> {
    for (const name of variables) scope.variables.set(name, scope.variables.get(name));
    const { chain, closed } = this.context;
    try {
      await this.list(steps, scope);
    } catch (error) {
      if (last.length > 0 && chain.signal.aborted && !this.cleaningUp)
        chain.follow((this.cleaningUp = deadlineSignal(CLEAN_UP_MS, closed)).signal);
      // The first failure is the one to tell; this one is in the report.
      await this.list(last, scope).catch(() => undefined);
      throw error;
    }
    await this.list(last, scope);
  }

  private async list(steps: readonly Parsed[], outer: Scope): Promise<void> {
    for (const step of steps) {
      this.takeTurn();
      const focus = step.window === undefined ? outer.focus : { window: fillOf(outer)(step.window) };
      const scope = { variables: outer.variables, focus, expect: step.expect ?? outer.expect };
      if (step.if !== undefined && !(await this.holds(step.if, scope))) continue;
      if (step.unless !== undefined && (await this.holds(step.unless, scope))) continue;
      if (step.verb === 'steps')
        await (step.each === undefined ? this.group(step, scope) : this.forEach(step.each, step, scope));
      else if (step.verb === 'call') await this.call(step, scope);
      else await this.simple(step, scope);
    }
  }

  private takeTurn(): void {
    this.context.chain.signal.throwIfAborted();
    if (++this.turns > MOST_STEPS_RUN)
      throw new PanewrightError(
        'too_large',
        `A run is at most ${MOST_STEPS_RUN} steps.`,
        'Do the rest in another call.',
      );
  }

  private async group({ steps, repeat = 1, until, gone = false, as }: ParsedGroup, scope: Scope): Promise<void> {
    const times = Number(fillOf(scope)(String(repeat)));
    if (!Number.isInteger(times) || times < 0 || times > MAX_REPEATS)
      throw new PanewrightError(
        'bad_argument',
        `repeat is a whole number from 0 to ${MAX_REPEATS}.`,
        'Give another value.',
      );
    for (let round = 1; ; round++) {
      this.takeTurn();
      if (until !== undefined && (await this.holds(until, scope)) !== gone) {
        if (round > 1) this.noteVerified();
        return;
      }
      if (round > times) break;
      if (as) scope.variables.set(as, String(round));
      await this.list(steps, scope);
    }
    if (until !== undefined)
      throw new PanewrightError('check_failed', `After ${times} rounds, until does not hold.`, 'Read the window.');
  }

  /** An item goes by its first field. */
  private labelsIn(name: string): string[] {
    const collection = this.collections.findLast((each) => each.name === name);
    if (!collection) throw new PanewrightError('bad_argument', `No step has collected ${name}.`, 'Correct the name.');
    return collection.items.map((item) => Object.values(item).find((value) => typeof value === 'string') ?? '');
  }

  /** With `skipped`, a round whose target is missing or ambiguous does not end the run. */
  private async forEach(each: string, { steps, split, as, done, skipped }: ParsedGroup, scope: Scope): Promise<void> {
    const source = fillOf(scope)(each);
    const labels =
      split === undefined
        ? this.labelsIn(source)
        : source
            .split(split)
            .map((part) => part.trim())
            .filter(Boolean);
    const lists = { done: [] as string[], skipped: [] as string[] };
    for (const label of labels) {
      if (as) scope.variables.set(as, label);
      const before = this.reports.length;
      // Two items of one name cannot be told apart.
      const isDouble =
        split === undefined && skipped !== undefined && labels.indexOf(label) !== labels.lastIndexOf(label);
      const failure = isDouble ? undefined : await this.list(steps, scope).then(() => undefined, asFailure);
      const hasClicked = this.reports.slice(before).some(({ step, layer }) => layer && step.startsWith('click'));
      const isSkipped = isDouble || (failure !== undefined && !hasClicked);
      lists[isSkipped ? 'skipped' : 'done'].push(label);
      if (done) this.keep(done, lists.done.join('\n'), scope);
      if (skipped) this.keep(skipped, lists.skipped.join('\n'), scope);
      if (failure && !(skipped && isSkipped && ['not_found', 'ambiguous'].includes(failure.code))) throw failure;
      this.failed = undefined;
      this.hasSkipped ||= isSkipped;
    }
  }

  private keep(name: string, value: string, scope: Scope): void {
    for (const variables of [scope.variables, this.values]) variables.set(name, value);
  }

  private call(step: Parsed<'call'>, scope: Scope): Promise<void> {
    const action = this.context.book.get(step.call);
    const given = Object.entries(step.with ?? {}).map(([name, value]) => [name, fillOf(scope)(String(value))] as const);
    return this.action(action, {
      variables: bindArguments(action, Object.fromEntries(given)),
      focus: step.window === undefined && action.window !== undefined ? { window: action.window } : scope.focus,
      expect: action.expect ?? scope.expect,
    });
  }

  private async holds(condition: Condition, scope: Scope): Promise<boolean> {
    const fill = fillOf(scope);
    if (typeof condition !== 'string' && 'matches' in condition)
      return new RegExp(condition.matches, 'iu').test(fill(condition.value));
    if (typeof condition !== 'string' && 'value' in condition)
      return fill(condition.value) === fill(String(condition.equals ?? true));
    const view = await this.view(scope);
    const sight = await look(view);
    if (typeof condition === 'string') return holdsOn(sight.screen, view, parseTarget(condition, fill), false);
    return Scene.of(sight).recognition.recognised.some(({ name }) => name === condition.app);
  }

  private async view({ focus: { window, launchFailed } }: Scope): Promise<View> {
    // What was meant for the new window must not go to the one before.
    if (launchFailed)
      throw new PanewrightError('not_found', 'The window that was to be launched is not there.', 'See status.');
    const view = await this.context.surroundings.view(window ?? this.usualWindow, this.context.chain.signal);
    if (window === undefined) this.usualWindow = view.window.id;
    return view;
  }

  private async simple(step: Parsed<SimpleVerb>, scope: Scope): Promise<void> {
    const { chain, surroundings } = this.context;
    const [start, tally] = [performance.now(), chain.newTally()];
    const notes: Notes = {};
    const { beforeInput } = this;
    const fill = fillOf(scope);
    const stage = {
      chain,
      signal: chain.signal,
      surroundings,
      fill,
      expect: scope.expect,
      notes,
      beforeInput,
      view: () => this.view(scope),
    };
    const perform = PERFORMERS[step.verb] as Performer<SimpleVerb>;
    const failure = await perform(step, stage).then(() => undefined, asFailure);

    if (step.verb === 'launch')
      Object.assign(scope.focus, { window: notes.window, launchFailed: notes.window === undefined });
    const isVerified = notes.verified && !failure;
    const outcome = tally.layer === undefined ? 'nothing_sent' : isVerified ? 'verified' : 'unknown';
    // That a window moved says nothing of what a click before it did.
    const isAside =
      isVerified && this.outcome === 'unknown' && (tally.layer === 'window' || tally.layer === 'clipboard');
    if (outcome !== 'nothing_sent') this.outcome = isAside ? 'unknown' : outcome;
    else if (isVerified && READING_VERBS.includes(step.verb)) this.noteVerified();
    const { changes, settleMs, incomplete } = notes;
    const report = {
      step: labelOf(step),
      outcome,
      ...tally,
      changes,
      settleMs,
      incomplete,
      ms: Math.round(performance.now() - start),
      code: failure?.code,
    } as const;
    await this.record(step, report);
    for (const [name, value] of Object.entries(notes.values ?? {})) this.keep(name, value, scope);
    if (notes.collection) this.collections.push(notes.collection);
    if (failure) throw failure;
  }

  private noteVerified(): void {
    if (this.outcome === 'unknown') this.outcome = 'verified';
  }

  private async record(step: Parsed<SimpleVerb>, report: StepReport): Promise<void> {
    const { audit, chain, onStep } = this.context;
    const { outcome, ms, code, characters } = report;
    const mayQuote = chain.permissions.policy.audit.text && !('hidden' in step && step.hidden);
    audit.note({
      type: 'step',
      step: step.verb,
      outcome,
      ms,
      code,
      characters,
      written: mayQuote ? labelOf(step, (text) => text) : undefined,
    });
    this.reports.push(report);
    onStep?.(report, this.reports.length);
    if (code === undefined || this.failed) return;
    this.failed = report;
    // Looking again and again does no harm, and the owner's own stop is no failure.
    if (!READING_VERBS.includes(step.verb) && code !== 'stopped' && code !== 'cancelled')
      await countFailure(`${report.step} ${code}`).catch(() => undefined);
  }
}
