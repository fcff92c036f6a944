import { area, centre, containsPoint, grow, overlapX, right, type Box, type Point } from '../../core/geometry.js';
import { fillWith } from '../../core/template.js';
import { fieldAround } from '../../layout/field.js';
import { lineOf, sameRow, smallestAt, splitLine, textOf } from '../../layout/lines.js';
import { matchOf } from '../../layout/native/search.js';
import type { Element, Screen } from '../../layout/screen.js';
import { parseTarget } from '../../layout/target.js';
import { elementFor, fieldPointFor } from '../aim.js';
import { isLabel } from './labels.js';
import { anchored, anchorsOf, MOST_WORDS, namesOf, termFor } from './naming.js';
import { unlessRefused } from './unless-refused.js';
import type { Evidence } from './witness.js';

/** A `field` is typed into and a `value` is read, so the words of either will be others next time. */
export type Use = 'thing' | 'field' | 'value';

/** In heights of the text: a wider gap parts two labels, as in a menu bar. */
const WIDEST_SPACE = 0.8;
/** Pixels round a thing that still count as on it. */
const EDGE = 1;
const WHOLE_CONTROLS = /^(button|checkbox|radio|edit|combobox|link|listitem|treeitem|tab|menuitem|cell|header)$/;

/** Whether it depends on this session, or on where things lie in a window of this size. */
export function isFleeting(source: string): boolean {
  const { term, relations, region } = parseTarget(
    source,
    fillWith(() => '1'),
  );
  const terms = [term, ...relations.map(({ anchor }) => anchor)];
  return terms.some((each) => each?.kind === 'ref' || each?.kind === 'point') || region?.kind === 'box';
}

/** A target by names and words that leads, on this screen, to the same thing as `source` and to nothing else. */
export function lastingTarget(source: string, use: Use, evidence: Evidence): string | undefined {
  const { view, sight } = evidence;
  const aimed = unlessRefused(() => elementFor(parseTarget(source), view, sight));
  if (!aimed) return undefined;
  const byControl = controlTarget(aimed, use, evidence);
  if (byControl !== undefined) return byControl;
  if (use === 'field') return fieldTarget(fieldPointFor(parseTarget(source), view, sight), evidence);
  const thing = thingAt(aimed, sight.screen);
  if (!thing) return undefined;
  const box = boxAt(centre(aimed.box), sight.screen);
  const place = box && textOf(box.words) === textOf(thing.words) ? box.box : thing.box;
  const field = box && use === 'thing' && isFieldLike(box) && labelOfField(centre(box.box), evidence) ? box : undefined;
  const names = field || use === 'value' ? [] : namesOf(thing, box);
  const candidates = [
    ...names,
    ...names.flatMap((name) => anchored(name, thing, sight.screen)),
    ...(names.length > 0 ? [] : anchored(`role:${(field ?? thing).role}`, field ?? thing, sight.screen)),
  ];
  return candidates.find((candidate) =>
    unlessRefused(() => containsPoint(grow(place, EDGE), centre(elementFor(parseTarget(candidate), view, sight).box))),
  );
}

function fieldTarget(point: Point, evidence: Evidence): string | undefined {
  const { screen } = evidence.sight;
  const box = boxAt(point, screen);
  const leadsThere = leadsToField(point, evidence);
  return (
    labelOfField(point, evidence) ??
    // A hint such as "Search" names the field that it stands in.
    (box &&
      [...(isLabel(textOf(box.words)) ? namesOf(box) : []), ...anchored('role:box', box, screen)].find(leadsThere))
  );
}

function labelOfField(point: Point, evidence: Evidence): string | undefined {
  const { frame, screen } = evidence.sight;
  const field = fieldAround(frame, point);
  const anchors = anchorsOf(field, screen);
  const labels = [
    anchors.find(({ box }) => sameRow(box, field) && box.x < field.x),
    anchors.find(({ box }) => !sameRow(box, field) && box.y < field.y),
  ];
  const names = labels.flatMap((label) => (label ? namesOf(label).map((name) => ({ label, name })) : []));
  const narrowed = names.flatMap(({ label, name }) => anchored(name, label, screen));
  return [...names.map(({ name }) => name), ...narrowed].find(leadsToField(point, evidence));
}

function leadsToField(point: Point, { view, sight }: Evidence): (candidate: string) => boolean | undefined {
  const field = fieldAround(sight.frame, point);
  return (candidate) =>
    unlessRefused(() => {
      const reached = fieldPointFor(parseTarget(candidate), view, sight);
      return containsPoint(field, reached) && area(fieldAround(sight.frame, reached)) === area(field);
    });
}

/** A point stands for the smallest thing under it, and in a line of text for the label or the words there. */
function thingAt(aimed: Element, screen: Screen): Element | undefined {
  if (area(aimed.box) > 1) return aimed;
  const thing = smallestAt(screen.elements, aimed.box, EDGE);
  if (!thing || !['text', 'cell'].includes(thing.role) || thing.words.length === 0) return thing;
  const gapTo = ({ box }: { box: Box }): number => -overlapX(box, aimed.box);
  const nearest = <T extends { box: Box }>(items: readonly T[]): T => items.toSorted((a, b) => gapTo(a) - gapTo(b))[0];
  const line = lineOf(thing.words, thing.confidence);
  const label = nearest(splitLine(line, (left, next) => next.x - right(left) > WIDEST_SPACE * line.box.height));
  const { words, box } = label.words.length <= MOST_WORDS ? label : lineOf([nearest(label.words)], line.confidence);
  return { ...thing, words, box };
}

function boxAt(point: Point, { elements }: Screen): Element | undefined {
  const boxes = elements.filter(({ role }) => role === 'box');
  return smallestAt(boxes, point, EDGE);
}

/** A button has its words in the middle. A field or a drop-down list has its value at the left. */
function isFieldLike({ box, words }: Element): boolean {
  const [first, last] = [words.at(0), words.at(-1)];
  return !first || !last || right(box) - right(last.box) > 2 * (first.box.x - box.x);
}

function controlTarget(aimed: Element, use: Use, { view, sight }: Evidence): string | undefined {
  const { screen } = sight;
  const controls = screen.native?.nodes.map((node) => matchOf(node.control)) ?? [];
  const under = aimed.control ? matchOf(aimed.control) : smallestAt(controls, centre(aimed.box), EDGE);
  const control = under?.control;
  // A point in a canvas or a document is not the whole of it, and a label is not its field.
  const isPart = !aimed.control && !WHOLE_CONTROLS.test(control?.role ?? '');
  if (!under || !control || isPart || (use === 'field' && control.role === 'text')) return undefined;
  // What has no value goes by the text that it shows.
  const name = use === 'value' && control.value === undefined ? undefined : termFor(control.name);
  const byName = name === undefined ? [] : [`role:${control.role} ${name}`];
  // A number may be a place in a list, or a handle that is another next time.
  const isNumbered = /\d/.test(control.id);
  const isPlace = isNumbered && /item$|^(row|cell)$/.test(control.role);
  const byId = /^[\w.-]+$/.test(control.id) && !isPlace ? [`id:${control.id}`] : [];
  const candidates = isNumbered ? [...byName, ...byId] : [...byId, ...byName];
  return [...candidates, ...byName.flatMap((each) => anchored(each, under, screen))].find((candidate) =>
    unlessRefused(() => elementFor(parseTarget(candidate), view, sight).control?.key === control.key),
  );
}
