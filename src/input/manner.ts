import type { Size } from '../core/geometry.js';

/** How one program or remote client wants its input. */
export interface Habits {
  /** `keys` presses only keys of the layout; `unicode` can send any character. */
  readonly typing: 'keys' | 'unicode';
  /** Between two keys, and between the parts of a pointer's gesture. */
  readonly paceMs: number;
  /** After it gets the focus, and before it takes input. */
  readonly wakeMs: number;
}

/** Where input goes, and how. */
export interface Recipient extends Habits {
  readonly window: number;
  /** Whether its dialogs and menus count as the window. A remote client's own ask for passwords. */
  readonly withPopups: boolean;
  /** Posts to the window, and takes neither focus nor pointer. */
  readonly background: boolean;
  /** Of the frame in which the points were found. */
  readonly size: Size;
}

/** Why input could not go, or go on. Each but the last is an error's code. */
export type Obstacle =
  | 'user_active'
  | 'locked'
  | 'elevated'
  | 'foreground_failed'
  | 'covered'
  | 'needs_foreground'
  | 'stale_target'
  | 'untypable'
  | 'interrupted';

export interface Hindrance {
  readonly obstacle: Obstacle;
  /** The place, from 0, of the character that cannot be typed. */
  readonly at?: number;
}

export interface Delivery extends Partial<Hindrance> {
  /** Whole characters of a text; otherwise the parts of the gesture. */
  readonly sent: number;
}
