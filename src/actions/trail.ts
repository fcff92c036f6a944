import type { WindowInfo } from '../capture/desktop.js';
import { programName } from '../capture/remote-clients.js';
import { asIs, type Fill } from '../core/template.js';
import { locate } from '../layout/locate.js';
import type { Screen } from '../layout/screen.js';
import { parseTarget } from '../layout/target.js';
import { newLines } from './saving/checks.js';
import { wholeWords } from './saving/chosen-values.js';
import { aimOf, lastingStep } from './saving/lasting-step.js';
import { isFleeting } from './saving/lasting-target.js';
import { unlessRefused } from './saving/unless-refused.js';
import type { Evidence, Witness } from './saving/witness.js';
import { hiddenTextOf, isOneVariable } from './secret-use.js';
import type { Parsed } from './step.js';

const MOST_STEPS = 500;

const textsIn = (value: unknown): string[] =>
  typeof value === 'object' ? Object.values(value ?? {}).flatMap(textsIn) : typeof value === 'string' ? [value] : [];

type Ending = 'failed' | 'proved' | 'done';

/** A step that was taken, with what it takes to save it once its screens are gone. */
export interface TrailStep {
  /** From 1, and never given out again. */
  readonly number: number;
  /** With lasting targets where there are any. */
  readonly step: Parsed;
  /** `failed` after it had sent input; `proved` when it saw its own effect, as a read-back does. */
  readonly ending: Ending;
  /** Untrusted, and maybe private. */
  readonly newLines: readonly string[];
  /** The number of the step that made its target show, if the one before it did. */
  readonly aimShownBy: number | undefined;
  /** Its target was no longer on the screen after it. */
  readonly aimWent: boolean;
}

/** The last steps of a session, in memory only, from which `history` makes an action. */
export class Trail {
  readonly steps: TrailStep[] = [];
  /** The number of the last step that went into an action. */
  savedUpTo = 0;
  private readonly hidden = new Set<string>();
  private readonly programs = new Map<string, string>();
  private readonly launched = new Set<string | undefined>();
  /** The last step that did more than read, and the screen before it. */
  private last: { readonly number: number; readonly before: Evidence | undefined } | undefined;

  noteWindow({ id, process }: WindowInfo): void {
    this.programs.set(id, programName(process));
  }

  noteHidden(step: Parsed, fill: Fill): void {
    this.hide(fill(hiddenTextOf(step) ?? ''));
  }

  hide(...texts: string[]): void {
    for (const text of texts) if (text !== '' && !isOneVariable(text)) this.hidden.add(text);
  }

  /** Whether any text in `data` holds what was typed as `hidden`, and so must not be stored. */
  showsHidden(data: unknown): boolean {
    const texts = textsIn(data);
    const patterns = [...this.hidden].map((text) => new RegExp(wholeWords(text), 'u'));
    return patterns.some((pattern) => texts.some((text) => pattern.test(text)));
  }

  add(taken: Parsed, ending: Ending = 'done', witness?: Witness): void {
    const { before, after } = witness ?? {};
    if (taken.verb === 'launch') this.launched.add(taken.window);
    const step = { ...(before ? lastingStep(taken, before, after) : taken), window: this.lastingWindow(taken.window) };
    this.noteHidden(step, asIs);
    const aim = aimOf(step);
    const shows = (screen: Screen | undefined): boolean | undefined =>
      screen && aim !== undefined && !isFleeting(aim)
        ? unlessRefused(() => locate(screen, parseTarget(aim), () => undefined).matches.length > 0)
        : undefined;
    const wasThere = shows(before?.sight.screen) === true;
    const earlier = this.last?.before;
    const isNew =
      wasThere && earlier?.view.window.id === before?.view.window.id && shows(earlier?.sight.screen) === false;
    const number = (this.steps.at(-1)?.number ?? 0) + 1;
    this.steps.push({
      number,
      step,
      ending: ending === 'done' && step.verb === 'set' ? 'proved' : ending,
      newLines: before && after ? newLines(before.sight.screen, after.screen) : [],
      aimShownBy: isNew ? this.last?.number : undefined,
      aimWent: wasThere && shows(after?.screen) === false,
    });
    if (step.verb !== 'read') this.last = { number, before };
    if (this.steps.length > MOST_STEPS) this.steps.shift();
  }

  /** A window's id is another next time. Steps after a `launch` find its window by themselves. */
  private lastingWindow(name: string | undefined): string | undefined {
    return name === undefined || this.launched.has(name) ? undefined : (this.programs.get(name) ?? name);
  }
}
