import { boxFromEdges, type Box } from '../core/geometry.js';
import { cover, edgesBetween, passes, type Edge, type Edges } from './edges.js';

/** Smaller shapes, such as tick boxes, come from OCR as marks. */
const MIN_SIDE = 14;
const MAX_HEIGHT = 300;
/** How far a rounded corner sets a side back from the ends of the top and the bottom. */
const MAX_RADIUS = 16;
/** The ends of an edge are known no better than this. */
const SLACK = 8;

/** Outlined or filled rectangles, with square or rounded corners: fields, buttons, bubbles. */
export function findBoxes({ horizontal, vertical }: Edges): Box[] {
  const long = horizontal.filter(({ start, end }) => end - start >= MIN_SIDE);
  return long.flatMap((top) => {
    const base = edgesBetween(long, top.at + 1, top.at + MAX_HEIGHT).find(
      ({ start, end }) => Math.abs(start - top.start) <= SLACK && Math.abs(end - top.end) <= SLACK,
    );
    if (!base || base.at - top.at < MIN_SIDE) return [];
    const isSide = (edge: Edge): boolean => cover(edge, top.at, base.at) >= 0.4 * (base.at - top.at);
    const sides = edgesBetween(vertical, top.start - MAX_RADIUS, top.end + MAX_RADIUS).filter(isSide);
    const left = sides.findLast(({ at }) => at <= top.start + SLACK / 2);
    const right = sides.find(({ at }) => at >= top.end - SLACK / 2);
    if (!left || !right) return [];
    const isGridRow = sides.some(
      (edge) => edge.at > left.at && edge.at < right.at && (passes(edge, top.at) || passes(edge, base.at)),
    );
    return isGridRow ? [] : [boxFromEdges(left.at, top.at, right.at, base.at)];
  });
}
