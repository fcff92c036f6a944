import { changedBoxes } from '../capture/changes.js';
import { parseChord } from '../core/chord.js';
import { PanewrightError } from '../core/errors.js';
import { isSameFrame, type Frame } from '../core/frame.js';
import { area, intersection, type Box, type Point } from '../core/geometry.js';
import type { Gesture } from '../core/gesture.js';
import { look, type Sight, type View } from '../layout/view.js';
import type { Chain } from './chain.js';
import type { Courier } from './courier.js';
import { press } from './editing-keys.js';
import type { Judge, Terms } from './judge.js';
import { noteConfirmed, noteUnconfirmed } from './unconfirmed.js';

/** One line for a shell, and how to tell from a frame where it stands. */
export interface Line {
  readonly text: string;
  /** The terminal's text area. */
  readonly box: Box;
  /** Refuses unless the shell waits at an empty prompt. Gives where to click, if it may not have the keyboard. */
  ready(frame: Frame): Point | undefined | Promise<Point | undefined>;
  echoes(frame: Frame): boolean | Promise<boolean>;
  /** Whether the prompt is empty again. */
  isErased(frame: Frame): boolean | Promise<boolean>;
}

const ENTER = press(parseChord('Enter'));
/** How long an echo may be late, after the picture last changed, and in all. */
const ECHO = { quietMs: 1200, limitMs: 30_000 };
const WIDEST_CURSOR = 24;

/** Gives lines to a shell. Enter is pressed only while the screen shows the line's echo, and never again. */
export class CommandLine {
  /** Counts each Enter that went out, or may have. */
  entered = 0;
  private judged: Sight | undefined;

  constructor(
    private readonly chain: Chain,
    private readonly courier: Courier,
    private readonly judge: Judge,
    private readonly view: View,
    private readonly terms: Terms,
  ) {}

  /** False if the echo did not match. The line has then been erased, and nothing has run. */
  async enter(line: Line): Promise<boolean> {
    const { chain, courier, terms } = this;
    const view = this.viewBeyond(line.box);
    const { window } = view;
    const typed: Gesture = { kind: 'type', text: line.text };
    await courier.admit(window, 'all');
    const before = await look(view);
    const place = await line.ready(before.frame);
    // The prompt is empty, so nothing that once failed to read back is left there.
    await noteConfirmed(window, line.box);
    await this.judge.gesture(window, before, ENTER, terms);
    await courier.vet(window, before.frame, typed);
    if (place) await chain.send(view, () => ({ kind: 'click', at: place, button: 'left', count: 1, modifiers: [] }), terms);
    await courier.borrow(window);
    const frame = await view.capture();
    if (!isSameFrame(frame, before.frame)) await line.ready(frame);

    await noteUnconfirmed(window, line.box);
    await courier.deliver(window, frame, typed);
    const echo = await this.awaitFrame((now) => line.echoes(now));
    if (!echo) return this.erase(line, frame).then(() => false);
    await noteConfirmed(window, line.box);
    // The wait for the echo may have given the focus back, and the person may have used it.
    const lastLook = async (now: Frame): Promise<void> => {
      if (!isSameFrame(now, echo) && !(await line.echoes(now))) throw notEntered('The line changed after its echo');
      this.entered++;
    };
    await chain.send(view, () => ENTER, terms, lastLook);
    return true;
  }

  private async erase(line: Line, empty: Frame): Promise<void> {
    const { courier, view } = this;
    // Keys that showed nowhere in the terminal went to something else, which Backspace might harm.
    if (await line.isErased(await view.capture())) throw notEntered('The keys did not show in the terminal');
    await courier.borrow(view.window);
    await courier.deliver(view.window, empty, { kind: 'press', chord: parseChord('Backspace'), count: line.text.length });
    if (!(await this.awaitFrame((now) => line.isErased(now)))) throw notEntered('The echo did not match');
    await noteConfirmed(view.window, line.box);
  }

  /** A slow shell gets more time for as long as the picture goes on changing. */
  private async awaitFrame(holds: (frame: Frame) => boolean | Promise<boolean>): Promise<Frame | undefined> {
    const end = performance.now() + ECHO.limitMs;
    for (let last: Frame | undefined; performance.now() < end;) {
      const found = await this.chain.watchFrames(this.view, ECHO.quietMs, async (frame) => (await holds(frame)) ? frame : undefined);
      if (found) return found;
      const now = await this.view.capture();
      const isCursor = ({ width }: Box): boolean => width <= WIDEST_CURSOR;
      if (last && changedBoxes(last, now).every(isCursor)) break;
      last = now;
    }
    return undefined;
  }

  /** What a shell prints does not change which apps show, so the screen is read again only if more than that changed. */
  private viewBeyond(box: Box): View {
    const isInside = (change: Box): boolean => area(intersection(change, box) ?? { width: 0, height: 0 }) === area(change);
    const read: View['read'] = async (frame) => {
      if (!this.judged || !changedBoxes(this.judged.frame, frame).every(isInside))
        this.judged = { frame, screen: await this.view.read(frame) };
      return this.judged.screen;
    };
    return { ...this.view, read };
  }
}

function notEntered(cause: string): PanewrightError {
  return new PanewrightError(
    'unverified',
    `${cause}, so Enter was not pressed and the line did not run.`,
    'Read the window, and clear what was typed.',
  );
}
