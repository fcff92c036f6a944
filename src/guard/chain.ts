import { isDeepStrictEqual } from 'node:util';
import type { Profile } from '../apps/profile.js';
import type { WindowInfo } from '../capture/desktop.js';
import { stateOf } from '../capture/window-state.js';
import { untilAborted } from '../core/deadline.js';
import { PanewrightError } from '../core/errors.js';
import { isSameFrame, type Frame } from '../core/frame.js';
import type { Size } from '../core/geometry.js';
import type { Input } from '../core/gesture.js';
import { pause, poll } from '../core/poll.js';
import { world } from '../core/world.js';
import { look, type Sight, type View } from '../layout/view.js';
import { ClipboardAccess } from './clipboard-access.js';
import { CommandLine } from './command-line.js';
import type { AskConsent, ConsentRequest } from './consent.js';
import { Courier, type Equipment, type Tally } from './courier.js';
import type { Drafts } from './drafts.js';
import { Judge, type Terms } from './judge.js';
import type { Permissions } from './permissions.js';
import { stopRefusal } from './stop.js';
import { WindowAccess } from './window-access.js';
import { Writer, type Writing } from './writing.js';

/** Works out what to do from a look at the window. When that is a second look, it is given the first as well. */
export type Aim<T> = (sight: Sight, earlier?: Sight) => T;

const STOP_POLL_MS = 20;
/** A wait for an effect keeps the focus only this long. */
const LONGEST_HOLD_MS = 1000;
const LATE_POLL_MS = 70;

/** The only way to input, for the length of one run. Every method passes the guards, and a refusal sends nothing. */
export class Chain {
  signal: AbortSignal;
  readonly clipboard: ClipboardAccess;
  readonly windows: WindowAccess;
  private readonly courier: Courier;
  private readonly judge: Judge;
  private readonly stopped = new AbortController();
  private readonly stopWatch: NodeJS.Timeout;
  private readonly interrupt = (): void => void this.equipment.hands.call('interrupt').catch(() => undefined);

  constructor(
    private readonly equipment: Equipment,
    readonly permissions: Permissions,
    readonly profiles: readonly Profile[],
    draftsOf: (window: WindowInfo) => Drafts,
    private readonly ask: AskConsent | undefined,
  ) {
    this.signal = this.stopped.signal;
    this.courier = new Courier(equipment, permissions, () => this.signal);
    this.judge = new Judge(this.courier, profiles, draftsOf);
    this.clipboard = new ClipboardAccess(this.courier, this.judge);
    this.windows = new WindowAccess(this.courier);
    this.stopWatch = setInterval(() => {
      const refusal = stopRefusal();
      if (refusal) this.stopped.abort(refusal);
    }, STOP_POLL_MS);
  }

  /** From now on, input ends when `signal` aborts or the owner stops it. */
  follow(signal: AbortSignal): void {
    this.signal.removeEventListener('abort', this.interrupt);
    this.signal = AbortSignal.any([signal, this.stopped.signal]);
    this.signal.addEventListener('abort', this.interrupt);
  }

  /** Starts the count of what goes out for one step. */
  newTally(typesSecret = false): Readonly<Tally> {
    this.courier.hidesLength = typesSecret;
    return (this.courier.tally = {});
  }

  /** Sends any gesture but text, unless `lastLook` refuses. Gives the screen as it was just before. */
  async send(view: View, aim: Aim<Input>, terms: Terms, lastLook?: (frame: Frame) => Promise<unknown>): Promise<Sight> {
    const { courier, judge } = this;
    const { window } = view;
    await courier.admit(window, 'navigate');
    let sight = await look(view);
    let gesture = aim(sight);
    if (gesture.kind === 'type') throw new Error('Text goes through write.');
    let verdict = await judge.gesture(window, sight, gesture, terms);
    if (gesture.kind !== 'operate') await courier.vet(window, sight.frame, gesture);
    const approved = verdict.request && (await this.getConsent(window, verdict.request));

    if (gesture.kind !== 'operate') await courier.borrow(window);
    const frame = await view.capture();
    if (!isSameFrame(frame, sight.frame) || (approved && view.isNative)) {
      const earlier = sight;
      sight = { frame, screen: await view.read(frame) };
      gesture = aim(sight, earlier);
      verdict = await judge.gesture(window, sight, gesture, terms);
    }
    const { request } = verdict;
    if (request && this.permissions.sending(request.app) !== 'allowed' && !isDeepStrictEqual(request, approved))
      throw new PanewrightError(
        'needs_consent',
        'The recipient or the text changed after consent was asked.',
        'Read the window again.',
      );
    await lastLook?.(frame);
    await (gesture.kind === 'operate' ? courier.operate(window, gesture) : courier.deliver(window, frame, gesture));
    for (const app of verdict.messengers) judge.draftsOf(window).noteSent(app, sight, gesture);
    return sight;
  }

