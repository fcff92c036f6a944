import type { Control, ControlRole } from '../../core/control.js';
import { boundsOf, centre, containsPoint } from '../../core/geometry.js';
import { smallestAt } from '../lines.js';
import type { Screen } from '../screen.js';
import { fold, type Match } from '../search.js';
import { wordsOver } from './merge.js';
import { flattened, shownText, type Node } from './tree.js';

/** From the first to give way: a label names the field beside it, and a dialog often has the name of its button. */
const GIVING_WAY: readonly (readonly ControlRole[])[] = [
  ['dialog', 'group', 'pane', 'toolbar', 'statusbar', 'menubar', 'menu', 'tablist', 'image', 'scrollbar'],
  ['text'],
];

/** People leave out the colon of a label and the dots of a command. */
export const plainName = (name: string): string => fold(name).replace(/ ?(:|\.\.\.)$/, '');

export function matchOf(control: Control): Match {
  const { role, box, name, source } = control;
  const words = wordsOver(role === 'cell' || name === '' ? shownText(control) : name, box);
  return { role, box, words, confidence: 1, source, control, whole: true };
}

/** One match for each thing that has the whole name. */
export function controlsNamed(nodes: readonly Node[], name: string): Control[] {
  const wanted = plainName(name);
  const rankOf = ({ control }: Node): number => {
    const rank = GIVING_WAY.findIndex((roles) => roles.includes(control.role));
    return rank < 0 ? GIVING_WAY.length : rank;
  };
  const named = nodes.filter(({ control }) => wanted !== '' && plainName(control.name) === wanted);
  const best = Math.max(...named.map(rankOf));
  const chosen = named.filter((node) => rankOf(node) === best);
  // A combo box and its edit have one name, and so have a row and its first cell. A folder and one in it are two.
  const parts = new Set(
    chosen.flatMap((node) => flattened(node.children).filter(({ control }) => control.role !== node.control.role)),
  );
  return chosen.filter((node) => !parts.has(node)).map(({ control }) => control);
}

/** Text of a dialog that reaches past the window, and so is in no frame. */
export function textOutside(screen: Screen): Match[] {
  return (screen.native?.speaking ?? [])
    .filter(({ box }) => !containsPoint(boundsOf(screen), centre(box)))
    .map((control) => ({ ...matchOf(control), words: wordsOver(shownText(control), control.box) }));
}

/** Words that a control shows stand for it. */
export function withItsControl({ native }: Screen, match: Match): Match {
  const control = native && match.words.length > 0 && smallestAt(native.speaking, centre(match.box));
  return control ? { ...match, control, source: control.source } : match;
}
