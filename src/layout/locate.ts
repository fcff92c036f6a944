import { PanewrightError } from '../core/errors.js';
import {
  boundsOf,
  area,
  centre,
  containsPoint,
  intersection,
  overlapX,
  overlapY,
  type Point,
} from '../core/geometry.js';
import { ChoiceError } from '../core/untrusted.js';
import { partition, textOf, within } from './lines.js';
import { MAIN, regionBox } from './region.js';
import { relationTest } from './relations.js';
import type { Element, Screen } from './screen.js';
import { searchNear, searchPattern, searchText, type Match, type Passage } from './search.js';
import type { Relation, Target, Term } from './target.js';

/** Gives what a ref stood for when it was handed out, or nothing if that is known to have gone. Throws for a bad ref. */
export type RefLookup = (ref: number) => Element | undefined;

export interface Located {
  readonly matches: readonly Match[];
  /** Only when nothing matches: similar text, or the text itself where the rest of the target does not hold. */
  readonly nearMisses: readonly Match[];
  /** The relation whose anchor is not on the screen, if that is why nothing matches. */
  readonly missingAnchor?: Relation;
}

const MAX_CHOICES = 10;

/** Matches come nearest first under a relation; otherwise whole labels first, and then in reading order. */
export function locate(screen: Screen, target: Target, lookUp: RefLookup): Located {
  const named = candidatesFor(screen, target, lookUp);
  const { region } = target;
  // Nothing is in a region that has yet to show, so a wait can go on.
  const area = region?.kind === 'named' ? screen.names?.region(region.name) : region && regionBox(region, screen);
  let matches = region ? (area ? within(named, area) : []) : named;
  for (const { relation, anchor } of target.relations) {
    const found = onlyMatch(candidatesFor(screen, { term: anchor }, lookUp), `What follows ${relation}:`);
    if (!found) return { matches: [], nearMisses: nearMisses(screen, anchor), missingAnchor: relation };
    const holds = relationTest(screen, relation, found.box);
    const gap = ({ box }: Match): number =>
      Math.hypot(Math.min(0, overlapX(box, found.box)), Math.min(0, overlapY(box, found.box)));
    matches = matches.filter(({ box }) => holds(box)).sort((a, b) => gap(a) - gap(b));
  }
  if (target.nth) {
    const chosen = matches.at(target.nth > 0 ? target.nth - 1 : target.nth);
    matches = chosen ? [chosen] : [];
  }
  if (matches.length > 0 || !target.term) return { matches, nearMisses: [] };
  return { matches, nearMisses: named.length > 0 ? named.slice(0, MAX_CHOICES) : nearMisses(screen, target.term) };
}

function candidatesFor(screen: Screen, target: Omit<Target, 'relations'>, lookUp: RefLookup): Match[] {
  const { term, role, region } = target;
  const withRole = screen.elements.filter((element) => !role || element.role === role);
  if (!term) return withRole.map((element) => ({ ...element, whole: true }));
  if (term.kind === 'point') return atPoint(screen, withRole, term.point, role === undefined);
  if (term.kind === 'spot') return screen.names ? atPoint(screen, withRole, screen.names.spot(term.name), !role) : [];
  if (term.kind === 'image') return (screen.names?.image(term.name) ?? []).map((icon) => ({ ...icon, whole: true }));
  if (term.kind === 'item') {
    const query = { value: term.text, also: target.with, state: target.is };
    const items = screen.names?.items(region?.kind === 'named' ? region.name : MAIN, query) ?? [];
    return items.map((item) => ({ ...item, whole: true }));
  }
  if (term.kind === 'ref') return findAgain(screen, lookUp(term.ref)).filter((match) => !role || match.role === role);
  // A box repeats the words that stand in it, so it matches only when asked for.
  const elements = role ? withRole : textElements(screen);
  const matches =
    term.kind === 're'
      ? searchPattern(elements, term.pattern)
      : searchText(role ? elements.map((element) => [element]) : passages(screen), term.text);
  return partition(matches, ({ whole }) => whole).flat();
}

/** A profile's target whose anchor shows in several places matches nothing. */
export function matchesOf(screen: Screen, target: Target): readonly Element[] {
  try {
    return locate(screen, target, () => undefined).matches;
  } catch (error) {
    if (error instanceof ChoiceError) return [];
    throw error;
  }
}

export function textElements({ elements }: Screen): Element[] {
  return elements.filter(({ role }) => role === 'text' || role === 'cell');
}

/** A phrase may run on through a paragraph, or along a table's row. */
function passages({ panes }: Screen): Passage[] {
  return panes
    .flatMap(({ blocks }) => blocks)
    .flatMap(({ kind, rows }): Passage[] =>
      kind === 'table'
        ? rows.map((row) => row.map((line) => ({ ...line, role: 'cell' })))
        : [rows.flat().map((line) => ({ ...line, role: 'text' }))],
    );
}

function nearMisses(screen: Screen, term: Term): Match[] {
  return term.kind === 'text' || term.kind === 'item' ? searchNear(textElements(screen), term.text) : [];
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
  const under = elements
    .filter(({ box }) => containsPoint(box, point))
    .sort((a, b) => area(a.box) - area(b.box))
    .at(0);
  if (!under && !mayBeBare) return [];
  return [{ role: 'point', words: [], confidence: 1, ...under, box: { ...point, width: 1, height: 1 }, whole: true }];
}

/** A ref holds while the same thing is in the same place. Text that moved may be another row's, so it is not followed. */
function findAgain(screen: Screen, earlier: Element | undefined): Match[] {
  if (!earlier) return [];
  const { role, words, box } = earlier;
  if (area(box) === 1) return [{ ...earlier, whole: true }];
  const candidates =
    words.length > 0 && role !== 'box'
      ? searchText(passages(screen), textOf(words))
      : screen.elements.filter((element) => element.role === role).map((element) => ({ ...element, whole: true }));
  const isThere = (match: Match): boolean => {
    const shared = intersection(match.box, box);
    return shared !== undefined && area(shared) * 2 > Math.max(area(box), area(match.box));
  };
  return candidates.filter(isThere).slice(0, 1);
}

/** One whole label wins over the same words inside sentences. Anything less clear is refused, never guessed. */
export function onlyMatch(matches: readonly Match[], subject: string): Match | undefined {
  const whole = matches.filter((match) => match.whole);
  if (matches.length <= 1 || whole.length === 1) return matches.at(0);
  throw new ChoiceError(
    'ambiguous',
    `${subject} matches in ${matches.length} places.`,
    'Give more of its words, or its ref or point.',
    matches.slice(0, MAX_CHOICES).map(choiceText),
  );
}

/** Its point, which is a target for it, and its words. */
export const choiceText = ({ box, words }: Element): string => `${centre(box).x},${centre(box).y} ${textOf(words)}`;
