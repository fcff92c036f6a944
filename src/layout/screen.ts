import type { Control, ControlRole } from '../core/control.js';
import type { Box, Size } from '../core/geometry.js';
import type { Line, Word } from '../ocr/reading.js';
import type { Names } from './names.js';
import type { Native } from './native/tree.js';

/** What pixels tell apart. */
export const ROLES = ['text', 'cell', 'icon', 'box'] as const;
export type Role = (typeof ROLES)[number] | ControlRole;

export const isDrawnRole = (role: Role): boolean => (ROLES as readonly string[]).includes(role);

/** Something to point at: a line of text, a table cell, an icon, or an outlined or filled box such as a field. */
export interface Element {
  /** A `point` is a place that a caller gave, with nothing under it. An `item` comes from a region's reader. */
  readonly role: Role | 'point' | 'item';
  readonly box: Box;
  /** None for an icon or an empty box. */
  readonly words: readonly Word[];
  /** From 0 to 1: how sure OCR is of the words. */
  readonly confidence: number;
  /** Where it is known from, if not from OCR. */
  readonly source?: 'uia' | 'win32' | 'image' | 'spot';
  /** A picture that is drawn as a disabled one is. */
  readonly dimmed?: boolean;
  /** The native control that it is, or whose words it is. */
  readonly control?: Control;
}

/** Lines side by side, from left to right. In a table there is one for each column, and an empty cell has no words. */
export type Row = readonly Line[];

export interface Block {
  readonly kind: 'text' | 'table';
  readonly box: Box;
  readonly rows: readonly Row[];
}

export interface Pane {
  /** `pane1`, `pane2` and so on, in reading order. */
  readonly name: string;
  readonly box: Box;
  readonly blocks: readonly Block[];
}

/** One frame, understood. Every list is in reading order. */
export interface Screen extends Size {
  readonly panes: readonly Pane[];
  /** Text first, then icons and boxes. */
  readonly elements: readonly Element[];
  /** Layout alone knows no names; a session adds them. */
  readonly names?: Names;
  /** Where the window has controls. Their text is among the lines too. */
  readonly native?: Native;
}

export function textElements({ elements }: Screen): Element[] {
  return elements.filter(({ role }) => role === 'text' || role === 'cell');
}
