import type { Monitor, WindowInfo } from '../capture/desktop.js';
import type { Fill } from '../core/template.js';
import type { Chain } from '../guard/chain.js';
import type { Screen } from '../layout/screen.js';
import type { View } from '../layout/view.js';
import type { Changes } from './report.js';
import type { Collection } from './scrolling/collection.js';
import type { Parsed, Verb } from './step.js';

/** What a run needs of its session. */
export interface Surroundings {
  view(name: string | undefined, signal: AbortSignal): Promise<View>;
  /** Those that may be seen. */
  windows(signal: AbortSignal): Promise<readonly WindowInfo[]>;
  monitors(signal: AbortSignal): Promise<readonly Monitor[]>;
  mayLaunch(program: string): Promise<boolean>;
  /** Keeps text that turned out to be a password out of all that is stored. */
  hide(text: string): void;
}

/** What a step notes down as it goes, so that a failure halfway is reported with it. */
export interface Notes {
  /** A stated condition was seen to hold. */
  verified?: boolean;
  changes?: Changes;
  settleMs?: number;
  /** For the variables that it sets. */
  values?: Readonly<Record<string, string>>;
  collection?: Collection;
  /** What it read is not proved to be whole and exact. */
  incomplete?: boolean;
  /** The window that later steps work on. */
  window?: string;
}

/** All that one step works with. */
export interface Stage {
  readonly chain: Chain;
  readonly signal: AbortSignal;
  readonly surroundings: Surroundings;
  readonly fill: Fill;
  readonly expect: string | undefined;
  readonly notes: Notes;
  /** By window, the screen before this run's last input there. */
  readonly beforeInput: Map<string, Screen>;
  view(): Promise<View>;
}

export type Performer<V extends Verb> = (step: Parsed<V>, stage: Stage) => Promise<void>;
