import { centre, overlapX, overlapY } from '../core/geometry.js';
import { ChoiceError } from '../core/untrusted.js';
import { candidateLayers, type RefLookup } from './candidates.js';
import { textOf, within } from './lines.js';
import { matchOf } from './native/search.js';
import { COMMANDS, FIELDS } from './native/tree.js';
import { regionBox } from './region.js';
import { relationTest } from './relations.js';
import { isDrawnRole, textElements, type Element, type Screen } from './screen.js';
import { fold, searchNear, type Match } from './search.js';
import type { Relation, Target, Term } from './target.js';

export interface Located {
  readonly matches: readonly Match[];
  /** Only when nothing matches: similar text, or the text itself where the rest of the target does not hold. */
  readonly nearMisses: readonly Match[];
  /** The relation whose anchor is not on the screen, if that is why nothing matches. */
  readonly missingAnchor?: Relation;
}

const MAX_CHOICES = 10;

/**
 * The first layer that still has a match once the clauses are applied gives them all. They come nearest first under a
 * relation; otherwise whole labels first, and then in reading order.
 */
export function locate(screen: Screen, target: Target, lookUp: RefLookup): Located {
  const named = candidateLayers(screen, target, lookUp);
  const { region } = target;
  // Nothing is in a region that has yet to show, so a wait can go on.
  const area = region?.kind === 'named' ? screen.names?.region(region.name) : region && regionBox(region, screen);
  let layers = named.map((layer) =>
    (region ? (area ? within(layer, area) : []) : layer).filter((match) => isAsAsked(match, target)),
  );
  for (const { relation, anchor } of target.relations) {
    // An anchor is the label as it is drawn, and not the field that goes by it.
    const [controls, drawn, menus] = candidateLayers(screen, { term: anchor }, lookUp);
    const found = onlyMatch(firstFilled([drawn, controls, menus]), `What follows ${relation}:`);
    if (!found) return { matches: [], nearMisses: nearMisses(screen, anchor), missingAnchor: relation };
    const holds = relationTest(screen, relation, found.box);
    const gap = ({ box }: Match): number =>
      Math.hypot(Math.min(0, overlapX(box, found.box)), Math.min(0, overlapY(box, found.box)));
    layers = layers.map((layer) => layer.filter(({ box }) => holds(box)).sort((a, b) => gap(a) - gap(b)));
  }
  let matches = firstFilled(layers);
  if (target.nth) {
    const chosen = matches.at(target.nth > 0 ? target.nth - 1 : target.nth);
    matches = chosen ? [chosen] : [];
  }
  if (matches.length > 0 || !target.term) return { matches, nearMisses: [] };
  const ruledOut = firstFilled(named).slice(0, MAX_CHOICES);
  return { matches, nearMisses: ruledOut.length > 0 ? ruledOut : nearMisses(screen, target.term) };
}

const firstFilled = (layers: readonly Match[][]): Match[] => layers.find(({ length }) => length > 0) ?? [];

/** An item's state and fields are its reader's business. */
function isAsAsked({ control, dimmed }: Match, { term, is, with: value }: Target): boolean {
  if (term?.kind === 'item') return true;
  if (dimmed) return is === 'disabled' && value === undefined;
  const hasValue = value === undefined || (control?.value !== undefined && fold(control.value) === fold(value));
  return hasValue && (is === undefined || (control?.states.some((state) => state === is) ?? false));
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

function nearMisses(screen: Screen, term: Term): Match[] {
  if (term.kind !== 'text' && term.kind !== 'item') return [];
  const { nodes = [], speaking = [] } = screen.native ?? {};
  const spoken = new Set(speaking.filter(({ role }) => !COMMANDS.includes(role) && !FIELDS.includes(role)));
  const unspoken = nodes.filter(({ control }) => !spoken.has(control)).map(({ control }) => matchOf(control));
  return searchNear([...textElements(screen), ...unspoken], term.text);
}

/** Only a whole tree proves that a control is not there. Text is also looked for in the pixels. */
export function mayHaveMissed({ native }: Screen, { term, role, is, with: value }: Target): boolean {
  const isByControl =
    term?.kind === 'id' || term?.kind === 'ref' || (term?.kind !== 'item' && (is ?? value) !== undefined);
  return native?.capped !== undefined && (isByControl || (role !== undefined && !isDrawnRole(role)));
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
export function choiceText({ box, words, control, dimmed }: Element): string {
  const kind = control ? ` (role:${control.role}${control.id && ` id:${control.id}`})` : '';
  return `${centre(box).x},${centre(box).y} ${dimmed ? 'dimmed' : textOf(words)}${kind}`;
}
