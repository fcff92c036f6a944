import type { Frame } from '../../core/frame.js';
import type { Box } from '../../core/geometry.js';
import type { Direction } from '../../core/gesture.js';
import type { Sight } from '../../layout/view.js';
import type { Reading } from '../../ocr/reading.js';
import type { Calendar } from '../dates/calendar.js';
import type { RegionRules } from '../profile.js';

/** A message, a mail, a row. All of its text is untrusted. A field that the screen does not show is left out. */
export interface Item {
  readonly [field: string]: string | number | boolean | null | readonly string[] | undefined;
  /** The fields that may be misread, or for a row its cells as `cells.0`, `cells.1` and so on. */
  readonly doubtful?: readonly string[];
  /** The fields or cells of which the app shows only a part. */
  readonly cut?: readonly string[];
}

/** The smallest thing that a reader sees whole in one frame: a row of text, or a cell. */
export interface Piece {
  readonly box: Box;
  /** Of two sightings of one piece, the one with fewer doubts is kept. */
  readonly doubts: number;
  /** Names it wherever it is scrolled to, as a cell's address does. Without one, its place does. */
  readonly key?: string;
}

export interface Contents {
  /** Each with the place to click for it. */
  readonly items: readonly { readonly item: Item; readonly box: Box }[];
  /** What the caller should know, with no text from the screen. */
  readonly notes?: readonly string[];
  /** Items are known to be missing, as when row numbers skip. Each says where, with no text from the screen. */
  readonly gaps?: readonly string[];
}

/** What the words on a screen mean depends on these. */
export interface Setting extends Calendar {
  readonly rules: RegionRules;
}

/** The items from one bound to another. */
export interface Span<P extends Piece> {
  /** Whether these pieces, all of one frame, show that nothing wanted lies further in that direction. */
  endsIn(pieces: readonly P[], direction: Direction): boolean;
  keep(contents: Contents): Contents;
}

/**
 * Turns one kind of region into items, and names no app. `scan` sees a frame and `assemble` only pieces, so a
 * scrolling read can put the pieces of many frames between the two.
 */
export interface Reader<P extends Piece = Piece> {
  /** The end at which a scrolling read begins. */
  readonly origin: 'up' | 'down';
  readonly scrollsSideways?: boolean;
  /** The places in `area` that hold its kind of content, likeliest first. Each is all that scrolls with it. */
  find(sight: Sight, area: Box, rules: RegionRules): Box[];
  /** Leaves out what the box's edges cut. */
  scan(sight: Sight, box: Box, setting: Setting): P[];
  /** A closer look, where `read` reads any picture apart from the window. */
  refine?(pieces: P[], sight: Sight, read: (picture: Frame) => Promise<Reading>): Promise<P[]>;
  /** The pieces come from top to bottom. Only their `box` has been moved to where they lie in the whole. */
  assemble(pieces: readonly P[], setting: Setting): Contents;
  /** Refuses a bound that it does not understand. */
  span?(from: string | undefined, to: string | undefined, setting: Setting): Span<P>;
  /** As lines for a reply, with doubts marked. */
  tell(items: readonly Item[]): string[];
}