  write(view: View, writing: Writing, terms: Terms): ReturnType<Writer['write']> {
    return new Writer(this, this.courier, this.judge, view, writing, terms).write();
  }

  commandLine(view: View, terms: Terms): CommandLine {
    return new CommandLine(this, this.courier, this.judge, view, terms);
  }

  /** For a step that sends no gesture, and so is not otherwise judged by its screen. */
  async requireApp(view: View, expect: string | undefined): Promise<void> {
    if (expect !== undefined) await this.judge.screen(view.window, await look(view), { expect });
  }

  /** A remote session remembers where the pointer left it, and a tooltip there would be in every later read. */
  async park(window: WindowInfo, size: Size): Promise<void> {
    if (!this.courier.hasPointed) return;
    const at = { x: size.width - 1, y: size.height >> 1 };
    // It is a courtesy: whatever keeps it from going, the step has had its effect.
    await this.courier.deliver(window, size, { kind: 'hover', at }).catch(() => undefined);
  }

  keepPointer(): Promise<void> {
    return this.courier.hands.call('keepPointer');
  }

  /** Reads the window each time that it changes, until `holds` or time runs out. */
  async watch(view: View, limitMs: number, holds: (sight: Sight) => boolean | Promise<boolean>): Promise<boolean> {
    const probe = async (frame: Frame): Promise<true | undefined> =>
      (await holds({ frame, screen: await view.read(frame) })) || undefined;
    return (await this.watchFrames(view, limitMs, probe)) ?? false;
  }

  /** Shows `probe` each new frame, unread, until it gives something or time runs out. */
  watchFrames<T>(
    view: View,
    limitMs: number,
    probe: (frame: Frame) => T | undefined | Promise<T | undefined>,
  ): Promise<T | undefined> {
    const restAt = world().now() + LONGEST_HOLD_MS;
    let last: Frame | undefined;
    return poll({ limitMs, signal: this.signal, everyMs: 8 }, async () => {
      const isLate = world().now() > restAt;
      if (isLate) await this.rest().then(() => pause(LATE_POLL_MS, this.signal));
      const frame = await view.capture().catch((error: unknown) => {
        if (stateOf(error) !== 'blank') throw error;
      });
      if (!frame || (last && !view.isNative && isSameFrame(last, frame))) return undefined;
      last = frame;
      return probe(frame);
    });
  }

  /** Gives the focus and the pointer back, unless a button is being held down. */
  rest(): Promise<void> {
    return this.courier.rest(true);
  }

  async close(): Promise<void> {
    clearInterval(this.stopWatch);
    this.signal.removeEventListener('abort', this.interrupt);
    await this.courier.rest().finally(() => this.equipment.leases.releaseKeyboard());
  }

  private async getConsent(window: WindowInfo, request: ConsentRequest): Promise<ConsentRequest> {
    const { app } = request;
    const sending = this.permissions.sending(app);
    if (sending === 'allowed') return request;
    if (sending === 'never')
      throw new PanewrightError('not_allowed', `The policy allows no sending in ${app}.`, 'The owner must send it.');
    const cause = `This may send or delete a message in ${app}, and the owner`;
    if (!this.ask)
      throw new PanewrightError(
        'needs_consent',
        `${cause} cannot be asked.`,
        `The owner can start Panewright with --allow-send ${app}.`,
      );
    await this.courier.rest();
    const given = (await untilAborted(Promise.resolve(this.ask(request, this.signal)), this.signal)) as unknown;
    this.equipment.audit.write({ type: 'consent', app, given: given === true });
    if (given !== true)
      throw new PanewrightError('needs_consent', `${cause} did not approve it.`, 'Do not try again unless they ask.');
    await this.courier.admit(window, 'all');
    return request;
  }
}
