/** Numbers the rows or the columns of a sheet by counting the rules between labels, so that no one label is trusted. */
import { distance } from 'fastest-levenshtein';
import { quantile } from '../../../layout/lines.js';
import type { Label } from './labels.js';
import { lengthOf, midpoint, type Rule, type Ruler, type Stretch } from './ruler.js';

/** A row or a column, without the rules round it. */
export interface Track extends Stretch {
  readonly number: number;
  /** The edge of the grid may cut it. */
  readonly partial?: boolean;
}

/** The strip of headings along one side of a grid. */
export interface Headings {
  readonly ruler: Ruler;
  readonly labels: readonly Label[];
  /** The first is the grid's edge. */
  readonly rules: readonly Rule[];
  /** Where the picture ends. */
  readonly limit: number;
  spell(number: number): string;
  /** Whether a label stands in this stretch as it would in a whole track, read or not. */
  isWhole(stretch: Stretch): boolean;
}

/** With this many jumps in its numbers a list is filtered, and one more is no surprise. */
const JUMPS_OF_A_FILTER = 2;

/** Nothing when the labels do not lead back to the grid's edge. */
export function tracksOf(headings: Headings): Track[] | undefined {
  const { ruler, rules, limit } = headings;
  const { labels, stopsAt } = withoutLoneEnds(headings);
  const middleOf = (label: Label): number => midpoint(ruler.along(label.box));
  const pitch = quantile(
    labels.slice(1).map((label, at) => (middleOf(label) - middleOf(labels[at])) / (label.value - labels[at].value)),
    0.5,
  );
  const tracks: Track[] = [];
  const leading = rules.filter((rule) => rule.end < middleOf(labels[0]));
  let start = leading.at(-1)?.end;
  if (start === undefined) return undefined;

  for (let at = leading.length - 1, number = labels[0].value - 1; at > 0 && !stopsAt.first; at--, number--) {
    const track = { start: leading[at - 1].end, end: leading[at].start, number };
    const partial = !headings.isWhole(track);
    if (partial && at > 2) return undefined;
    if (number > 0) tracks.unshift({ ...track, partial });
  }
  for (const [index, next] of labels.slice(1).entries()) {
    const label = labels[index];
    const count = next.value - label.value;
    const clear = between(rules, { start: ruler.along(label.box).end - 1, end: ruler.along(next.box).start + 1 });
    const stretch = { start: middleOf(label), end: middleOf(next) };
    const parting = partingRules(clear.length >= count ? clear : between(rules, stretch), stretch, count, pitch);
    for (const [offset, rule] of parting.entries()) {
      // Where numbers jump, a track with no label may be on either side of the jump.
      if (offset === 0 || parting.length === count)
        tracks.push({ start, end: rule.start, number: label.value + offset });
      start = rule.end;
    }
  }
  const last = labels[labels.length - 1];
  let number = last.value;
  for (const rule of [...rules.filter((each) => each.start > middleOf(last)), { start: limit, end: limit }]) {
    const track = { start, end: rule.start, number: number++ };
    const partial = !headings.isWhole(track);
    tracks.push({ ...track, partial });
    if (partial || stopsAt.last || rule.start === limit) break;
    start = rule.end;
  }
  return tracks.filter((track) => lengthOf(track) > 0);
}

const between = (rules: readonly Rule[], stretch: Stretch): Rule[] =>
  rules.filter(({ start, end }) => start > stretch.start && end < stretch.end);

/** `count` rules unless tracks are hidden there. Rules too faint to see are put where the labels' spacing says. */
function partingRules(seen: Rule[], stretch: Stretch, count: number, pitch: number): Stretch[] {
  if (seen.length >= count)
    return seen
      .sort((a, b) => b.strength - a.strength)
      .slice(0, count)
      .sort((a, b) => a.start - b.start);
  if (seen.length > 0) return seen;
  const parts = Math.abs(lengthOf(stretch) / count - pitch) < 0.1 * pitch ? count : 1;
  return Array.from({ length: parts }, (_, index) => {
    const start = Math.round(stretch.start + ((index + 0.5) * lengthOf(stretch)) / parts);
    return { start, end: start + 1 };
  });
}

/**
 * A label at either end that jumps away from its neighbour has nothing to bear it out. A doubtful one gives way to
 * counting. A sure one may be right, so its track is left for a frame that shows more.
 */
function withoutLoneEnds(headings: Headings): { labels: Label[]; stopsAt: { first?: boolean; last?: boolean } } {
  const { ruler, rules } = headings;
  const labels = [...headings.labels];
  const rulesFrom = (a: Label, b: Label): number =>
    between(rules, { start: midpoint(ruler.along(a.box)), end: midpoint(ruler.along(b.box)) }).length;
  const counts = labels.slice(1).map((label, at) => rulesFrom(labels[at], label));
  const jumps = counts.map((count, at) => labels[at + 1].value - labels[at].value > Math.max(1, count));
  const isFiltered = jumps.slice(1, -1).filter(Boolean).length >= JUMPS_OF_A_FILTER;
  const stopsAt: { first?: boolean; last?: boolean } = {};
  const judge = (end: 'first' | 'last', label: Label, counted: number, count: number): void => {
    const isAlike = distance(headings.spell(label.value), headings.spell(counted)) <= 1;
    // A frozen first row or column stays, whatever is scrolled up to it.
    if (label.sure && count <= 1 && (isFiltered || label.value === 1 || !isAlike)) return;
    stopsAt[end] = label.sure && count <= 1;
    labels.splice(labels.indexOf(label), 1);
  };
  const [first, second, lastButOne, last] = [0, 1, labels.length - 2, labels.length - 1].map((at) => labels[at]);
  const lastCount = counts[counts.length - 1];
  if (labels.length > 2 && jumps[0]) judge('first', first, second.value - counts[0], counts[0]);
  if (labels.length > 2 && jumps.at(-1)) judge('last', last, lastButOne.value + lastCount, lastCount);
  return { labels, stopsAt };
}
