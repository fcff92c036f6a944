import type { Box, Point } from '../core/geometry.js';
import type { Arrangement, Button, Direction } from '../core/gesture.js';
import type { ScanCode } from './keys.js';
import type { KeyLevel } from './layout.js';

/** Points are desktop pixels. */
export type RawEvent =
  | { readonly kind: 'key'; readonly key: ScanCode; readonly down: boolean }
  | { readonly kind: 'character'; readonly character: string }
  | { readonly kind: 'move'; readonly to: Point }
  | { readonly kind: 'button'; readonly button: Button; readonly down: boolean }
  | { readonly kind: 'wheel'; readonly direction: Direction };

/** Something that a person did. */
export type Touch = Extract<RawEvent, { kind: 'key' | 'move' }> | { readonly kind: 'button' | 'wheel' };

export interface Keyboard {
  readonly levels: readonly KeyLevel[];
  readonly capsLock: boolean;
  /**
   * How many different characters can be sent as such, with no key of the layout. Where there is a limit, keys
   * are used for all that they can type.
   */
  readonly characterRoom: number;
}

type Answer<T> = T | Promise<T>;

/** The name of a further form that marks lent text. */
export const LOAN_MARK = 'application/x-panewright-loan';

export interface Clipboard<Content = unknown> {
  /** Nothing when what it holds could not be put back, or is another process's loan and not the person's. */
  save(): Answer<Content | undefined>;
  restore(content: Content): Answer<void>;
  write(text: string, isLoan: boolean): Answer<void>;
  text(): Answer<string>;
  /** Whether nobody else has filled it since we last did. */
  isOurs(): Answer<boolean>;
  /** Whether what we put there would go when this process ends. */
  readonly needsOwner: boolean;
}

/** A platform's input, with no policy and no pace. Windows are top-level ones, and 0 is none. */
export interface Device {
  readonly clipboard: Clipboard;
  /** Reports what people do, and nothing that we send. */
  watch(listener: (touch: Touch) => void): Promise<void>;
  /** Keeps people's keys from every window, or lets them through again. It is asked again after each change of focus. */
  shield(on: boolean): Answer<void>;
  /** Since the last input from anyone, us included. */
  idleMs(): Answer<number>;
  isAnythingDown(): Answer<boolean>;
  pointer(): Answer<Point>;
  monitors(): Answer<Box[]>;
  keyboard(window: number): Answer<Keyboard>;

  focus(): Answer<number>;
  windowAt(point: Point): Answer<number>;
  /** Whether `other` is `window`, or one of its dialogs or menus. */
  belongsTo(other: number, window: number): Answer<boolean>;
  /** The window itself, or the dialog that has disabled it. */
  enabledPart(window: number): number;
  clientBox(window: number): Answer<Box>;
  /** Why the system would keep input from the window. */
  barrier(window: number): Answer<'locked' | 'elevated' | undefined>;
  /** Asks for the focus, which may come later or never. */
  activate(window: number): Answer<void>;
  arrange(window: number, arrangement: Arrangement): Answer<void>;

  /** Sends the events in one piece. With `focus`, sends nothing and gives false unless that window has the keyboard. */
  send(events: readonly RawEvent[], focus?: number): Answer<boolean>;
  canPost(events: readonly RawEvent[]): boolean;
  /** Hands the events to the window, past the real keyboard and pointer. */
  post(window: number, events: readonly RawEvent[]): Answer<void>;
}
