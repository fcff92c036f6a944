import { bindArguments, READING_VERBS, type Action, type ActionBook, type Script } from '../../actions/action-book.js';
import { hasSent, RunError, type RunResult } from '../../actions/report.js';
import type { Parsed } from '../../actions/step.js';
import { asFailure, PanewrightError } from '../../core/errors.js';
import { boundsOf } from '../../core/geometry.js';
import { poll } from '../../core/poll.js';
import { noteConfirmed } from '../../guard/unconfirmed.js';
import { perform, settingOf, type Overrides, type Setting } from '../perform.js';
import type { Session } from '../session.js';
import type { Caller } from '../tool.js';
import type { Journal, KeyedRow } from './journal.js';
import { interruptedRow, standingOf, wasJustSettled } from './standing.js';

/** A little longer than a dead process keeps its lease. */
const LEASE_PATIENCE = { limitMs: 7000, everyMs: 500 };
/** Each leaves its field the same whatever it held. */
const SETTING_VERBS = ['fill', 'select', 'set', 'cell', 'focus', 'restore', 'move', 'resize', 'switch', 'reveal'];

/** Whether what half a row leaves behind cannot get into the next: every input but the last always sets its field. */
function startsAfresh(steps: readonly Parsed[]): boolean {
  const inputs = steps.filter(({ verb }) => verb === 'steps' || verb === 'call' || !READING_VERBS.includes(verb));
  const sets = (step: Parsed): boolean => SETTING_VERBS.includes(step.verb) && (step.if ?? step.unless) === undefined;
  const submits = ({ verb }: Parsed): boolean => ['click', 'press', 'menu'].includes(verb);
  return inputs.every((step, index) => sets(step) || (submits(step) && index === inputs.length - 1));
}

/** Runs an action for the rows that wait, and tells the journal of each before anything is sent for it. */
export class Batch {
  readonly results = new Map<number, RunResult>();
  /** The row that is under way, or was when the batch stopped. */
  current: KeyedRow | undefined;

  constructor(
    private readonly session: Session,
    private readonly book: ActionBook,
    private readonly action: Action,
    private readonly journal: Journal,
    private readonly overrides: Overrides,
    private readonly signal: AbortSignal,
    private readonly caller: Caller,
  ) {}

  /** Stops at the first row that is not seen to work, since nothing is then known of the screen. */
  async run(rows: readonly KeyedRow[]): Promise<void> {
    const waiting = rows.filter(({ key }) => standingOf(this.journal, key) === 'waiting');
    if (waiting.length === 0) return;
    const interrupted = interruptedRow(this.journal);
    const tell = (): void => this.caller.onRow?.(rows.length - waiting.length + this.results.size, rows.length);
    tell();
    if (interrupted ?? wasJustSettled(this.journal)) await this.recover(interrupted);
    for (const row of waiting) {
      this.signal.throwIfAborted();
      this.results.set(row.number, await this.enter((this.current = row)));
      tell();
    }
  }

  private async recover(interrupted: number | undefined): Promise<void> {
    const { action, session, signal } = this;
    const setting = settingOf(action, new Map(), this.overrides);
    if (action.reset.length > 0) {
      await this.whenFree({ ...action, steps: action.reset, finally: [] }, setting);
    } else if (interrupted) {
      if (startsAfresh(action.steps)) return;
      throw new PanewrightError(
        'unverified',
        `Row ${interrupted} was cut short, and what it left on the screen could get into the next row.`,
        'Put the screen back to where the action begins, and settle that row. Or give the action reset steps.',
      );
    }
    // Half-typed text would hold back every commit, and the reset or the owner has cleared it away.
    const { window } = await session.view(setting.window, signal);
    await noteConfirmed(window, boundsOf(window.box));
  }

  private async enter({ key, number: row, args }: KeyedRow): Promise<RunResult> {
    const { action, journal } = this;
    // The clean-up comes after the row is known to be entered, and cannot undo that.
    const onDone: Setting['onDone'] = async (outcome) => {
      if (outcome === 'verified' || this.book.riskOf(action) === 'reads')
        await journal.write({ key, row, state: 'done' });
    };
    const setting = { ...settingOf(action, bindArguments(action, args), this.overrides), onDone };
    await journal.write({ key, row, state: 'begun' });
    const ending = await this.whenFree(action, setting).catch(asFailure);
    if (standingOf(journal, key) === 'done') return ending instanceof PanewrightError ? Promise.reject(ending) : ending;

    const failure =
      ending instanceof PanewrightError ? ending : ending.outcome === 'nothing_sent' ? passedOver() : unchecked();
    const step = failure instanceof RunError ? failure.result.steps.find(({ code }) => code)?.step : undefined;
    const why = step === undefined ? failure.code : `${failure.code} at ${step}`;
    const state = (ending instanceof PanewrightError ? hasSent(ending) : ending.outcome !== 'nothing_sent')
      ? 'unknown'
      : 'unsent';
    // If this cannot be written, the row stays begun, which is unknown too.
    await journal.write({ key, row, state, why }).catch(() => undefined);
    throw failure;
  }

  /** The run that was killed may still have the window. */
  private async whenFree(script: Script, setting: Setting): Promise<RunResult> {
    const { session, book, signal, caller } = this;
    let refusal: unknown;
    const result = await poll({ ...LEASE_PATIENCE, signal }, () =>
      perform(session, script, book, setting, signal, caller).catch((error: unknown) => {
        if (asFailure((refusal = error)).code !== 'input_leased' || hasSent(error)) throw error;
        return undefined;
      }),
    );
    if (!result) throw refusal;
    return result;
  }
}

const unchecked = (): PanewrightError =>
  new PanewrightError(
    'unverified',
    'All its steps were sent, but none shows that the last input worked.',
    'End the action with an until or a check.',
  );

const passedOver = (): PanewrightError =>
  new PanewrightError(
    'check_failed',
    'The action sent nothing for it: no condition of an input held, or all was as asked already.',
    'Bring up the screen where the action begins, or take the row out of the file.',
  );
