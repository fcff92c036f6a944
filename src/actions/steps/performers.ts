import type { Performer } from '../stage.js';
import type { Verb } from '../step.js';
import * as terminal from '../terminal/performers.js';
import * as gestures from './gestures.js';
import * as looks from './looks.js';
import * as scrolling from './scrolling.js';
import { switchApp } from './switch.js';
import * as text from './text.js';
import * as windows from './windows.js';

/** The other two verbs hold steps of their own, and are the run's business. */
export type SimpleVerb = Exclude<Verb, 'steps' | 'call'>;

export const PERFORMERS: { readonly [V in SimpleVerb]: Performer<V> } = {
  ...gestures,
  ...text,
  ...looks,
  ...scrolling,
  ...windows,
  ...terminal,
  switch: switchApp,
};
