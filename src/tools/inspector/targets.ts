import { lastingTarget } from '../../actions/saving/lasting-target.js';
import type { Item } from '../../apps/readers/reader.js';
import type { Place } from '../../apps/scene.js';
import { asFailure } from '../../core/errors.js';
import { centre, containsPoint, grow, type Box } from '../../core/geometry.js';
import { defuse } from '../../core/untrusted.js';
import { textOf } from '../../layout/lines.js';
import { matchesOf } from '../../layout/locate.js';
import type { Element, Screen } from '../../layout/screen.js';
import { parseTarget } from '../../layout/target.js';
import type { Sight, View } from '../../layout/view.js';
import type { Thing } from './report.js';

type Named = Pick<Thing, 'target' | 'isFleeting'>;

/** What `history` would save for it; failing that its words, counted if need be; failing that its point. */
export function targetOfElement(element: Element, view: View, sight: Sight): Named {
  const lasting = lastingTarget('ref:1', 'thing', { view: { ...view, lookUp: () => element }, sight });
  const text = textOf(element.words);
  // A step prefers a whole label to the same words inside others, but `find` would list them all.
  const whole =
    /^[\p{L}\p{N} _-]+$/u.test(text) && lasting?.startsWith(text) && `re:^${text}$${lasting.slice(text.length)}`;
  const role = element.role === 'box' ? 'role:box ' : '';
  const byWords = text === '' ? [] : [`${role}${text}`, `${role}text:"${text}"`];
  return firstFinding(
    [lasting, whole, ...byWords].filter((each) => typeof each === 'string'),
    element.box,
    sight,
  );
}

export function targetOfItem(item: Item, box: Box, { name, setting }: Place, sight: Sight): Named {
  const { key } = setting.rules;
  const values = (key === undefined ? Object.values(item).flat() : [item[key]]).filter(
    (value) => typeof value === 'string',
  );
  const terms = values
    .filter((value) => value.trim() !== '')
    .slice(0, 3)
    .map((value) => (/[:"']/.test(value) ? `"${value}"` : value));
  return firstFinding(
    [...terms, '*'].map((term) => `item:${term} in:${name}`),
    box,
    sight,
  );
}

/** It is going to be pasted, so it must be all that it looks. */
const isPlain = (target: string): boolean => defuse(target) === target && !target.includes('{{');

function firstFinding(candidates: readonly string[], box: Box, { screen }: Sight): Named {
  let counted: string | undefined;
  for (const target of candidates.filter(isPlain)) {
    const matches = matchesIn(screen, target);
    const index = matches.findIndex((match) => containsPoint(grow(box, 1), centre(match.box)));
    if (index === 0 && matches.length === 1) return { target, isFleeting: target.startsWith('item:*') };
    if (index >= 0) counted ??= `${target} nth:${index + 1}`;
  }
  return { target: counted ?? `${centre(box).x},${centre(box).y}`, isFleeting: true };
}

/** Words from a screen may not make a target at all. */
function matchesIn(screen: Screen, target: string): readonly Element[] {
  try {
    return matchesOf(screen, parseTarget(target));
  } catch (error) {
    if (asFailure(error).code === 'bad_argument') return [];
    throw error;
  }
}
