/** All that the inspector page is given. Every string may come from a screen. */
import type { Box, Point, Size } from '../../core/geometry.js';

export type Layer = 'panes' | 'regions' | 'items' | 'controls' | 'shapes' | 'lines';

/** Something on a frame that can be picked. */
export interface Thing {
  readonly layer: Layer;
  readonly box: Box;
  readonly name: string;
  /** Finds this and nothing else on this frame; for a pane or a region, its name. */
  readonly target: string;
  /** The target leans on a place or a count, and so may not hold on another screen. */
  readonly isFleeting: boolean;
  readonly facts: readonly (readonly [name: string, value: string])[];
}

/** One frame, as the engine and the profiles of today read it. */
export interface Sheet extends Size {
  /** A data URL. */
  readonly picture: string;
  readonly app: string;
  /** What else is known of the app, and of regions that do not show. */
  readonly notes: readonly string[];
  readonly things: readonly Thing[];
  readonly doubts: readonly { readonly text: string; readonly box: Box }[];
}

/** One moment of a step: a frame, and what was then sent. */
export interface Shot<Picture = number> {
  readonly sheet: Picture;
  readonly caption: string;
  readonly points: readonly Point[];
}

/** A step, or a look. */
export interface Entry<Picture = number> {
  /** From 1, in the whole recording. */
  readonly number: number;
  /** On the first entry of a call. */
  readonly heading?: string;
  readonly label: string;
  readonly tone: 'good' | 'open' | 'bad' | 'plain';
  readonly verdict: string;
  readonly details: readonly string[];
  readonly shots: readonly Shot<Picture>[];
}

/** The sheets lie beside it in the page, each parsed only when it is shown. */
export interface Report {
  readonly title: string;
  /** Says what the page leaves out. */
  readonly note?: string;
  readonly entries: readonly Entry[];
}
