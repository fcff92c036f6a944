import { changedBoxes } from '../capture/changes.js';
import type { Control } from '../core/control.js';
import { PanewrightError } from '../core/errors.js';
import { area, centre, grow, intersection, right, type Point } from '../core/geometry.js';
import { ChoiceError } from '../core/untrusted.js';
import { isBar } from '../guard/caret.js';
import { fieldOfLabel } from '../layout/field.js';
import { sameRow, textOf } from '../layout/lines.js';
import { choiceText, locate, onlyMatch } from '../layout/locate.js';
import { flattened, nodeOf } from '../layout/native/tree.js';
import { textElements, type Element } from '../layout/screen.js';
import type { Target } from '../layout/target.js';
import type { Sight, View } from '../layout/view.js';

/** Pixels round a bare point that stand for what is there. */
const SURROUNDINGS = 12;

/** The one thing that the target names. With an earlier sight, it must be what it was then. */
export function elementFor(target: Target, view: View, sight: Sight, earlier?: Sight): Element {
  const { matches, nearMisses } = locate(sight.screen, target, view.lookUp);
  const match = onlyMatch(matches, 'The target');
  if (match && !(earlier && hasChanged(target, view, match, earlier, sight))) return match;
  if (earlier || target.term?.kind === 'ref' || target.term?.kind === 'control')
    throw new PanewrightError(
      'stale_target',
      'The target changed or moved after it was found.',
      'Read the window again.',
    );
  throw new ChoiceError(
    'not_found',
    'The target is not on the screen.',
    nearMisses.length > 0 ? 'Near misses:' : 'Read the window.',
    nearMisses.map(choiceText),
  );
}

/** Words are found again wherever they are. A bare point, or a thing without words, has only its pixels to go by. */
function hasChanged(target: Target, view: View, match: Element, earlier: Sight, now: Sight): boolean {
  if (!['point', 'spot', 'ref'].includes(target.term?.kind ?? '')) return false;
  const was = locate(earlier.screen, target, view.lookUp).matches.at(0);
  if (!was) return true;
  if (was.words.length > 0 || match.words.length > 0) return textOf(was.words) !== textOf(match.words);
  const around = grow({ ...centre(match.box), width: 1, height: 1 }, SURROUNDINGS);
  return changedBoxes(earlier.frame, now.frame).some((box) => !isBar(box) && intersection(box, around));
}

export const pointFor = (...args: Parameters<typeof elementFor>): Point => placeOf(elementFor(...args));

export function placeOf({ box }: Element): Point {
  if (area(box) > 0) return centre(box);
  throw new PanewrightError(
    'not_found',
    'That control has no place in the window to point at.',
    'For a menu, use a menu step.',
  );
}

/** The native field that the target names. A combo box may take its text through the edit inside it. */
export function nativeFieldFor(target: Target, view: View, sight: Sight, earlier?: Sight): Control | undefined {
  const { control } = elementFor(target, view, sight, earlier);
  const node = control && nodeOf(sight.screen.native, control);
  const parts = node?.control.role === 'combobox' ? flattened([node]).map((part) => part.control) : [];
  return parts.find(({ can }) => can.includes('set')) ?? control;
}

/** As `pointFor`, but a label stands for the field beside or under it. */
export function fieldPointFor(target: Target, view: View, sight: Sight, earlier?: Sight): Point {
  const element = elementFor(target, view, sight, earlier);
  const isField = element.role === 'box' || (element.control !== undefined && element.control.role !== 'text');
  const isLabel = target.term?.kind !== 'point' && !isField && element.words.length > 0;
  if (!isLabel) return centre(element.box);
  const { box } = element;
  // A field that has other words before it on the row is theirs. Words inside a field do not stand before it.
  const others = textElements(sight.screen).filter(
    (other) => sameRow(other.box, box) && other.box.x > right(box) && /\p{L}{2}/u.test(textOf(other.words)),
  );
  return centre(fieldOfLabel(sight.frame, box, Math.min(...others.map((other) => other.box.x))) ?? box);
}
