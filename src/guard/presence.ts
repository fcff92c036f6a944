import { z } from 'zod';
import type { Presence } from '../input/service.js';
import { StateFile } from './state-file.js';

/** A person who has done nothing for this long has paused. */
const PAUSE_MS = 3000;
/** Our input moves the system's idle clock too, a moment after it is sent. */
const ECHO_MS = 250;

/** When any process last gave the keyboard back, and when it had last seen the person. */
const lastLoan = new StateFile('last-input.json', z.object({ endedAt: z.number(), personAt: z.number() }), {
  endedAt: 0,
  personAt: 0,
});

/** Decides whether the person is at work. A process that has just started must go by the system's idle clock. */
export class PersonWatch {
  private earlier: { readonly inputAt: number; readonly personAt: number } | undefined;

  /** In the background, only what the person does in the window itself counts. */
  isActive(presence: Presence, background: boolean): boolean {
    const isRecent = (at: number): boolean => Date.now() - at < PAUSE_MS;
    const isAtWork = isRecent(this.lastSeen(presence)) || presence.isHoldingKeys;
    if (!background) return isAtWork;
    return isRecent(presence.touchedWindowAt) || (isAtWork && presence.isInWindow);
  }

  noteLoanEnded(presence: Presence): Promise<void> {
    return lastLoan.write({ endedAt: Date.now(), personAt: this.lastSeen(presence) });
  }

  private lastSeen({ touchedAt, earlierInputAt }: Presence): number {
    if (this.earlier?.inputAt !== earlierInputAt) {
      const { endedAt, personAt } = lastLoan.read();
      this.earlier = {
        inputAt: earlierInputAt,
        personAt: earlierInputAt <= endedAt + ECHO_MS ? personAt : earlierInputAt,
      };
    }
    return Math.max(touchedAt, this.earlier.personAt);
  }
}
