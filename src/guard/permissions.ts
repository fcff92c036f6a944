import type { Calibration } from '../apps/calibration.js';
import type { WindowInfo } from '../capture/desktop.js';
import { programName } from '../capture/remote-clients.js';
import { PanewrightError } from '../core/errors.js';
import type { Habits } from '../input/manner.js';
import { INPUT_LEVELS, type InputLevel, type Policy } from './policy.js';

/** What the owner allowed when starting Panewright. No tool argument adds to it. */
export interface InputOptions {
  /** `navigate` allows only scrolling and opening. */
  readonly allowInput?: boolean | 'navigate';
  /** Apps, such as `teams`, in which a message may be sent without asking each time. */
  readonly allowSend?: readonly string[];
  /** Posts input to the window, and never takes the focus or the pointer. */
  readonly background?: boolean;
  readonly replay?: string;
}

const LOCAL: Habits = { typing: 'unicode', paceMs: 2, wakeMs: 20 };
const REMOTE: Habits = { typing: 'keys', paceMs: 10, wakeMs: 300 };
/** Only FreeRDP's were measured; its shadow server loses keys at 1 ms. The others come from users' reports. */
const CLIENT_HABITS: Readonly<Record<string, Partial<Habits> | undefined>> = {
  FreeRDP: { paceMs: 5, wakeMs: 30 },
  'Windows App': { typing: 'unicode' },
  Citrix: { paceMs: 50 },
};
const DEAF_TO_POSTED_INPUT = ['Remote Desktop', 'Windows App', 'xterm'];

/** A replay has nothing to send input to. A recorded run is played with permissions of its own. */
export function levelAskedFor({ allowInput, replay }: InputOptions): InputLevel {
  if (!allowInput || replay !== undefined) return 'none';
  return allowInput === true ? 'all' : 'navigate';
}

/** The flags, cut down to the policy. */
export class Permissions {
  readonly level: InputLevel;
  readonly background: boolean;

  constructor(
    private readonly options: InputOptions,
    readonly policy: Policy,
    private readonly calibrated: Calibration['clients'] = {},
  ) {
    this.level =
      INPUT_LEVELS[Math.min(...[levelAskedFor(options), policy.input].map((each) => INPUT_LEVELS.indexOf(each)))];
    this.background = options.background ?? false;
  }

  /** Why input of this level may not be sent. */
  refusalOf(needed: Exclude<InputLevel, 'none'>): PanewrightError | undefined {
    if (this.level === 'all' || this.level === needed) return undefined;
    if (this.options.replay !== undefined)
      return new PanewrightError(
        'not_allowed',
        'A replay takes no input, and this one holds no run.',
        'Leave out --replay, or give a recording of act or do.',
      );
    return new PanewrightError(
      'not_allowed',
      this.level === 'none' ? 'No input is allowed.' : 'Only scrolling and opening are allowed.',
      this.level === this.policy.input
        ? 'The owner can allow more in the policy file.'
        : 'The owner can allow more by starting Panewright with --allow-input.',
    );
  }

  sending(app: string): 'allowed' | 'ask' | 'never' {
    if (this.policy.send && !this.policy.send.includes(app)) return 'never';
    return this.options.allowSend?.some((name) => name.toLowerCase() === app) ? 'allowed' : 'ask';
  }

  habitsOf(window: WindowInfo): Habits {
    const usual = window.client === undefined ? LOCAL : { ...REMOTE, ...CLIENT_HABITS[window.client] };
    const {
      typing = usual.typing,
      pace_ms = usual.paceMs,
      wake_ms = usual.wakeMs,
    } = { ...this.calibrated[(window.client ?? 'local').toLowerCase()], ...this.settingsOf(window) };
    return { typing, paceMs: pace_ms, wakeMs: wake_ms };
  }

  /** Otherwise chords such as Win+R act on the owner's own desktop. */
  forwardsSystemKeys(window: WindowInfo): boolean {
    return window.client !== undefined && (this.settingsOf(window)?.forwards_system_keys ?? false);
  }

  ignoresPostedInput({ client, process }: WindowInfo): boolean {
    return this.background && DEAF_TO_POSTED_INPUT.includes(client ?? programName(process));
  }

  private settingsOf({ client = 'local' }: WindowInfo): Policy['clients'][string] {
    return this.policy.clients[client.toLowerCase()];
  }
}
