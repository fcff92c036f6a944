import { changedBoxes } from '../capture/changes.js';
import type { WindowInfo } from '../capture/desktop.js';
import { stateOf } from '../capture/window-state.js';
import { PanewrightError } from '../core/errors.js';
import type { Frame } from '../core/frame.js';
import { grow, intersection } from '../core/geometry.js';
import { poll } from '../core/poll.js';
import { world } from '../core/world.js';
import { isBar, mostlyTheSame } from '../guard/caret.js';
import { windowText } from '../guard/visibility.js';
import { textChanges } from '../layout/difference.js';
import { textOf } from '../layout/lines.js';
import { locate, mayHaveMissed } from '../layout/locate.js';
import type { Element, Screen } from '../layout/screen.js';
import { parseTarget, type Target } from '../layout/target.js';
import type { Sight, View } from '../layout/view.js';
import type { Changes } from './report.js';
import { SCROLL_BAR } from './scrolling/shift.js';
import type { Stage } from './stage.js';

export const DEFAULT_TIMEOUT = 10;
/** With no condition to go by: how long an effect may take to begin, and how long the picture must then hold still. */
const FIRST_CHANGE_MS = 700;
const QUIET_MS = 250;
const QUIET_AFTER_CONDITION_MS = 80;
const LONGEST_SETTLE_MS = 3000;

export interface Expectation {
  readonly until?: string;
  readonly gone?: boolean;
  /** A region that must come to look different. */
  readonly changes?: string;
  readonly timeout?: number;
}

/** With `before`, only a match that was not there counts: "Saved" from the last time says nothing of this one. */
export function holdsOn(screen: Screen, view: View, target: Target, gone: boolean, before?: Screen): boolean {
  const { matches } = locate(screen, target, view.lookUp);
  const old = before ? locate(before, target, view.lookUp).matches : undefined;
  if (gone) return matches.length === 0 && old?.length !== 0 && !mayHaveMissed(screen, target);
  return !old || matches.length > old.length ? matches.length > 0 : matches.some((match) => isNew(match, old));
}

export const isNew = (match: Element, old: readonly Element[]): boolean =>
  !old.some(
    (each) =>
      textOf(each.words) === textOf(match.words) &&
      (mostlyTheSame(each.box, match.box) || (match.control !== undefined && each.control?.key === match.control.key)),
  );

/** What a step knows of its own effect, besides any condition that it was given. */
export interface Proof {
  readonly holds: (sight: Sight) => boolean | Promise<boolean>;
  /** Goes on from "The input was sent, but". */
  readonly failure: string;
  readonly holdsIfClosed?: boolean;
  readonly limitMs?: number;
}

const realChanges = (before: Frame, after: Frame): ReturnType<typeof changedBoxes> =>
  changedBoxes(before, after).filter((box) => !isBar(box));

/** The frame once it has stopped changing, carets aside; none if the window has closed or gone blank. */
export async function settle(
  view: View,
  since: Frame,
  signal: AbortSignal,
  quietMs = QUIET_MS,
  patienceMs = FIRST_CHANGE_MS,
): Promise<Frame | undefined> {
  let [last, quietAt] = [since, world().now() + patienceMs];
  try {
    await poll({ limitMs: LONGEST_SETTLE_MS, signal, everyMs: 20 }, async () => {
      const [startedAt, frame] = [world().now(), await view.capture()];
      if (realChanges(last, frame).length > 0) quietAt = world().now() + quietMs;
      last = frame;
      return startedAt >= quietAt || undefined;
    });
    return last;
  } catch (error) {
    if (stateOf(error)) return undefined;
    throw error;
  }
}

/** Follows the window from just before an input to its effect. */
export class Effect {
  private constructor(
    private readonly stage: Stage,
    readonly view: View,
    private readonly windows: readonly WindowInfo[],
  ) {}

  static async begin(stage: Stage): Promise<Effect> {
    const [view, windows] = await Promise.all([stage.view(), stage.surroundings.windows(stage.signal)]);
    return new Effect(stage, view, windows);
  }

  limitMs({ timeout = DEFAULT_TIMEOUT }: Expectation): number {
    return timeout * 1000;
  }

  /** Waits for the condition, lets the picture settle, and notes what changed. Fails if the condition never held. */
  async observe(before: Sight, expectation: Expectation, proof?: Proof): Promise<void> {
    const { until, gone = false, changes } = expectation;
    const limitMs = this.limitMs(expectation);
    const { stage, view } = this;
    const { notes } = stage;
    stage.beforeInput.set(view.window.id, before.screen);
    const target = until === undefined ? undefined : parseTarget(until, stage.fill);
    const region = changes === undefined ? undefined : before.screen.names?.region(changes.toLowerCase());
    const holds = ({ frame, screen }: Sight): boolean =>
      (!target || holdsOn(screen, view, target, gone, before.screen)) &&
      (!region || realChanges(before.frame, frame).some((box) => intersection(box, grow(region, -SCROLL_BAR, 0))));
    const watch = (test: Proof['holds'], ms: number, ifClosed: boolean): Promise<boolean> =>
      stage.chain
        .watch(view, ms, test)
        .catch((error: unknown) => (stateOf(error) === 'closed' ? ifClosed : Promise.reject(error as Error)));
    const isProved = !proof || (await watch(proof.holds, proof.limitMs ?? limitMs, proof.holdsIfClosed ?? false));
    if (proof) notes.verified = isProved;
    if (isProved && (target ?? region)) notes.verified = await watch(holds, limitMs, gone);
    const start = world().now();
    const [quietMs, patienceMs] =
      notes.verified === undefined ? [QUIET_MS, FIRST_CHANGE_MS] : [QUIET_AFTER_CONDITION_MS, QUIET_AFTER_CONDITION_MS];
    const frame = await settle(view, before.frame, stage.signal, quietMs, Math.min(patienceMs, limitMs));
    notes.changes = await this.changesSince(before, frame);
    notes.settleMs = Math.round(world().now() - start);
    if (proof && !isProved) throw unverified(proof.failure);
    if ((target ?? region) && !notes.verified)
      throw unverified(causeOf(target && holdsOn(before.screen, view, target, gone), gone, region !== undefined));
  }

  private async changesSince(before: Sight, frame: Frame | undefined): Promise<Changes> {
    const { stage, view } = this;
    const windows = await stage.surroundings.windows(stage.signal);
    const now = windows.find(({ id }) => id === view.window.id);
    const boxes = frame ? realChanges(before.frame, frame) : [];
    const after = frame && boxes.length > 0 ? await view.read(frame) : before.screen;
    return {
      ...textChanges(before.screen.panes, after.panes, boxes),
      pixelsChanged: !frame || boxes.length > 0,
      ...(now && now.title !== view.window.title && { title: now.title }),
      opened: windows.filter(({ id }) => !this.windows.some((old) => old.id === id)).map(windowText),
      closed: !now,
    };
  }
}

function causeOf(heldBefore: boolean | undefined, gone: boolean, mustChange: boolean): string {
  if (heldBefore === undefined) return 'the region did not change';
  if (heldBefore) return `what until names was ${gone ? 'not there' : 'there'} already, which proves nothing`;
  return `what until names ${gone ? 'is still there' : 'did not appear'}${mustChange ? ', or the region did not change' : ''}`;
}

function unverified(cause: string): PanewrightError {
  return new PanewrightError(
    'unverified',
    `The input was sent, but ${cause}.`,
    'Read the window before you send it again.',
  );
}
