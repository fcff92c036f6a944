import { cropFrame, type Frame } from '../../../core/frame.js';
import {
  bottom,
  boxFromEdges,
  centre,
  overlapX,
  overlapY,
  right,
  translate,
  union,
  type Box,
} from '../../../core/geometry.js';
import { difference, type Rgb } from '../../../layout/colours.js';
import { findEdges, THICKNESS, type Edge } from '../../../layout/edges.js';
import { fieldAround, linesIn } from '../../../layout/field.js';
import { textHeight, within } from '../../../layout/lines.js';
import { textElements } from '../../../layout/screen.js';
import type { Sight } from '../../../layout/view.js';
import { Lines } from '../../phrases.js';
import type { RegionRules } from '../../profile.js';
import { columnsOf, FAINTEST_FILL, fillBehind, shareOf, type Ground } from './bubbles.js';

/** In text heights. */
const TALLEST_HEADER = 12;
const ROOM_UNDER_COMPOSE = 6;
/** Of the thread's width. The rule under its header is longer, and its bubbles leave wider margins. */
const WIDEST_BUBBLE = 0.93;
/** Of a pane's width. The rest may be a neighbour's scroll bar. */
const SAME_COLUMN = 0.9;

/** The edge that many bubbles share can pass for that of a pane, so the sides are where the thread's colour ends. */
export function wholeWidthOf(frame: Frame, pane: Box, { colour, x }: Ground, area: Box): Box {
  const showsGround = (column: number): boolean =>
    shareOf(frame, pane, column, colour) > (column >= pane.x && column < right(pane) ? 0.03 : 0.25);
  let [left, end] = [x, x + 1];
  while (left > area.x && showsGround(left - 1)) left--;
  while (end < right(area) && showsGround(end)) end++;
  return boxFromEdges(left, pane.y, end, bottom(pane));
}

/** So can the top or the foot of one wide bubble, but there the thread's colour runs on past both its ends. */
export function wholeHeightOf(frame: Frame, pane: Box, panes: readonly Box[], ground: Rgb): Box {
  const isOpen = (y: number): boolean => {
    const seam = { ...pane, y: y - THICKNESS, height: 2 * THICKNESS };
    const open = columnsOf(seam).filter((x) => shareOf(frame, seam, x, ground) === 1);
    const margin = (1 - WIDEST_BUBBLE) * pane.width;
    return open.length > 0 && open[0] < pane.x + margin && open[open.length - 1] > right(pane) - margin;
  };
  const stack = panes
    .filter((other) => overlapX(other, pane) > SAME_COLUMN * other.width)
    .map(({ y, height }) => ({ ...pane, y, height }))
    .sort((a, b) => a.y - b.y);
  const join = (whole: Box, next: Box): Box =>
    overlapY(whole, next) === 0 && isOpen(Math.max(whole.y, next.y)) ? union(whole, next) : whole;
  return stack.reduceRight(join, stack.reduce(join, pane));
}

/** A conversation's pane less its header and its compose box. `hasHint` when the compose box shows its hint. */
export function threadIn(sight: Sight, pane: Box, ground: Rgb, rules: RegionRules): { box: Box; hasHint: boolean } {
  const lines = linesIn(sight.screen, pane);
  const unit = textHeight(lines);
  const hint = new Lines(within(textElements(sight.screen), pane))
    .showing(rules.over)
    .map(({ box }) => box)
    .sort((a, b) => b.y - a.y)
    .at(0);
  const levelEdges = (strip: Box): Edge[] => {
    const ink = within(lines, strip).map(({ box }) => translate(box, { x: -strip.x, y: -strip.y }));
    return findEdges(cropFrame(sight.frame, strip), ink).horizontal.map((edge) => ({ ...edge, at: edge.at + strip.y }));
  };

  const head = { ...pane, height: Math.min(pane.height >> 1, TALLEST_HEADER * unit) };
  const rule = levelEdges(head).findLast(({ start, end }) => end - start > WIDEST_BUBBLE * pane.width);
  const title = lines
    .filter(({ box, text }) => box.y < pane.y + 3 * unit && box.x < pane.x + 8 * unit && !/\d:\d\d/.test(text))
    .find((line) => difference(fillBehind(sight.frame, line), ground) < FAINTEST_FILL)?.box;
  const top = rule && rule.at > pane.y + unit ? rule.at + 2 : title ? bottom(title) + (unit >> 1) : pane.y;

  const lowerHalf = boxFromEdges(pane.x, centre(pane).y, right(pane), bottom(pane));
  const foot = hint ? topOfField(sight, hint) : topOfLowestBox(levelEdges(lowerHalf), pane, unit);
  return { box: boxFromEdges(pane.x, top, right(pane), Math.max(top + 1, foot - 2)), hasHint: hint !== undefined };
}

function topOfField({ frame }: Sight, hint: Box): number {
  const { y } = fieldAround(frame, centre(hint));
  return hint.y - y < 3 * hint.height ? y - 1 : hint.y - hint.height;
}

/** A draft hides the hint, but its box is still the lowest wide one. */
function topOfLowestBox(edges: readonly Edge[], pane: Box, unit: number): number {
  const wide = edges.filter(({ start, end }) => end - start > 0.4 * pane.width && end - start < 0.97 * pane.width);
  const lowest = wide.at(-1);
  if (!lowest || lowest.at < bottom(pane) - ROOM_UNDER_COMPOSE * unit) return bottom(pane);
  const isOtherSide = ({ at, start, end }: Edge): boolean =>
    at < lowest.at - unit && Math.abs(start - lowest.start) < unit && Math.abs(end - lowest.end) < unit;
  return (wide.findLast(isOtherSide) ?? lowest).at;
}
