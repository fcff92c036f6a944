import { PanewrightError } from '../../core/errors.js';
import { area, centre, containsPoint, grow, overlapX, overlapY, right } from '../../core/geometry.js';
import type { Box, Point } from '../../core/geometry.js';
import { fillWith } from '../../core/template.js';
import { fieldAround } from '../../layout/field.js';
import { lineOf, partition, sameRow, splitLine, textOf } from '../../layout/lines.js';
import { matchOf } from '../../layout/native/search.js';
import { textElements, type Element, type Screen } from '../../layout/screen.js';
import { parseTarget } from '../../layout/target.js';
import { elementFor, fieldPointFor } from '../aim.js';
import { isLabel } from './labels.js';
import type { Evidence } from './witness.js';

/** A `field` is typed into and a `value` is read, so the words of either will be others next time. */
export type Use = 'thing' | 'field' | 'value';

/** Longer text is a sentence, which is no name for anything. */
const MOST_WORDS = 6;
const MOST_CHARACTERS = 60;
const MOST_ANCHORS = 6;
/** In heights of the text: a wider gap parts two labels, as in a menu bar. */
const WIDEST_SPACE = 0.8;
/** In heights of a label: how near it must be for "the first one beside it" to mean something. */
const REACH = { label: 2.5, row: 30 };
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
    unlessRefused(() => containsPoint(grow(place, 1), centre(elementFor(parseTarget(candidate), view, sight).box))),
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
  const labels = anchorsOf(field, screen).filter(({ box }) => box.x < right(field) && box.y <= centre(field).y);
  const names = labels.slice(0, 2).flatMap((label) => namesOf(label).map((name) => ({ label, name })));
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
  const thing = smallestAt(aimed.box, screen.elements);
  if (!thing || !['text', 'cell'].includes(thing.role) || thing.words.length === 0) return thing;
  const gapTo = ({ box }: { box: Box }): number => -overlapX(box, aimed.box);
  const nearest = <T extends { box: Box }>(items: readonly T[]): T => items.toSorted((a, b) => gapTo(a) - gapTo(b))[0];
  const line = lineOf(thing.words, thing.confidence);
  const label = nearest(splitLine(line, (left, next) => next.x - right(left) > WIDEST_SPACE * line.box.height));
  const { words, box } = label.words.length <= MOST_WORDS ? label : lineOf([nearest(label.words)], line.confidence);
  return { ...thing, words, box };
}

function smallestAt(point: Point, elements: readonly Element[]): Element | undefined {
  return elements
    .filter(({ box }) => containsPoint(grow(box, 1), point))
    .sort((a, b) => area(a.box) - area(b.box))
    .at(0);
}

function boxAt(point: Point, { elements }: Screen): Element | undefined {
  const boxes = elements.filter(({ role }) => role === 'box');
  return smallestAt(point, boxes);
}

/** A button has its words in the middle. A field or a drop-down list has its value at the left. */
function isFieldLike({ box, words }: Element): boolean {
  const [first, last] = [words.at(0), words.at(-1)];
  return !first || !last || right(box) - right(last.box) > 2 * (first.box.x - box.x);
}

function controlTarget(aimed: Element, use: Use, { view, sight }: Evidence): string | undefined {
  const { screen } = sight;
  const controls = screen.native?.nodes.map((node) => matchOf(node.control)) ?? [];
  const under = aimed.control ? matchOf(aimed.control) : smallestAt(centre(aimed.box), controls);
  const control = under?.control;
  // A point in a canvas or a document is not the whole of it, and a label is not its field.
  const isPart = !aimed.control && !WHOLE_CONTROLS.test(control?.role ?? '');
  if (!under || !control || isPart || (use === 'field' && control.role === 'text')) return undefined;
  // What has no value goes by the text that it shows.
  const name = use === 'value' && control.value === undefined ? undefined : termFor(control.name);
  const byName = name === undefined ? [] : [`role:${control.role} ${name}`];
  const byId = /^[\w.-]+$/.test(control.id) ? [`id:${control.id}`] : [];
  // A number may be a place in a list, or a handle that is another next time.
  const candidates = /\d/.test(control.id) ? [...byName, ...byId] : [...byId, ...byName];
  return [...candidates, ...byName.flatMap((each) => anchored(each, under, screen))].find((candidate) =>
    unlessRefused(() => elementFor(parseTarget(candidate), view, sight).control?.key === control.key),
  );
}

/** Its words as a target; and, for a button whose words stand elsewhere too, those words in a box. */
function namesOf({ words }: Element, box?: Element): string[] {
  const isName = words.length <= MOST_WORDS && !words.some(({ uncertain }) => uncertain);
  const name = isName ? termFor(textOf(words)) : undefined;
  return name === undefined ? [] : [name, ...(box ? [`role:box ${name}`] : [])];
}

/** Text from the screen as a term that means only that text. */
function termFor(text: string): string | undefined {
  if (text.length > MOST_CHARACTERS || !/[\p{L}\p{N}]/u.test(text) || text.includes('{{')) return undefined;
  return [text, `text:"${text}"`].find((source) => {
    const term = unlessRefused(() => parseTarget(source).term);
    return term?.kind === 'text' && term.text === text;
  });
}

const gapBetween = (a: Box, b: Box): number => Math.hypot(Math.min(0, overlapX(a, b)), Math.min(0, overlapY(a, b)));

/** The text in line with a box, nearest first. */
function anchorsOf(box: Box, screen: Screen): Element[] {
  return textElements(screen)
    .filter((each) => each.words.length > 0 && !containsPoint(box, centre(each.box)))
    .filter((each) => !containsPoint(each.box, centre(box)) && (sameRow(each.box, box) || overlapX(each.box, box) > 0))
    .sort((a, b) => gapBetween(a.box, box) - gapBetween(b.box, box));
}

/** `name`, narrowed by the text round the thing. Nothing is counted from afar: a count changes with the content. */
function anchored(name: string, { box, role, words }: Element, screen: Screen): string[] {
  const anchors = anchorsOf(box, screen);
  const beside = anchors.filter((each) => sameRow(each.box, box)).slice(0, MOST_ANCHORS);
  const isWithin = (anchor: Element, heights: number): boolean =>
    gapBetween(anchor.box, box) <= heights * anchor.box.height;
  const over = anchors.filter((each) => each.box.y < box.y && !sameRow(each.box, box) && isWithin(each, REACH.label));
  // Words that touch a thing are its label. Failing those, a table's row goes by its first cells.
  const isOwnLabel = (anchor: Element): boolean =>
    words.length === 0 && isWithin(anchor, REACH.label) && !/\d/.test(textOf(anchor.words));
  const [own, others] = partition(beside, isOwnLabel);
  if (others.every((each) => each.role === 'cell')) others.sort((a, b) => a.box.x - b.box.x);
  const narrowed = (among: readonly Element[], more = ''): string[] =>
    among.flatMap((anchor) => {
      const relation = !sameRow(anchor.box, box) ? 'below' : anchor.box.x < box.x ? 'right-of' : 'left-of';
      return namesOf(anchor).map((term) => `${name} ${relation}:${term}${more}`);
    });
  const near = [...others.filter((each) => role !== 'icon' && isWithin(each, REACH.row)), ...over];
  return [...narrowed(own), ...narrowed(own, ' nth:1'), ...narrowed([...others, ...over]), ...narrowed(near, ' nth:1')];
}

/** A target that is missing, ambiguous or malformed is only no candidate. */
export function unlessRefused<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof PanewrightError) return undefined;
    throw error;
  }
}
