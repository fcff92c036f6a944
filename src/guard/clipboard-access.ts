import type { WindowInfo } from '../capture/desktop.js';
import { PanewrightError } from '../core/errors.js';
import { pause, poll } from '../core/poll.js';
import { look, type View } from '../layout/view.js';
import type { Courier } from './courier.js';
import { copyKey, press } from './editing-keys.js';
import type { Judge, Terms } from './judge.js';
import { refusal } from './refusals.js';

/** A client must tell its session of a new clipboard before the keys come, and nothing shows that it has. */
const ANNOUNCING_MS = 200;

/** The clipboard's part of the chain. What the owner had there is never told. */
export class ClipboardAccess {
  constructor(
    private readonly courier: Courier,
    private readonly judge: Judge,
  ) {}

  /** Gives the selection's text, and puts the owner's clipboard back. */
  async copy(view: View, limitMs: number, terms: Terms): Promise<string | undefined> {
    const { courier } = this;
    await courier.admit(view.window, 'all');
    const sight = await look(view);
    const gesture = press(copyKey((await this.judge.screen(view.window, sight, terms)).applying));
    await courier.vet(view.window, sight.frame, gesture);
    await courier.borrow(view.window);
    await this.lend('', view.window);
    try {
      await courier.deliver(view.window, sight.frame, gesture);
      const copied = await poll({ limitMs, signal: courier.signal, everyMs: 20 }, () =>
        courier.hands.call('takeCopied'),
      );
      if (copied === false) throw refusal('user_active');
      return copied;
    } finally {
      await courier.hands.call('returnClipboard', 'after copy');
    }
  }

  async lend(text: string, window: WindowInfo): Promise<void> {
    this.courier.permit('all');
    this.courier.announce({ input: 'lend clipboard', characters: text.length });
    if (await this.courier.hands.call('lendClipboard', text))
      return pause(window.client === undefined ? 0 : ANNOUNCING_MS, this.courier.signal);
    throw new PanewrightError(
      'not_allowed',
      "The owner's clipboard holds something that could not be put back, or is on loan to another Panewright process.",
      'Use type, or read.',
    );
  }

  async set(text: string): Promise<void> {
    this.courier.permit('all');
    this.courier.announce({ input: 'set clipboard', characters: text.length });
    this.courier.tally.layer = 'clipboard';
    await this.courier.hands.call('setClipboard', text);
  }
}
