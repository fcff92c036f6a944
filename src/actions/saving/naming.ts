/** Words on the screen as parts of targets. */
import { centre, containsPoint, overlapX, overlapY, type Box } from '../../core/geometry.js';
import { partition, sameRow, textOf } from '../../layout/lines.js';
import { textElements, type Element, type Screen } from '../../layout/screen.js';
import { parseTarget } from '../../layout/target.js';
import { unlessRefused } from './unless-refused.js';

/** Longer text is a sentence, which is no name for anything. */
export const MOST_WORDS = 6;
const MOST_CHARACTERS = 60;
const MOST_ANCHORS = 6;
/** In heights of a label: how near it must be for "the first one beside it" to mean something. */
const REACH = { label: 2.5, row: 30 };

/** Its words as a target; and, for a button whose words stand elsewhere too, those words in a box. */
export function namesOf({ words }: Element, box?: Element): string[] {
  const isName = words.length <= MOST_WORDS && !words.some(({ uncertain }) => uncertain);
  const name = isName ? termFor(textOf(words)) : undefined;
  return name === undefined ? [] : [name, ...(box ? [`role:box ${name}`] : [])];
}

/** Text from the screen as a term that means only that text. */
export function termFor(text: string): string | undefined {
  if (text.length > MOST_CHARACTERS || !/[\p{L}\p{N}]/u.test(text) || text.includes('{{')) return undefined;
  return [text, `text:"${text}"`].find((source) => {
    const term = unlessRefused(() => parseTarget(source).term);
    return term?.kind === 'text' && term.text === text;
  });
}

const gapBetween = (a: Box, b: Box): number => Math.hypot(Math.min(0, overlapX(a, b)), Math.min(0, overlapY(a, b)));

/** The text in line with a box, nearest first. */
export function anchorsOf(box: Box, screen: Screen): Element[] {
  return textElements(screen)
    .filter((each) => each.words.length > 0 && !containsPoint(box, centre(each.box)))
    .filter((each) => !containsPoint(each.box, centre(box)) && (sameRow(each.box, box) || overlapX(each.box, box) > 0))
    .sort((a, b) => gapBetween(a.box, box) - gapBetween(b.box, box));
}

/** `name`, narrowed by the text round the thing. Nothing is counted from afar: a count changes with the content. */
export function anchored(name: string, { box, role, words }: Element, screen: Screen): string[] {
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
