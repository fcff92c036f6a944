/** What a term and a role could stand for, before any clause narrows that down. */
import { PanewrightError } from '../core/errors.js';
import { area, boundsOf, containsPoint, intersection, type Point } from '../core/geometry.js';
import { partition, smallestAt, textOf } from './lines.js';
import { controlsNamed, matchOf, textOutside, withItsControl } from './native/search.js';
import { nodeOf } from './native/tree.js';
import { MAIN } from './region.js';
import { isDrawnRole, textElements, type Element, type Role, type Screen } from './screen.js';
import { searchPattern, searchText, type Match, type Passage } from './search.js';
import type { Target } from './target.js';

/** Gives what a ref stood for when it was handed out, or nothing if that is known to have gone. Throws for a bad ref. */
export type RefLookup = (ref: number) => Element | undefined;

type Subject = Omit<Target, 'relations'>;

const whole = (element: Element): Match => ({ ...element, whole: true });

/**
 * From the surest way of knowing to the least sure: controls, and then what is drawn. A menu bar outside the picture
 * comes last, since its few words are on many a button too.
 */
export function candidateLayers(screen: Screen, target: Subject, lookUp: RefLookup): [Match[], Match[], Match[]] {
  const bars = screen.native?.nodes.filter(({ control }) => control.role === 'menubar') ?? [];
  const menus = new Set(bars.flatMap(({ children }) => children.map(({ control }) => control)));
  const [inBar, others] = partition(
    amongControls(screen, target),
    ({ control, box }) => control !== undefined && menus.has(control) && !intersection(box, boundsOf(screen)),
  );
  const { role } = target;
  return [
    others,
    !role || isDrawnRole(role) ? drawn(screen, target, lookUp) : guessed(screen, target, role, lookUp),
    inBar,
  ];
}

/** Pixels do not tell a button from a tab, so there the words alone count, or any box. */
function guessed(screen: Screen, { term }: Subject, role: Role, lookUp: RefLookup): Match[] {
  if (term) return drawn(screen, { term }, lookUp).filter(({ control }) => !control || control.role === role);
  return !screen.native && /^(button|edit|combobox)$/.test(role) ? drawn(screen, { role: 'box' }, lookUp) : [];
}

function amongControls({ native }: Screen, { term, role }: Subject): Match[] {
  // The lines of text hold the controls' and OCR's alike.
  if (!native || (role === 'text' && term?.kind !== 'id')) return [];
  const nodes = native.nodes.filter(({ control }) => !role || control.role === role);
  const all = (): Match[] => nodes.map(({ control }) => matchOf(control));
  if (!term) return all();
  if (term.kind === 'id') return all().filter(({ control }) => control?.id.toLowerCase() === term.id.toLowerCase());
  if (term.kind === 'text') return controlsNamed(nodes, term.text).map(matchOf);
  return term.kind === 're' && role ? searchPattern(all(), term.pattern) : [];
}

function drawn(screen: Screen, target: Subject, lookUp: RefLookup): Match[] {
  const { term, role, region } = target;
  const withRole = screen.elements.filter((element) => !role || element.role === role);
  if (!term) return withRole.map((element) => withItsControl(screen, whole(element)));
  switch (term.kind) {
    case 'id':
      return [];
    case 'point':
      return atPoint(screen, withRole, term.point, !role);
    case 'spot':
      return (screen.names ? atPoint(screen, withRole, screen.names.spot(term.name), !role) : []).map((match) => ({
        ...match,
        source: 'spot',
      }));
    case 'image':
      return (screen.names?.image(term.name) ?? []).map(whole);
    case 'item': {
      const query = { value: term.text, also: target.with, state: target.is };
      return (screen.names?.items(region?.kind === 'named' ? region.name : MAIN, query) ?? []).map(whole);
    }
    case 'control':
      return findAgain(screen, matchOf(term.control));
    case 'ref':
      return findAgain(screen, lookUp(term.ref)).filter((match) => !role || match.role === role);
  }
  // A box repeats the words that stand in it, so it matches only when asked for.
  const elements = role ? withRole : [...textElements(screen), ...textOutside(screen)];
  const matches =
    term.kind === 're'
      ? searchPattern(elements, term.pattern)
      : searchText(role ? elements.map((element) => [element]) : passages(screen), term.text);
  return partition(matches, (match) => match.whole).flatMap((part) =>
    part.map((match) => withItsControl(screen, match)),
  );
}

/** A phrase may run on through a paragraph, or along a table's row. */
function passages(screen: Screen): Passage[] {
  return screen.panes
    .flatMap(({ blocks }) => blocks)
    .flatMap(({ kind, rows }): Passage[] =>
      kind === 'table'
        ? rows.map((row) => row.map((line) => ({ ...line, role: 'cell' })))
        : [rows.flat().map((line) => ({ ...line, role: 'text' }))],
    )
    .concat(textOutside(screen).map((element) => [element]));
}

/** The point itself, described by the smallest element under it. */
function atPoint(screen: Screen, elements: readonly Element[], point: Point, mayBeBare: boolean): Match[] {
  if (!containsPoint(boundsOf(screen), point)) {
    throw new PanewrightError(
      'bad_argument',
      `The point ${point.x},${point.y} lies outside the window, which is ${screen.width}x${screen.height}.`,
      `Give a point in the window, or text:${point.x},${point.y} for a number.`,
    );
  }
  const under = smallestAt(elements, point);
  if (!under && !mayBeBare) return [];
  return [{ role: 'point', words: [], confidence: 1, ...under, box: { ...point, width: 1, height: 1 }, whole: true }];
}

/** A ref holds while the same thing is in the same place. Text that moved may be another row's, so it is not followed. */
function findAgain(screen: Screen, earlier: Element | undefined): Match[] {
  if (!earlier) return [];
  const { role, words, box, control } = earlier;
  if (control) {
    const now = nodeOf(screen.native, control)?.control;
    // A list that draws only what shows gives an item's place to another.
    const isSame = now?.name === control.name && (now.role !== 'cell' || now.value === control.value);
    return isSame ? [matchOf(now)] : [];
  }
  // The lookup has already compared a picture's pixels.
  if (area(box) === 1 || earlier.source === 'image') return [whole(earlier)];
  const candidates =
    words.length > 0 && role !== 'box'
      ? searchText(passages(screen), textOf(words))
      : screen.elements.filter((element) => element.role === role).map(whole);
  const isThere = (match: Match): boolean => {
    const shared = intersection(match.box, box);
    return shared !== undefined && area(shared) * 2 > Math.max(area(box), area(match.box));
  };
  return candidates.filter(isThere).slice(0, 1);
}
