import { isDeepStrictEqual } from 'node:util';
import { changedBoxes } from '../capture/changes.js';
import { parseChord } from '../core/chord.js';
import { asFailure, PanewrightError } from '../core/errors.js';
import { isSameFrame, type Frame } from '../core/frame.js';
import { intersection, type Box, type Point } from '../core/geometry.js';
import { clickAt, type Gesture } from '../core/gesture.js';
import { world } from '../core/world.js';
import type { View } from '../layout/view.js';
import type { Chain } from './chain.js';
import type { Courier } from './courier.js';
import { press } from './editing-keys.js';
import type { Judge, Terms, Verdict } from './judge.js';
import { noteConfirmed, noteUnconfirmed } from './unconfirmed.js';

/** One line for a shell, and how to tell from a frame where it stands. */
export interface Line {
  readonly text: string;
  /** The terminal's text area. */
  readonly box: Box;
  /** The frame from which it was worked out. */
  readonly seen: Frame;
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
  private judged: { readonly frame: Frame; readonly verdict: Verdict } | undefined;

  constructor(
    private readonly chain: Chain,
    private readonly courier: Courier,
    private readonly judge: Judge,
    private readonly view: View,
    private readonly terms: Terms,
  ) {}

  /** False if the echo did not match. The line has then been erased, and nothing has run. */
  async enter(line: Line): Promise<boolean> {
    const { chain, courier, view, terms } = this;
    const { window } = view;
    const typed: Gesture = { kind: 'type', text: line.text };
    // The session keeps the reading for the verdict, and OCR runs on other threads meanwhile.
    await Promise.all([courier.admit(window, 'all'), this.judged ?? view.read(line.seen)]);
    const place = await line.ready(line.seen);
    // The prompt is empty, so nothing that once failed to read back is left there.
    await noteConfirmed(window, line.box);
    await this.verdictOn(line.seen, line.box);
    await courier.vet(window, line.seen, typed);
    if (place)
      await chain.send(
        view,
        () => clickAt(place),
        terms,
        async (now) => line.ready(now),
      );
    await courier.borrow(window);
    const frame = await view.capture();
    if (!isSameFrame(frame, line.seen)) {
      if ((await line.ready(frame)) && !place) return this.enter({ ...line, seen: frame });
      await this.verdictOn(frame, line.box);
    }

    await noteUnconfirmed(window, line.box);
    await courier.deliver(window, frame, typed);
    const echo = await this.awaitFrame((now) => line.echoes(now));
    if (!echo) return this.erase(line, frame).then(() => false);
    await noteConfirmed(window, line.box);
    await this.pressEnter(line, echo);
    return true;
  }

  private async pressEnter(line: Line, echo: Frame): Promise<void> {
    const { chain, courier, view } = this;
    if ((await this.verdictOn(echo, line.box)).request) {
      // An app that can send shows too. Consent takes time, in which the line may change.
      await chain.send(
        view,
        () => ENTER,
        this.terms,
        async (now) => {
          if (!(await line.echoes(now))) throw notEntered('The line changed after its echo');
          this.entered++;
        },
      );
      return;
    }
    await courier.borrow(view.window);
    this.entered++;
    await courier.deliver(view.window, echo, ENTER).catch((error: unknown) => {
      // Only an input process that died leaves it open whether the key went.
      if (asFailure(error).code !== 'input_failed') this.entered--;
      throw error;
    });
  }

  /** On Enter. What a shell prints does not change which apps show, so the screen is read only if more has changed. */
  private async verdictOn(frame: Frame, terminal: Box): Promise<Verdict> {
    const { judged, view } = this;
    const isInside = (change: Box): boolean => isDeepStrictEqual(intersection(change, terminal), change);
    if (judged && changedBoxes(judged.frame, frame).every(isInside)) return judged.verdict;
    const verdict = await this.judge.gesture(view.window, { frame, screen: await view.read(frame) }, ENTER, this.terms);
    this.judged = { frame, verdict };
    return verdict;
  }

  private async erase(line: Line, empty: Frame): Promise<void> {
    const { courier, view } = this;
    // Keys that showed nowhere in the terminal went to something else, which Backspace might harm.
    if (await line.isErased(await view.capture())) throw notEntered('The keys did not show in the terminal');
    await courier.borrow(view.window);
    await courier.deliver(view.window, empty, {
      kind: 'press',
      chord: parseChord('Backspace'),
      count: line.text.length,
    });
    if (!(await this.awaitFrame((now) => line.isErased(now)))) throw notEntered('The echo did not match');
    await noteConfirmed(view.window, line.box);
  }

  /** A slow shell gets more time for as long as the picture goes on changing. */
  private async awaitFrame(holds: (frame: Frame) => boolean | Promise<boolean>): Promise<Frame | undefined> {
    const end = world().now() + ECHO.limitMs;
    for (let last: Frame | undefined; world().now() < end;) {
      const found = await this.chain.watchFrames(this.view, ECHO.quietMs, async (frame) =>
        (await holds(frame)) ? frame : undefined,
      );
      if (found) return found;
      const now = await this.view.capture();
      const isCursor = ({ width }: Box): boolean => width <= WIDEST_CURSOR;
      if (last && changedBoxes(last, now).every(isCursor)) break;
      last = now;
    }
    return undefined;
  }
}

function notEntered(cause: string): PanewrightError {
  return new PanewrightError(
    'unverified',
    `${cause}, so Enter was not pressed and the line did not run.`,
    'Read the window, and clear what was typed.',
  );
}
