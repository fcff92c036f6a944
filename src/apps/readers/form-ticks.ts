/** Tick boxes and radio buttons, from their pixels: OCR takes them for icons, for letters or for nothing. */
import { bottom, boundsOf, boxFromEdges, centre, grow, intersection, right, type Box } from '../../core/geometry.js';
import { tonesOf } from '../../ocr/finder/tones.js';
import type { Plane } from '../../ocr/plane.js';

export interface Tick {
  readonly box: Box;
  readonly checked: boolean;
}

/** Grey levels. */
const FAINTEST_OUTLINE = 28;
const FAINTEST_MARK = 56;
/** In heights of the label. */
const FURTHEST = 1.6;
const SIDE = { least: 0.75, most: 2.4 };
const SMALLEST_SIDE = 10;
const RAYS = 24;

/** The one that stands just before a label. */
export function tickBefore(luma: Plane, label: Box): Tick | undefined {
  const { height } = label;
  const reach = boxFromEdges(label.x - Math.ceil((FURTHEST + SIDE.most) * height), label.y, label.x - 1, bottom(label));
  const area = intersection(grow(reach, 0, height), boundsOf(luma));
  if (!area) return undefined;
  const { background } = tonesOf(luma, {
    ...label,
    x: Math.max(0, label.x - 2),
    width: Math.min(label.width, 3 * height),
  });
  const greyAt = (x: number, y: number): number => luma.values[Math.round(y) * luma.width + Math.round(x)];
  const isInk = (x: number, y: number): boolean => Math.abs(greyAt(x, y) - background) >= FAINTEST_OUTLINE;

  const { y } = centre(label);
  let x = right(area) - 1;
  // The box of a label can leave out the stem of its first letter.
  const isStem = (): boolean => label.x - x < height / 2 && shapeAt(x, y, area, isInk).width < height / 3;
  while (x >= area.x && (!isInk(x, y) || isStem())) x--;
  if (x < area.x || label.x - x > FURTHEST * height) return undefined;
  const box = shapeAt(x, y, area, isInk);
  const side = Math.min(box.width, box.height);
  const isSquare = Math.abs(box.width - box.height) <= 0.15 * side + 1;
  if (!isSquare || side < Math.max(SMALLEST_SIDE, SIDE.least * height) || side > SIDE.most * height) return undefined;

  const [middleX, middleY, radius] = [box.x + (box.width - 1) / 2, box.y + (box.height - 1) / 2, (side - 1) / 2];
  const ring = (share: number): [number, number][] =>
    Array.from({ length: RAYS }, (_, ray) => (2 * Math.PI * ray) / RAYS).map((angle) => [
      Math.min(right(box) - 1, Math.max(box.x, middleX + share * radius * Math.cos(angle))),
      Math.min(bottom(box) - 1, Math.max(box.y, middleY + share * radius * Math.sin(angle))),
    ]);
  const outline = [0.9, 1, 1.1, 1.2, 1.3, 1.4].map(ring);
  if (!outline[0].every((_, ray) => outline.some((points) => isInk(...points[ray])))) return undefined;
  const inside = [0, 0.2, 0.4, 0.55, 0.68].flatMap(ring).map((point) => greyAt(...point));
  const checked = Math.max(...inside) - Math.min(...inside) >= FAINTEST_MARK;
  // A plain disc is a bullet or a light.
  const isDisc =
    !checked &&
    isInk(middleX, middleY) &&
    Math.abs(greyAt(x - 1, y) - inside[0]) < FAINTEST_OUTLINE &&
    !isInk(box.x + 1, box.y + 1);
  return isDisc ? undefined : { box, checked };
}

/** The bounds of the ink that is joined to a point. */
function shapeAt(x: number, y: number, area: Box, isInk: (x: number, y: number) => boolean): Box {
  const seen = new Set([y * right(area) + x]);
  let [left, top, end, foot] = [x, y, x, y];
  for (const at of seen) {
    const [atX, atY] = [at % right(area), Math.floor(at / right(area))];
    [left, top, end, foot] = [Math.min(left, atX), Math.min(top, atY), Math.max(end, atX), Math.max(foot, atY)];
    for (let nextY = Math.max(area.y, atY - 1); nextY <= atY + 1 && nextY < bottom(area); nextY++)
      for (let nextX = Math.max(area.x, atX - 1); nextX <= atX + 1 && nextX < right(area); nextX++)
        if (isInk(nextX, nextY)) seen.add(nextY * right(area) + nextX);
  }
  return boxFromEdges(left, top, end + 1, foot + 1);
}
