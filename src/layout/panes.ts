import { bottom, boxFromEdges, grow, intersection, right, union, type Box } from '../core/geometry.js';
import type { Line } from '../ocr/reading.js';
import { cover, edgesBetween, passes, THICKNESS, type Edge, type Edges } from './edges.js';
import { boxAround, textHeight, within, type Boxed } from './lines.js';
import { isTableRule, sidesOf } from './sides.js';

export interface Area {
  readonly box: Box;
  readonly lines: readonly Line[];
  readonly marks: readonly Boxed[];
}

/** A divider may be broken, by a selected row or a pop-up, but runs along this share of what it divides. */
const MIN_COVER = 0.8;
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
    const bands = cutIntoBands(area, extent, edges);
    if (bands.length > 1) return rejoin(bands.map(split), area, minHeight);
    const columns = cutIntoColumns(area, extent, edges);
    return columns.length > 1 ? columns.flatMap(split) : [area];
  };
  return split(whole).filter(({ lines, marks }) => lines.length + marks.length > 0);
}

function cutIntoBands(area: Area, extent: Box, edges: Edges): Area[] {
  const uprights = edgesBetween(edges.vertical, extent.x, right(extent));
  const cuts = dividers(edges.horizontal, extent.y, bottom(extent), extent.x, right(extent)).filter(
    (y) => !uprights.some((edge) => passes(edge, y)),
  );
  const { box } = area;
  return [box.y, ...cuts].map((top, index) =>
    partOf(area, boxFromEdges(box.x, top, right(box), cuts.at(index) ?? bottom(box))),
  );
}

function cutIntoColumns(area: Area, extent: Box, edges: Edges): Area[] {
  const { box } = area;
  const strip = (from: number, to: number): Area => partOf(area, boxFromEdges(from, box.y, to, bottom(box)));
  const columns: Area[] = [];
  let start = box.x;
  for (const x of dividers(edges.vertical, extent.x, right(extent), extent.y, bottom(extent))) {
    const [before, after] = [strip(start, x), strip(x, right(box))];
    if (!standsAlone(before) || !standsAlone(after)) continue;
    if (isTableRule(sidesOf(area.lines, x), box.y, bottom(box), edges)) continue;
    columns.push(before);
    start = x;
  }
  return [...columns, strip(start, right(box))];
}

/** Where, from `low` to `high`, edges run along most of the stretch from `start` to `end`. */
function dividers(edges: readonly Edge[], low: number, high: number, start: number, end: number): number[] {
  const candidates = edgesBetween(edges, low, high).filter((edge) => cover(edge, start, end) > 0);
  const found: number[] = [];
  for (const edge of candidates) {
    if (cover(edge, start, end) < (end - start) / 8 || edge.at - (found.at(-1) ?? -Infinity) <= THICKNESS) continue;
    const pieces = edgesBetween(candidates, edge.at - THICKNESS, edge.at + THICKNESS);
    const covered = pieces.reduce((sum, piece) => sum + cover(piece, start, end), 0);
    if (covered >= MIN_COVER * (end - start)) found.push(edge.at);
  }
  return found;
}

/** A scroll bar's arrows, or an avatar beside a card, are not a pane; a rail of icons is. */
function standsAlone({ lines, marks }: Area): boolean {
  return lines.length > 0 || marks.length >= 4;
}

/** Neighbouring bands that were not cut further read the same as one, so they stay apart only if both are tall. */
function rejoin(bands: readonly Area[][], whole: Area, minHeight: number): Area[] {
  const isList = bands.length > 4;
  const panes: Area[] = [];
  let open: Area | undefined;
  for (const parts of bands) {
    const [band] = parts;
    const staysApart = !open || (!isList && Math.min(open.box.height, band.box.height) >= minHeight);
    if (open && parts.length === 1 && !staysApart) {
      open = partOf(whole, union(open.box, band.box));
      panes[panes.length - 1] = open;
    } else {
      open = parts.length === 1 ? band : undefined;
      panes.push(...parts);
    }
  }
  return panes;
}

function partOf({ lines, marks }: Area, box: Box): Area {
  return { box, lines: within(lines, box), marks: within(marks, box) };
}
