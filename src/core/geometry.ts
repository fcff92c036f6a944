export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Whole pixels; the right and bottom edges lie just outside. */
export interface Box extends Point, Size {}

export const right = (box: Box): number => box.x + box.width;
export const bottom = (box: Box): number => box.y + box.height;
export const area = (size: Size): number => size.width * size.height;

export function boxFromEdges(left: number, top: number, rightEdge: number, bottomEdge: number): Box {
  return { x: left, y: top, width: rightEdge - left, height: bottomEdge - top };
}

export function boundsOf({ width, height }: Size): Box {
  return { x: 0, y: 0, width, height };
}

export function centre(box: Box): Point {
  return { x: box.x + (box.width >> 1), y: box.y + (box.height >> 1) };
}

export function containsPoint(box: Box, { x, y }: Point): boolean {
  return x >= box.x && x < right(box) && y >= box.y && y < bottom(box);
}

/** Columns that both boxes cover; when negative, the gap between them. */
export function overlapX(a: Box, b: Box): number {
  return Math.min(right(a), right(b)) - Math.max(a.x, b.x);
}

/** Rows that both boxes cover; when negative, the gap between them. */
export function overlapY(a: Box, b: Box): number {
  return Math.min(bottom(a), bottom(b)) - Math.max(a.y, b.y);
}

export function intersection(a: Box, b: Box): Box | undefined {
  const width = overlapX(a, b);
  const height = overlapY(a, b);
  return width > 0 && height > 0 ? { x: Math.max(a.x, b.x), y: Math.max(a.y, b.y), width, height } : undefined;
}

export function union(a: Box, b: Box): Box {
  return boxFromEdges(
    Math.min(a.x, b.x),
    Math.min(a.y, b.y),
    Math.max(right(a), right(b)),
    Math.max(bottom(a), bottom(b)),
  );
}

export function grow(box: Box, byX: number, byY: number = byX): Box {
  return { x: box.x - byX, y: box.y - byY, width: box.width + 2 * byX, height: box.height + 2 * byY };
}

export function translate(box: Box, by: Point): Box {
  return { x: box.x + by.x, y: box.y + by.y, width: box.width, height: box.height };
}
