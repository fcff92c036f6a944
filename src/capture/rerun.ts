import { setImmediate as nextTurn } from 'node:timers/promises';
import { PanewrightError, type ErrorCode } from '../core/errors.js';
import type { Input, World } from '../core/world.js';
import type { EventOf } from './events.js';
import type { Milestone, Track } from './track.js';

/** Where a replay first parted from its recording. */
export interface Divergence {
  /** From 1. */
  readonly step: number;
  readonly cause: string;
  /** Untrusted text. */
  readonly evidence?: readonly string[];
}

const INTERRUPTIONS: readonly ErrorCode[] = ['stopped', 'cancelled', 'timeout'];
/** Failures that no frame explains: the owner, the policy or the desktop caused them, so a replay can only repeat them. */
const FROM_OUTSIDE: readonly ErrorCode[] = [
  ...INTERRUPTIONS,
  ...(['user_active', 'input_leased', 'not_allowed', 'needs_consent'] as const),
  ...(['locked', 'elevated', 'covered', 'foreground_failed', 'needs_foreground', 'untypable'] as const),
  ...(['capture_failed', 'input_failed', 'audit_failed'] as const),
];

export function inputText({ does, points = [] }: Input): string {
  return points.length > 0 ? `${does} at ${points.map(({ x, y }) => `${x},${y}`).join(' to ')}` : does;
}

export function milestoneText(milestone: Milestone | undefined): string {
  if (!milestone) return 'the recording ends before that';
  if (milestone.type === 'input') return `the recording has "${inputText(milestone.input)}"`;
  return `the recorded ${milestone.type === 'step' ? 'step' : 'run'} had ended by then`;
}

/** One call against a recording. Time passes as it did then, or else only by pauses, and input is compared and not sent. */
export class Rerun implements World {
  divergence: Divergence | undefined;
  private stepsEnded = 0;
  private time = 0;
  private slept = 0;

  constructor(
    readonly track: Track,
    /** None where the call is not one that was recorded. */
    readonly call: EventOf<'call'> | undefined,
    readonly stateFolder: string | undefined,
  ) {}

  now(): number {
    this.time = Math.max(this.time, this.track.reading() ?? this.time + this.slept);
    this.slept = 0;
    return this.time;
  }

  async sleep(ms: number, signal: AbortSignal): Promise<void> {
    if (this.track.isAtMilestone) this.repeatFailure(INTERRUPTIONS);
    this.slept += ms;
    await nextTurn(undefined, { signal });
  }

  async send<T>(input: Input): Promise<T> {
    await nextTurn();
    const answer = this.answerTo(input);
    const isDelivery = typeof answer === 'object' && answer !== null && 'sent' in answer;
    const obstacle = isDelivery && 'obstacle' in answer ? answer.obstacle : undefined;
    if (answer === undefined || obstacle === 'interrupted') this.repeatFailure(['input_failed', ...INTERRUPTIONS]);
    // The length of hidden text was not kept.
    const isWhole = isDelivery && !obstacle && input.text !== undefined;
    return (isWhole ? { sent: Array.from(input.text).length } : answer) as T;
  }

  receive<T>(): Promise<T> {
    return Promise.resolve(this.track.answer('copied')?.text as T);
  }

  capture(window: string): EventOf<'capture'> | undefined {
    this.requireNoDivergence();
    if (!this.track.hasFrame(window)) this.repeatFailure();
    return this.track.capture(window);
  }

  /** Gives what the recording has in the place of the step's end. */
  endStep(): { readonly step: number; readonly milestone: Milestone | undefined } {
    const { milestone } = this.track;
    if (milestone?.type === 'step') this.track.passMilestone();
    return { step: ++this.stepsEnded, milestone };
  }

  /** Only the first counts. Whatever the run tries after it fails. */
  diverge(divergence: Divergence): void {
    this.divergence ??= divergence;
  }

  private answerTo(input: Input): unknown {
    this.requireNoDivergence();
    this.repeatFailure();
    const { milestone } = this.track;
    const recorded = milestone?.type === 'input' ? milestone : undefined;
    const [step, sends] = [this.stepsEnded + 1, `It would send "${inputText(input)}"`];
    if (!recorded || inputText(recorded.input) !== inputText(input))
      this.diverge({ step, cause: `${sends}, and ${milestoneText(milestone)}.` });
    else if (recorded.input.window !== input.window) this.diverge({ step, cause: `${sends} to another window.` });
    else if (recorded.input.text !== undefined && recorded.input.text !== input.text)
      this.diverge({ step, cause: `${sends} with other text.`, evidence: [`recorded: ${recorded.input.text}`] });
    this.requireNoDivergence();
    this.track.passMilestone();
    return recorded?.answer;
  }

  private requireNoDivergence(): void {
    if (this.divergence) throw new PanewrightError('diverged', this.divergence.cause, 'See the step that diverged.');
  }

  private repeatFailure(codes = FROM_OUTSIDE): void {
    const { milestone } = this.track;
    const recorded =
      milestone?.type === 'step' ? milestone.report.code : milestone?.type === 'result' && milestone.code;
    const code = codes.find((each) => each === recorded);
    if (code) throw new PanewrightError(code, 'The recorded call failed here in this way.', 'See it with inspect.');
  }
}
