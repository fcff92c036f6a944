import type { Chord, Modifier } from './chord.js';
import type { Control, Operation } from './control.js';
import { area, centre, type Box, type Point } from './geometry.js';

export const BUTTONS = ['left', 'right', 'middle'] as const;
export type Button = (typeof BUTTONS)[number];

export const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
export type Direction = (typeof DIRECTIONS)[number];

interface Grip {
  readonly button: Button;
  readonly modifiers: readonly Modifier[];
}

/** What a hand does in one go. Points are pixels of the window's client area. */
export type Gesture =
  | { readonly kind: 'hover'; readonly at: Point }
  | ({ readonly kind: 'click'; readonly at: Point; readonly count: number } & Grip)
  | { readonly kind: 'down' | 'up'; readonly at: Point; readonly button: Button }
  | ({ readonly kind: 'drag'; readonly path: readonly Point[] } & Grip)
  | {
      readonly kind: 'wheel';
      readonly at: Point;
      readonly direction: Direction;
      readonly notches: number;
      readonly modifiers?: readonly Modifier[];
    }
  | { readonly kind: 'press'; readonly chord: Chord; readonly count: number }
  | { readonly kind: 'type'; readonly text: string; readonly newline?: Chord };

export const clickAt = (at: Point, count = 1): Gesture => ({ kind: 'click', at, button: 'left', count, modifiers: [] });

/** What is asked of a native control, in place of a gesture. */
export interface Direct {
  readonly kind: 'operate';
  readonly control: Control;
  readonly operation: Operation;
  /** The names of the menus that it lies in, which may say more of what it does than its own. */
  readonly under?: readonly string[];
}

export type Input = Gesture | Direct;

/** What is asked of a window as a whole. The box is its client area, in desktop pixels. */
export type Arrangement =
  { readonly kind: 'minimize' | 'restore' | 'close' } | { readonly kind: 'place'; readonly box: Box };

/** Where the pointer is put to work; not the points that a drag only passes through. */
export function pointsOf(gesture: Input): Point[] {
  if (gesture.kind === 'operate') return area(gesture.control.box) > 0 ? [centre(gesture.control.box)] : [];
  if (gesture.kind === 'drag') return [gesture.path[0], gesture.path[gesture.path.length - 1]];
  return 'at' in gesture ? [gesture.at] : [];
}
