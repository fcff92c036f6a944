import type { Performer } from '../stage.js';
import type { Verb } from '../step.js';
import * as terminal from '../terminal/performers.js';
import { cell } from './cell.js';
import { options, select, set } from './choices.js';
import { chooseFile, dismiss } from './dialogs.js';
import * as gestures from './gestures.js';
import * as looks from './looks.js';
import { menu } from './menu.js';
import * as scrolling from './scrolling.js';
import { switchApp } from './switch.js';
import { clipboard, copy, fill, paste, type } from './text.js';
import * as windows from './windows.js';

/** The other two verbs hold steps of their own, and are the run's business. */
export type SimpleVerb = Exclude<Verb, 'steps' | 'call'>;

export const PERFORMERS: { readonly [V in SimpleVerb]: Performer<V> } = {
  ...gestures,
  ...{ type, fill, paste, copy, clipboard },
  ...{ select, options, set, menu, cell, dismiss, choose_file: chooseFile },
  ...looks,
  ...scrolling,
  ...windows,
  ...terminal,
  switch: switchApp,
};
