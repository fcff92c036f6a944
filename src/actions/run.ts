import { Scene } from '../apps/scene.js';
import { deadlineSignal } from '../core/deadline.js';
import { asFailure, PanewrightError } from '../core/errors.js';
import { tryPatterns } from '../core/patterns.js';
import { world } from '../core/world.js';
import type { Audit, Outcome } from '../guard/audit.js';
import type { Chain } from '../guard/chain.js';
import type { Screen } from '../layout/screen.js';
import { parseTarget } from '../layout/target.js';
import { look, type View } from '../layout/view.js';
import { bindArguments, type ActionBook, type Script } from './action-book.js';
import { holdsOn } from './effect.js';
import { loop } from './loops.js';
import { labelOf } from './parse-steps.js';
import type { RunResult, StepReport } from './report.js';
import { RunLog } from './run-log.js';
import { Witness } from './saving/witness.js';
import { fillOf, type Scope } from './scope.js';
import { fillSecret } from './secret-fill.js';
import { secretIn } from './secret-use.js';
import type { Stage, Surroundings } from './stage.js';
import type { Condition } from './step-shape.js';
import type { Parsed } from './step.js';
import { PERFORMERS, type SimpleVerb } from './steps/performers.js';
import type { Trail } from './trail.js';

const MOST_STEPS_RUN = 10_000;
/** For `finally`, after the run itself was cancelled or ran out of time. */
const CLEAN_UP_MS = 10_000;

export interface RunContext {
  readonly chain: Chain;
  readonly audit: Audit;
  readonly book: ActionBook;
  readonly surroundings: Surroundings;
  /** Aborts when the session ends, after which not even `finally` runs. */
  readonly closed: AbortSignal;
  /** Where the steps are kept for saving, if they are. */
  readonly trail?: Trail;
  readonly onStep?: (report: StepReport, count: number) => void;
  /** Hears what the steps came to when none failed, before `finally` sends any more. */
  readonly onDone?: (outcome: Outcome) => Promise<void>;
}

/** Runs steps in order, and stops at the first that fails. */
export class Run {
  private readonly log: RunLog;
  private readonly beforeInput = new Map<string, Screen>();
  private turns = 0;
  /** The window of steps that name none. Once chosen it stays, even if a second one opens. */
  private usualWindow: string | undefined;
  private cleaningUp: ReturnType<typeof deadlineSignal> | undefined;

  constructor(private readonly context: RunContext) {
    this.log = new RunLog(context.audit, context.chain.permissions.policy.audit.text, context.onStep);
  }

  /** Fails with a `RunError`. */
  async perform(script: Script, scope: Scope): Promise<RunResult> {
    const failure = await this.script(script, scope, true).then(() => undefined, asFailure);
    this.cleaningUp?.dispose();
    return this.log.conclude(failure);
  }

  private async script(script: Script, outer: Scope, isOutermost = false): Promise<void> {
    const { chain, closed, trail, onDone } = this.context;
    const scope = {
      ...outer,
      secrets: script.secrets,
      isSaved: script.name !== undefined && this.context.book.isSaved(script.name),
    };
    for (const name of script.variables) scope.variables.set(name, scope.variables.get(name));
    try {
      await this.list(script.steps, scope, script.name === undefined ? trail : undefined);
      if (isOutermost) await onDone?.(this.log.outcome);
    } catch (error) {
      if (script.finally.length > 0 && chain.signal.aborted && !this.cleaningUp)
        chain.follow((this.cleaningUp = deadlineSignal(CLEAN_UP_MS, closed)).signal);
      // The first failure is the one to tell; this one is in the report.
      await this.list(script.finally, scope).catch(() => undefined);
      throw error;
    }
    await this.list(script.finally, scope);
  }

