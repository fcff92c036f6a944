import type { Box, Point } from '../core/geometry.js';
import type { Element } from './screen.js';

/** Picks the items that go by `value`, have `also` as another whole field, and are in `state`, such as `unread`. */
export interface ItemQuery {
  readonly value: string;
  readonly also?: string;
  readonly state?: string;
}

/** What profiles and calibration name on a screen. A name that none of them knows is refused. */
export interface Names {
  /** Nothing when it does not show. */
  region(name: string): Box | undefined;
  items(region: string, query: ItemQuery): Element[];
  spot(name: string): Point;
  /** Where the reference picture of that name shows, in reading order. */
  image(name: string): Element[];
  isInLongField(text: Box): boolean;
  /** Where a reader finds its kind of content, whatever the app. */
  found(reader: string): readonly Box[];
}
