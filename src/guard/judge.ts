import { isMessenger, type Messenger, type Profile } from '../apps/profile.js';
import { GENERIC, type Recognition } from '../apps/recognise.js';
import { Scene } from '../apps/scene.js';
import type { WindowInfo } from '../capture/desktop.js';
import { programName } from '../capture/remote-clients.js';
import { chordText } from '../core/chord.js';
import { PanewrightError } from '../core/errors.js';
import type { Input } from '../core/gesture.js';
import type { Sight } from '../layout/view.js';
import { recipientOn, type ConsentRequest } from './consent.js';
import type { Courier } from './courier.js';
import type { Drafts } from './drafts.js';
import { controlsOf, isHeldBack, isSystemChord, onlyNavigates } from './held-back.js';
import { STOP_CHORD } from './stop.js';
import { hasUnconfirmedText } from './unconfirmed.js';

/** What a step says of itself. */
export interface Terms {
  /** The app that must be in front. */
  readonly expect?: string;
  /** The caller knows that it may not be undone. */
  readonly commit?: boolean;
  /** It changes a value, though it may look like opening something. */
  readonly edits?: boolean;
  /** It presses a button of the taskbar, which only opens. */
  readonly onTaskbar?: boolean;
}

export interface Verdict {
  readonly messengers: readonly Messenger[];
  /** Present when the gesture may send or delete a message. */
  readonly request?: ConsentRequest;
}

/** The links of the chain that look at the screen. */
export class Judge {
  constructor(
    private readonly courier: Courier,
    readonly profiles: readonly Profile[],
    readonly draftsOf: (window: WindowInfo) => Drafts,
  ) {}

  /** Refuses a locked session and a wrong app. Gives the apps whose rules hold. */
  async screen(window: WindowInfo, sight: Sight, { expect }: Terms): Promise<Recognition> {
    const seen = Scene.of(sight).recognition;
    if (seen.recognised.some(({ locked }) => locked))
      throw new PanewrightError('locked', 'The remote session is locked or reconnecting.', 'The owner must sign in.');
    const drafted = this.draftsOf(window).review(sight, await this.courier.touchedAt(window));
    const inFront = [seen.app, programName(window.process), drafted?.name, ...seen.recognised.map(({ name }) => name)];
    if (expect !== undefined && !inFront.includes(programName(expect))) {
      const names = this.profiles.map(({ name }) => name).join(', ');
      throw new PanewrightError(
        'wrong_app',
        `The window shows ${seen.app === GENERIC ? 'no app that is known' : seen.app}, not ${expect}.`,
        `Read it, and switch if need be. Known apps: ${names}.`,
      );
    }
    const isNew = drafted && !seen.applying.some(({ name }) => name === drafted.name);
    return isNew ? { ...seen, applying: [drafted, ...seen.applying] } : seen;
  }

  async gesture(window: WindowInfo, sight: Sight, gesture: Input, terms: Terms): Promise<Verdict> {
    const { applying } = await this.screen(window, sight, terms);
    const messengers = terms.onTaskbar ? [] : applying.filter(isMessenger);
    this.refuseForbiddenKeys(window, gesture);
    const isHeld = isHeldBack(
      gesture,
      sight,
      terms.onTaskbar ? applying.filter((each) => !isMessenger(each)) : applying,
    );
    if (isHeld || terms.edits || !(terms.onTaskbar || onlyNavigates(gesture, sight))) this.courier.permit('all');
    if (!isHeld) return { messengers };

    const drafts = this.draftsOf(window);
    if (!terms.commit)
      throw irreversible(
        messengers.length > 0 ? `in ${messengers[0].name} it may send or delete a message` : 'it may not be undone',
      );
    if (hasUnconfirmedText(window)) {
      const cause = 'Text that was typed here did not read back, and this input might commit it.';
      throw new PanewrightError('irreversible', cause, 'Fill the field again, or confirm its text with a check step.');
    }
    for (const app of messengers) drafts.requireNoForeignDraft(app, sight);
    // With two such apps on the screen, the owner must have allowed both.
    const order = ['never', 'ask', 'allowed'];
    const rank = ({ name }: Messenger): number => order.indexOf(this.courier.permissions.sending(name));
    const app = messengers.toSorted((a, b) => rank(a) - rank(b)).at(0);
    if (!app) return { messengers };
    if ('count' in gesture && gesture.count > 1)
      throw new PanewrightError('needs_consent', 'Consent covers one send, and this step repeats.', 'Leave out count.');
    const recipient = recipientOn(sight.screen, app, drafts.box(sight));
    return {
      messengers,
      request: { app: app.name, input: inputText(gesture, sight), recipient, text: drafts.text(sight) },
    };
  }

  private refuseForbiddenKeys(window: WindowInfo, gesture: Input): void {
    const chord =
      gesture.kind === 'press'
        ? gesture.chord
        : gesture.kind !== 'wheel' && 'modifiers' in gesture
          ? gesture
          : undefined;
    if (!chord) return;
    if (chordText(chord).replace('Win+', '') === STOP_CHORD)
      throw new PanewrightError('not_allowed', `${STOP_CHORD} is the owner's stop chord.`, 'It is never sent.');
    if (isSystemChord(chord) && !this.courier.permissions.forwardsSystemKeys(window)) {
      const cause = `${chordText(chord)} would act on the owner's own desktop, outside the window.`;
      throw new PanewrightError('not_allowed', cause, 'To change apps in a remote desktop, use a switch step.');
    }
  }
}

export function irreversible(why: string): PanewrightError {
  return new PanewrightError(
    'irreversible',
    `This input is held back: ${why}.`,
    'If that is meant, add commit: true to the step.',
  );
}

function inputText(gesture: Input, sight: Sight): string {
  if (gesture.kind === 'press') return `press ${chordText(gesture.chord)}`;
  const label = controlsOf(gesture, sight)
    .flatMap(({ kind, labels }) => (kind === 'icon' ? [] : labels))
    .at(0);
  return `${gesture.kind === 'drag' ? 'drag' : 'click'} ${label ? JSON.stringify(label.slice(0, 60)) : 'an icon'}`;
}
