import { PanewrightError, type ErrorCode } from '../core/errors.js';
import { ChoiceError } from '../core/untrusted.js';
import { world } from '../core/world.js';
import type { Audit, Outcome } from '../guard/audit.js';
import type { Tally } from '../guard/courier.js';
import { countFailure, forgetFailures } from '../guard/stop.js';
import { READING_VERBS } from './action-book.js';
import { labelOf } from './parse-steps.js';
import { RunError, type RunResult, type StepReport } from './report.js';
import type { Scope } from './scope.js';
import type { Collection } from './scrolling/collection.js';
import type { Notes } from './stage.js';
import type { Parsed } from './step.js';

/** The owner's own stop is no failure, and nor is having to wait for another process. */
const NOT_STUCK: readonly ErrorCode[] = ['stopped', 'cancelled', 'input_leased'];

/** One step that has ended. */
interface Ending {
  readonly step: Parsed;
  readonly label: string;
  readonly tally: Readonly<Tally>;
  readonly notes: Notes;
  readonly ms: number;
  readonly code: ErrorCode | undefined;
}

/** What a run has done so far, and what that comes to. It tells the audit log and the caller of each step. */
export class RunLog {
  readonly reports: StepReport[] = [];
  readonly collections: Collection[] = [];
  outcome: Outcome = 'nothing_sent';
  /** A program may show a secret that it was given, so from then on no text is told that no step asked for. */
  hasTypedSecret = false;
  private readonly values = new Map<string, string>();
  private readonly start = world().now();
  private failed: StepReport | undefined;
  private hasSkipped = false;

  constructor(
    private readonly audit: Audit,
    private readonly quotesSteps: boolean,
    private readonly onStep?: (report: StepReport, count: number) => void,
  ) {}

  async add({ step, label, tally, notes, ms, code }: Ending): Promise<void> {
    const isVerified = notes.verified && !code;
    const outcome = tally.layer === undefined ? 'nothing_sent' : isVerified ? 'verified' : 'unknown';
    // That a window moved says nothing of what a click before it did.
    const isAside =
      isVerified && this.outcome === 'unknown' && (tally.layer === 'window' || tally.layer === 'clipboard');
    if (outcome !== 'nothing_sent') this.outcome = isAside ? 'unknown' : outcome;
    else if (isVerified && READING_VERBS.includes(step.verb)) this.noteVerified();

    const { settleMs, incomplete, collection } = notes;
    const changes =
      notes.changes && this.hasTypedSecret
        ? { ...notes.changes, added: [], removed: [], title: undefined, opened: [] }
        : notes.changes;
    const report = { step: label, outcome, ...tally, changes, settleMs, incomplete, ms, code } as const;
    const written = this.quotesSteps && !('hidden' in step && step.hidden) ? labelOf(step, (text) => text) : undefined;
    this.audit.note({ type: 'step', step: step.verb, outcome, ms, code, characters: tally.characters, written });
    this.reports.push(report);
    if (collection) this.collections.push(collection);
    this.onStep?.(report, this.reports.length);

    if (code === undefined || this.failed) return;
    this.failed = report;
    // Looking again and again does no harm.
    if (!READING_VERBS.includes(step.verb) && !NOT_STUCK.includes(code))
      await countFailure(`${labelOf(step)} ${code}`).catch(() => undefined);
  }

  keep(name: string, value: string, scope: Scope): void {
    for (const variables of [scope.variables, this.values]) variables.set(name, value);
  }

  noteVerified(): void {
    if (this.outcome === 'unknown') this.outcome = 'verified';
  }

  /** The run goes on without a round, whose failure is then not the run's. */
  noteSkipped(): void {
    [this.failed, this.hasSkipped] = [undefined, true];
  }

  /** Throws a `RunError` if the run ended in a failure. */
  async conclude(failure: PanewrightError | undefined): Promise<RunResult> {
    const result = {
      outcome: failure && this.outcome === 'verified' ? 'unknown' : this.outcome,
      steps: this.reports,
      values: Object.fromEntries(this.values),
      collections: this.collections,
      incomplete: this.hasSkipped || this.reports.some((report) => report.incomplete),
      ms: Math.round(world().now() - this.start),
    };
    if (failure) throw new RunError(this.fitToTell(failure), result, this.failed?.layer !== undefined);
    if (result.outcome !== 'nothing_sent') await forgetFailures().catch(() => undefined);
    return result;
  }

  private fitToTell(failure: PanewrightError): PanewrightError {
    if (!this.hasTypedSecret || !(failure instanceof ChoiceError)) return failure;
    return new PanewrightError(failure.code, failure.message, 'Read the window.');
  }
}
