import {
  bottom,
  boundsOf,
  boxFromEdges,
  centre,
  containsPoint,
  grow,
  intersection,
  overlapX,
  right,
  type Box,
} from '../core/geometry.js';
import { fieldAround } from '../layout/field.js';
import { matchesOf } from '../layout/locate.js';
import { badRegion, MAIN } from '../layout/region.js';
import { textElements } from '../layout/screen.js';
import type { Sight } from '../layout/view.js';
import { Lines, type Phrase } from './phrases.js';
import { SIDES, type Profile, type RegionRules } from './profile.js';
import { READERS } from './readers/readers.js';
import { GENERIC, type Recognition } from './recognise.js';

/** A region that a profile declares. */
export interface Declared {
  /** With its app's, as in `teams.thread`. */
  readonly name: string;
  readonly profile: Profile;
  readonly rules: RegionRules;
}

export function regionsOf(profile: Profile): Declared[] {
  return Object.entries(profile.regions).map(([name, rules]) => ({ name: `${profile.name}.${name}`, profile, rules }));
}

/** A name without its app is one of the apps on the screen. Only `main` may stand for nothing. */
export function regionNamed(name: string, profiles: readonly Profile[], seen: () => Recognition): Declared | undefined {
  const all = profiles.flatMap(regionsOf);
  const lookUp = (wanted: string): Declared | undefined => all.find((each) => each.name === wanted);
  if (name === MAIN) {
    const { recognised, view, app } = seen();
    const main = (view === null ? undefined : recognised[0].views[view].main) ?? recognised.at(0)?.main;
    return main === undefined ? undefined : lookUp(`${app}.${main}`);
  }
  const apps = (): string[] => [...seen().recognised.map((profile) => profile.name), GENERIC];
  const found = name.includes('.') ? lookUp(name) : apps().flatMap((app) => lookUp(`${app}.${name}`) ?? [])[0];
  if (found) return found;
  throw badRegion(`"${name}" is not a region of any profile${name.includes('.') ? '' : ' on this screen'}.`);
}

const STRIPS = {
  above: (other: Box, all: Box) => boxFromEdges(other.x, all.y, right(other), other.y),
  below: (other: Box, all: Box) => boxFromEdges(other.x, bottom(other), right(other), bottom(all)),
  left_of: (other: Box, all: Box) => boxFromEdges(all.x, other.y, other.x, bottom(other)),
  right_of: (other: Box, all: Box) => boxFromEdges(right(other), other.y, right(all), bottom(other)),
};

/** Anchors and neighbours narrow the area, and then the reader picks its content out. `boxOf` places a neighbour. */
export function placeRegion(
  sight: Sight,
  rules: RegionRules,
  boxOf: (name: string) => Box | undefined,
): Box | undefined {
  const all = boundsOf(sight.screen);
  let area = rules.at.length > 0 ? anchored(sight, rules) : all;
  for (const side of SIDES) {
    const name = rules[side];
    if (name === undefined) continue;
    const other = boxOf(name);
    const isUpright = side === 'above' || side === 'below';
    area = area && other && intersection(area, STRIPS[side](other, (isUpright && paneAt(sight, other)) || all));
  }
  if (!area) return undefined;

  const places = READERS[rules.reader].find(sight, area, rules);
  const landmarks = (phrases: readonly Phrase[]): Box[] =>
    new Lines(textElements(sight.screen)).showing(phrases).map(({ box }) => box);
  const [heads, feet] = [landmarks(rules.under), landmarks(rules.over)];
  const isMarked = (place: Box): boolean =>
    heads.some((head) => overlapX(head, place) > 0 && head.y < centre(place).y) ||
    feet.some((foot) => overlapX(foot, place) > 0 && foot.y > centre(place).y);
  return places.find(isMarked) ?? places.at(0);
}

function anchored(sight: Sight, { at, extent }: RegionRules): Box | undefined {
  const anchor = at.flatMap((target) => matchesOf(sight.screen, target)).at(0)?.box;
  if (!anchor) return undefined;
  if (extent === 'match') return grow(anchor, 2);
  return extent === 'field' ? fieldAround(sight.frame, centre(anchor)) : paneAt(sight, anchor);
}

const paneAt = ({ screen }: Sight, place: Box): Box | undefined =>
  screen.panes.find(({ box }) => containsPoint(box, centre(place)))?.box;
