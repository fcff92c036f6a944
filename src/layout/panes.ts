import { bottom, boxFromEdges, grow, intersection, right, union, type Box } from '../core/geometry.js';
import type { Line } from '../ocr/reading.js';
import { dividers, edgesBetween, passes, THICKNESS, type Edge, type Edges } from './edges.js';
import { boxAround, textHeight, within, type Boxed } from './lines.js';
import { isTableRule } from './sides.js';

interface Area {
  readonly box: Box;
  readonly lines: readonly Line[];
  readonly marks: readonly Boxed[];
}

/** A divider may be broken, by a selected row or a pop-up, but runs along this share of what it divides. */
const MIN_COVER = 0.8;
/** Of the area's width. A small table's rules may be as wide as all the text, yet they divide nothing. */
const MIN_RULE_SPAN = 2 / 3;
/** In text heights. Anything lower is a bar or a list's row, whose separators make no panes. */
const MIN_PANE_HEIGHT = 8;

/** Cuts an area along its dividers, again and again. The parts come in reading order. */
export function findPanes(whole: Area, edges: Edges): Area[] {
  const minHeight = MIN_PANE_HEIGHT * textHeight(whole.lines);

  const split = (area: Area): Area[] => {
    if (area.lines.length === 0 || area.box.height < minHeight) return [area];
    // Dividers are sought strictly inside the area, so that every cut makes it smaller.
    const extent = intersection(boxAround([...area.lines, ...area.marks]), grow(area.box, -1));
    if (!extent) return [area];
    const rules = bandRules(area, extent, edges, minHeight);
    if (rules.length > 0) return splitBands(area, rules);
    // Beside a single row of text, a button's border would pass for a divider.
    const uprights = columnDividers(area, extent, edges).filter(({ start, end }) => end - start >= minHeight / 2);
    if (uprights.length === 0) return [area];
    const ends = looseEnds(area, extent, uprights);
    if (ends.length > 0) return splitBands(area, ends);
    const cuts = uprights.filter((edge) => !cutsText(edge, area.lines));
    if (cuts.length === 0) return [area];
    const starts = [area.box.x, ...cuts.map(({ at }) => at)];
    return starts.flatMap((x, index) => split(columnOf(area, x, starts.at(index + 1))));
  };
  const splitBands = (area: Area, cuts: readonly number[]): Area[] => {
    const { box } = area;
    const bands = [box.y, ...cuts].map((top, index) =>
      partOf(area, boxFromEdges(box.x, top, right(box), cuts.at(index) ?? bottom(box))),
    );
    return rejoin(bands.map(split), area, minHeight);
  };
  return split(whole).filter(({ lines, marks }) => lines.length + marks.length > 0);
}

/** Level dividers, less those in a grid: upright ones run through them, or go on beyond a selected row. */
function bandRules({ box }: Area, extent: Box, edges: Edges, reach: number): number[] {
  const uprights = edgesBetween(edges.vertical, extent.x, right(extent));
  const levels = edgesBetween(edges.horizontal, extent.y, bottom(extent));
  const wide = dividers(levels, box.x, right(box), MIN_RULE_SPAN);
  return dividers(levels, extent.x, right(extent), MIN_COVER)
    .map(({ at }) => at)
    .filter((y) => wide.some(({ at }) => Math.abs(at - y) <= THICKNESS))
    .filter((y) => !uprights.some((edge) => passes(edge, y)))
    .filter((y) => dividers(uprights, y - reach, y + reach, MIN_COVER).length < 2);
}

function columnDividers(area: Area, extent: Box, edges: Edges): Edge[] {
  const candidates = edgesBetween(edges.vertical, extent.x, right(extent));
  const found: Edge[] = [];
  for (const edge of dividers(candidates, extent.y, bottom(extent), MIN_COVER)) {
    const sides = [columnOf(area, found.at(-1)?.at ?? area.box.x, edge.at), columnOf(area, edge.at)];
    if (sides.every(standsAlone) && !isTableRule(area.lines, edge, edges)) found.push(edge);
  }
  return found;
}

/** Text above or below the ends of all the dividers is a bar of its own, even with no rule to say so. */
function looseEnds({ lines }: Area, extent: Box, uprights: readonly Edge[]): number[] {
  const top = Math.min(...uprights.map(({ start }) => start));
  const end = Math.max(...uprights.map((edge) => edge.end));
  return [
    ...(top > extent.y && lines.some(({ box }) => bottom(box) < top) ? [top] : []),
    ...(end < bottom(extent) && lines.some(({ box }) => box.y > end) ? [end] : []),
  ];
}

/** Cutting beyond the divider's ends would part a heading or a tool bar that runs across it. */
function cutsText({ at, start, end }: Edge, lines: readonly Line[]): boolean {
  const across = lines.filter(({ box }) => box.x < at - THICKNESS && right(box) > at + THICKNESS);
  return across.length > 2 || across.some(({ box }) => bottom(box) < start || box.y > end);
}

function columnOf(area: Area, from: number, to = right(area.box)): Area {
  return partOf(area, boxFromEdges(from, area.box.y, to, bottom(area.box)));
}

/** A scroll bar's arrows, or an avatar beside a card, are not a pane; a rail of icons is. */
function standsAlone({ lines, marks }: Area): boolean {
  return lines.some(({ text }) => text.length > 2) || lines.length + marks.length >= 4;
}

/** Neighbouring bands that were not cut further read the same as one, so they stay apart only if both are tall. */
function rejoin(bands: readonly Area[][], whole: Area, minHeight: number): Area[] {
  const isList = bands.length > 4;
  const panes: Area[] = [];
  bands.forEach((parts, index) => {
    const pair = index === 0 ? [] : [...bands[index - 1], ...parts];
    const joins = index > 0 && pair.length === 2 && (isList || pair.some(({ box }) => box.height < minHeight));
    if (joins) panes.push(partOf(whole, union(panes.splice(-1)[0].box, parts[0].box)));
    else panes.push(...parts);
  });
  return panes;
}

function partOf({ lines, marks }: Area, box: Box): Area {
  return { box, lines: within(lines, box), marks: within(marks, box) };
}
