import type { ControlRole, ControlState, Operation } from '../../core/control.js';
import type { Box } from '../../core/geometry.js';

/** Gives false when it declines, having done nothing. */
type Action = (text: string) => unknown;

/** A window, or something that a window holds and that is no window itself, such as a row. */
export interface Part {
  readonly role: ControlRole;
  readonly name?: string;
  readonly value?: string;
  /** Leads from the window to the part, through `Widget.partAt`. */
  readonly path?: readonly number[];
  /** What must still be so for the path to mean the same part. For an item it is the name, unless given. */
  readonly identity?: string;
  /** On the desktop. An item without one has no place, and a window without one has its own. */
  readonly box?: Box;
  /** How many parts of the same list it lies under, as in a tree. */
  readonly level?: number;
  readonly states?: Partial<Record<ControlState, boolean>>;
  readonly actions?: Partial<Record<Operation['kind'], Action | false>>;
  /** The parts in it that may show, as far as that can be told without asking about each. */
  readonly shown?: () => Iterable<Part>;
  /** How many it has, in view or not, of what `shown` gives. */
  readonly count?: number;
  readonly items?: () => Iterable<Part>;
  readonly cell?: (row: number, column: number) => Part | undefined;
}

/** A window as one kind of control. */
export interface Widget extends Part {
  readonly partAt?: (path: readonly number[]) => Part | undefined;
}

/** Left to OCR. */
export const PANE: Widget = { role: 'pane' };

/** Asks about each only when it is wanted. */
export function* partsBetween(first: number, end: number, partAt: (index: number) => Part | undefined): Iterable<Part> {
  for (let index = first; index < end; index++) {
    const part = partAt(index);
    if (part) yield part;
  }
}

/** What a widget whose items are numbered from 0 has in common with any other. */
export function numbered(
  count: number,
  itemAt: (index: number) => Part | undefined,
): Required<Pick<Widget, 'items' | 'partAt'>> {
  return {
    items: () => partsBetween(0, count, itemAt),
    partAt: ([index]) => (index < count ? itemAt(index) : undefined),
  };
}

/** `&&` stands for an ampersand. East Asian programs put the access key in brackets after the name. */
export const withoutAccessKey = (text: string): string => text.replace(/\(&\w\)|&(.?)/gs, '$1').trim();
