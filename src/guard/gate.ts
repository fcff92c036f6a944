import type { Profile } from '../apps/profile.js';
import type { WindowInfo } from '../capture/desktop.js';
import { PanewrightError } from '../core/errors.js';
import { ChildHands, type Hands } from '../input/hands.js';
import type { Alarm } from '../input/person.js';
import { Audit } from './audit.js';
import { Chain } from './chain.js';
import { askInDialog } from './consent-dialog.js';
import type { AskConsent } from './consent.js';
import type { Equipment } from './courier.js';
import { Drafts } from './drafts.js';
import { Leases } from './leases.js';
import type { Permissions } from './permissions.js';
import { PersonWatch } from './presence.js';
import { stop, stopRefusal, toggleByChord } from './stop.js';
import { NO_HANDS, throughWorld } from './world-hands.js';

const PRUNE_EVERY_MS = 3_600_000;
/** The start of a throw already ends the run, before the pointer reaches its corner. */
const THROW_MS = 1500;

/** All that a session that may send input keeps between its runs. */
export class Gate {
  readonly audit = new Audit();
  private readonly equipment: Equipment;
  private readonly drafts = new Map<string, Drafts>();
  private isRunning = false;
  private endedAt = 0;
  private prunedAt = 0;

  constructor(hands?: Hands) {
    this.equipment = {
      hands: throughWorld(hands ?? new ChildHands((alarm, at) => void this.onAlarm(alarm, at).catch(() => undefined))),
      audit: this.audit,
      leases: new Leases(),
      person: new PersonWatch(),
    };
  }

  /** For a replay, which has no way to the desktop at all. */
  static withoutHands(): Gate {
    return new Gate(NO_HANDS);
  }

  /** Starts listening for the stop chord and the person. If that fails, the first input says why. */
  wake(): void {
    this.equipment.hands.call('focus').catch(() => undefined);
  }

  /** One run at a time. Whatever it comes to, nothing stays down and the focus goes back. */
  async run<T>(
    permissions: Permissions,
    profiles: readonly Profile[],
    ask: AskConsent | undefined,
    work: (chain: Chain) => Promise<T>,
  ): Promise<T> {
    const refusal = stopRefusal() ?? permissions.refusalOf('navigate');
    if (refusal) throw refusal;
    if (this.isRunning)
      throw new PanewrightError('input_leased', 'A job is still sending input.', 'Wait for it, or cancel it.');
    this.isRunning = true;
    this.equipment.leases.keep();
    const consent = ask ?? (process.platform === 'win32' ? askInDialog : undefined);
    const chain = new Chain(this.equipment, permissions, profiles, (window) => this.draftsOf(window), consent);
    try {
      return await work(chain);
    } finally {
      // Neither may cost the caller the report of what was sent.
      await Promise.allSettled([chain.close(), Promise.resolve().then(() => this.prune(permissions))]);
      this.equipment.leases.releaseSoon();
      [this.isRunning, this.endedAt] = [false, Date.now()];
    }
  }

  async close(): Promise<void> {
    this.equipment.hands.close();
    await this.equipment.leases.releaseAll();
  }

  private draftsOf({ id, pid }: WindowInfo): Drafts {
    const key = `${id} ${String(pid)}`;
    return this.drafts.getOrInsertComputed(key, () => new Drafts());
  }

  private prune({ policy }: Permissions): void {
    if (Date.now() - this.prunedAt < PRUNE_EVERY_MS) return;
    this.prunedAt = Date.now();
    this.audit.prune(policy.audit.keep_days);
  }

  /** People use the corners of their screens, so one stops input only while a run is going on. */
  private async onAlarm(alarm: Alarm, at: number): Promise<void> {
    const isEngaged = this.isRunning || Date.now() - this.endedAt < THROW_MS;
    if (alarm === 'corner' && (!isEngaged || stopRefusal())) return;
    await (alarm === 'chord' ? toggleByChord(at) : stop(alarm));
    this.audit.note({ type: 'alarm', alarm });
  }
}
