/** Finds a sheet's grid by its column letters and row numbers. */
import { bottom, boxFromEdges, centre, right, type Box } from '../../../core/geometry.js';
import { boxAround, quantile, within } from '../../../layout/lines.js';
import { textElements } from '../../../layout/screen.js';
import type { Sight } from '../../../layout/view.js';
import { lumaOf, type Plane } from '../../../ocr/plane.js';
import { columnLetters } from './address.js';
import { letterRuns, numberRuns, type Label } from './labels.js';
import { lengthOf, midpoint, Ruler, type Rule, type Stretch } from './ruler.js';
import { tracksOf, type Track } from './tracks.js';

export interface Grid {
  /** With its headings. */
  readonly box: Box;
  readonly columns: readonly Track[];
  readonly rows: readonly Track[];
  readonly luma: Plane;
}

/** Of the length of a strip of headings, how much its edge must run along. */
const EDGE_SHARE = 0.7;
/** Of the breadth of that strip. The strokes of a label never cross so much of it. */
const RULE_SHARE = 0.9;

const found = new WeakMap<Sight['frame'], Grid[]>();

/** The largest first. */
export function gridsIn({ frame, screen }: Sight): Grid[] {
  const known = found.get(frame);
  if (known) return known;
  const words = textElements(screen).flatMap((element) => element.words);
  const numbers = numberRuns(words);
  let luma: Plane | undefined;
  const grids = letterRuns(words).flatMap((letters) => {
    for (const run of numbers) {
      const beside = run.filter(({ box }) => box.y > bottom(letters[0].box) && right(box) < letters[0].box.x);
      const grid = beside.length > 1 && gridOf((luma ??= lumaOf(frame)), letters, beside);
      if (grid) return [grid];
    }
    return [];
  });
  // Cells that hold A, B, C beside 1, 2, 3 are no grid of their own.
  const outermost = grids
    .sort((a, b) => b.box.width * b.box.height - a.box.width * a.box.height)
    .filter((grid, index) => grids.slice(0, index).every(({ box }) => within([grid], box).length === 0));
  found.set(frame, outermost);
  return outermost;
}

const usual = (labels: readonly Label[], measure: (box: Box) => number): number =>
  quantile(
    labels.map(({ box }) => measure(box)),
    0.5,
  );

function gridOf(luma: Plane, letters: readonly Label[], numbers: readonly Label[]): Grid | undefined {
  const [xs, ys] = [new Ruler(luma, 'x'), new Ruler(luma, 'y')];
  const unit = Math.min(...[letters, numbers].map((labels) => usual(labels, ({ height }) => height)));
  const thickness = Math.max(2, Math.round(unit / 3));
  const letterFoot = usual(letters, bottom);
  const [numberMiddle, numberEnd] = [usual(numbers, (box) => centre(box).x), usual(numbers, right)];
  const top = ys
    .rules({ start: letterFoot, end: letterFoot + 2 * unit }, xs.along(boxAround(letters)), EDGE_SHARE, 2)
    .at(0);
  const left = xs
    .rules({ start: numberEnd, end: numberEnd + 4 * unit }, ys.along(boxAround(numbers)), EDGE_SHARE, 2)
    .at(0);
  if (!top || !left) return undefined;

  // Rules between headings fade away from the cells, and a selection draws a bar along their other end.
  const letterBand = { start: letterFoot - Math.round(0.7 * unit), end: Math.max(letterFoot + 2, top.start - 1) };
  const letterInk = { start: letterFoot - unit, end: letterFoot };
  const isLettered = (track: Stretch): boolean => {
    const ink = xs.inkIn(inset(track, thickness), letterInk);
    return ink !== undefined && lengthOf(ink) < 4 * unit && Math.abs(midpoint(ink) - midpoint(track)) <= thickness;
  };
  const upright = [left, ...xs.rules({ start: left.end + unit, end: xs.length }, letterBand, RULE_SHARE, thickness)];
  const columns = tracksOf({
    ruler: xs,
    labels: letters,
    rules: withoutStems(upright, isLettered),
    limit: xs.length,
    spell: columnLetters,
    isWhole: isLettered,
  });
  const margin = left.start - numberMiddle;
  const numberBand = { start: Math.max(0, numberMiddle - Math.round(margin / 3)), end: left.start - 1 };
  const numberInk = { start: Math.max(0, numberMiddle - (unit >> 1)), end: numberMiddle + (unit >> 1) };
  const rowRules = ys.rules({ start: top.end + thickness, end: ys.length }, numberBand, RULE_SHARE, thickness);
  const steps = numbers.slice(1).map(({ box }, at) => bottom(box) - bottom(numbers[at].box));
  const lowest = quantile(steps, 0.25);
  const rows = tracksOf({
    ruler: ys,
    labels: numbers,
    rules: [top, ...rowRules],
    limit: ys.length,
    spell: String,
    isWhole: (track) => {
      const ink = lengthOf(track) >= 0.9 * lowest - 2 ? ys.inkIn(inset(track, 1), numberInk) : undefined;
      return ink !== undefined && Math.abs(lengthOf(ink) - unit) <= thickness && ink.end < track.end - 1;
    },
  })?.filter(({ partial }) => !partial);
  if (!columns?.length || !rows?.length || !isRegular(letters, columns, xs) || !isRegular(numbers, rows, ys))
    return undefined;
  const box = boxFromEdges(
    Math.max(0, numberMiddle - margin),
    Math.max(0, 2 * letterFoot - unit - top.start),
    columns[columns.length - 1].end,
    rows[rows.length - 1].end,
  );
  return letters.filter((label) => isCentred(label, columns, xs)).length > letters.length / 2
    ? { box, columns, rows, luma }
    : undefined;
}

const inset = ({ start, end }: Stretch, by: number): Stretch => ({ start: start + by, end: end - by });

/** The stem of a J can reach as far as a rule does. It stands in the middle of its column, and is its only ink. */
function withoutStems(rules: readonly Rule[], isLettered: (track: Stretch) => boolean): Rule[] {
  return rules.filter((rule, index) => {
    if (index === 0 || index === rules.length - 1) return true;
    const [start, end] = [rules[index - 1].end, rules[index + 1].start];
    return (
      !isLettered({ start, end }) || isLettered({ start, end: rule.start }) || isLettered({ start: rule.end, end })
    );
  });
}

/** Numbers that happen to ascend hardly ever count on by one. Those of a sheet do, unless a filter hides rows. */
function isRegular(labels: readonly Label[], tracks: readonly Track[], ruler: Ruler): boolean {
  const countsOn = tracks.slice(1).some(({ number }, at) => number === tracks[at].number + 1);
  const spacing = lengthOf(ruler.along(boxAround(labels))) / tracks.length;
  return (countsOn || labels.length > 8) && spacing > labels[0].box.height / 2;
}

function isCentred({ value, box }: Label, columns: readonly Track[], ruler: Ruler): boolean {
  const column = columns.find(({ number }) => number === value);
  return column !== undefined && Math.abs(midpoint(column) - midpoint(ruler.along(box))) <= box.height / 2;
}