  /** Only the caller's own list goes on the trail, where a group or a call is one step. */
  private async list(steps: readonly Parsed[], outer: Scope, trail?: Trail): Promise<void> {
    for (const step of steps) {
      this.takeTurn();
      const focus = step.window === undefined ? outer.focus : { window: fillOf(outer)(step.window) };
      const scope = { ...outer, focus, expect: step.expect ?? outer.expect };
      const [witness, before] = [new Witness(), this.log.reports.length];
      const failure = await this.step(step, scope, witness).then(() => undefined, asFailure);
      const sent = this.log.reports.slice(before).filter(({ layer }) => layer);
      const isProved = !('until' in step) && sent.every(({ outcome }) => outcome === 'verified');
      const ending = failure ? 'failed' : isProved ? 'proved' : 'done';
      if (!failure || sent.length > 0)
        trail?.add({ ...step, window: focus.window, expect: scope.expect }, ending, witness);
      if (failure) throw failure;
    }
  }

  private async step(step: Parsed, scope: Scope, witness: Witness): Promise<void> {
    if (step.verb === 'call') this.context.trail?.hide(...this.context.book.hiddenAmong(step.call, step.with));
    if (step.if !== undefined && !(await this.holds(step.if, scope))) return;
    if (step.unless !== undefined && (await this.holds(step.unless, scope))) return;
    if (step.verb === 'call') return this.call(step, scope);
    if (step.verb !== 'steps') return this.simple(step, scope, witness);
    return loop(step, scope, {
      log: this.log,
      round: () => this.list(step.steps, scope),
      shows: (target) => this.holds(target, scope),
      takeTurn: () => this.takeTurn(),
    });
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

  private call(step: Parsed<'call'>, scope: Scope): Promise<void> {
    const action = this.context.book.get(step.call);
    const given = Object.entries(step.with ?? {}).map(([name, value]) => [name, fillOf(scope)(String(value))] as const);
    return this.script(action, {
      variables: bindArguments(action, Object.fromEntries(given)),
      focus: step.window === undefined && action.window !== undefined ? { window: action.window } : scope.focus,
      expect: action.expect ?? scope.expect,
    });
  }

  private async holds(condition: Condition, scope: Scope): Promise<boolean> {
    const fill = fillOf(scope);
    if (typeof condition !== 'string' && 'matches' in condition) {
      const value = fill(condition.value);
      return tryPatterns([new RegExp(condition.matches, 'iu')], (pattern) => pattern.test(value))[0];
    }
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
    const { surroundings, chain, trail } = this.context;
    const view = await surroundings.view(window ?? this.usualWindow, chain.signal);
    if (window === undefined) this.usualWindow = view.window.id;
    trail?.noteWindow(view.window);
    return view;
  }

  private async simple(step: Parsed<SimpleVerb>, scope: Scope, witness: Witness): Promise<void> {
    const { chain, surroundings } = this.context;
    const secret = secretIn(step, scope.secrets);
    const [start, tally] = [world().now(), chain.newTally(secret !== undefined)];
    const stage: Stage = {
      chain,
      signal: chain.signal,
      surroundings,
      fill: fillOf(scope),
      expect: scope.expect,
      notes: {},
      beforeInput: this.beforeInput,
      view: async () => witness.watch(await this.view(scope), tally),
    };
    const failure = await this.act(step, stage, secret).then(() => undefined, asFailure);

    const { notes } = stage;
    if (step.verb === 'launch')
      Object.assign(scope.focus, { window: notes.window, launchFailed: notes.window === undefined });
    await this.log.add({
      step,
      // A saved action's targets came from a screen, and a report's words are trusted.
      label: scope.isSaved ? step.verb : labelOf(step),
      // How long a secret is, is part of it.
      tally: secret === undefined ? tally : { layer: tally.layer },
      notes,
      ms: Math.round(world().now() - start),
      code: failure?.code,
    });
    for (const [name, value] of Object.entries(notes.values ?? {})) this.log.keep(name, value, scope);
    if (failure) throw failure;
  }

  private async act(step: Parsed<SimpleVerb>, stage: Stage, secret: string | undefined): Promise<void> {
    if (step.verb === 'fill' && secret !== undefined) {
      this.log.hasTypedSecret = true;
      return fillSecret(step, secret, stage);
    }
    this.context.trail?.noteHidden(step, stage.fill);
    return (PERFORMERS[step.verb] as (step: Parsed<SimpleVerb>, stage: Stage) => Promise<void>)(step, stage);
  }
}
