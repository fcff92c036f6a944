import type { Piece } from '../../apps/readers/reader.js';
import { area, centre, intersection, translate, type Point } from '../../core/geometry.js';
import type { Axis } from './shift.js';

/** Pixels by which two sightings may disagree on where a piece is. */
const JITTER = 6;
const BAND = 32;

export const moved = (pieces: readonly Piece[], by: Point): Piece[] =>
  pieces.map((piece) => ({ ...piece, box: translate(piece.box, by) }));

/** Where two sets of pieces meet. `sign` is 1 when the fresh ones lie further right or down. */
export interface Seam {
  readonly axis: Axis;
  readonly at: number;
  readonly sign: number;
}

/**
 * Each set gives what lies on its side of the seam. Nothing is matched by its text, so identical rows stay as many as
 * they are; and what was cut by a frame's edge, lay under a sticky header or has since changed is left behind.
 */
export function joined(old: readonly Piece[], fresh: readonly Piece[], { axis, at, sign }: Seam): Piece[] {
  const past = ({ box }: Piece): number => sign * (centre(box)[axis] - at);
  const placed = (pieces: readonly Piece[]): Piece[] => pieces.filter(({ key }) => key === undefined);
  const [inOld, inFresh] = [old, fresh].map((pieces) => twinFinder(placed(pieces)));
  const surer = (piece: Piece, twin: Piece | undefined): Piece =>
    twin && twin.doubts < piece.doubts && twin.box.height >= piece.box.height && twin.box.width >= piece.box.width - 2
      ? twin
      : piece;
  const isKeptInOld = (piece: Piece | undefined): boolean => piece !== undefined && past(piece) < JITTER;
  return [
    ...placed(old)
      .filter(isKeptInOld)
      .map((piece) => surer(piece, inFresh(piece))),
    ...placed(fresh)
      .filter((piece) => past(piece) > -JITTER && !isKeptInOld(inOld(piece)))
      .map((piece) => surer(piece, inOld(piece))),
    ...surestByKey([...old, ...fresh]),
  ];
}

function surestByKey(pieces: readonly Piece[]): Piece[] {
  const byKey = new Map<string, Piece>();
  for (const piece of pieces)
    if (piece.key !== undefined && piece.doubts < (byKey.get(piece.key)?.doubts ?? Infinity))
      byKey.set(piece.key, piece);
  return [...byKey.values()];
}

/** Finds the piece in nearly the same place as a given one. */
function twinFinder(pieces: readonly Piece[]): (piece: Piece) => Piece | undefined {
  const bandOf = ({ box }: Piece): number => Math.floor(centre(box).y / BAND);
  const bands = new Map<number, Piece[]>();
  for (const piece of pieces) bands.set(bandOf(piece), [...(bands.get(bandOf(piece)) ?? []), piece]);
  return (piece) =>
    [0, -1, 1]
      .flatMap((step) => bands.get(bandOf(piece) + step) ?? [])
      .find(({ box }) => {
        const shared = intersection(box, piece.box);
        return shared && 2 * area(shared) > Math.min(area(box), area(piece.box));
      });
}

/** The pieces of one pass up or down a region. Each frame is joined only to those near it, so the cost stays linear. */
export class Strip {
  private readonly behind: Piece[] = [];
  private near: Piece[] = [];

  constructor(private readonly viewHeight: number) {}

  add(fresh: readonly Piece[], seam: Seam | undefined): void {
    const all = seam ? joined(this.near, fresh, seam) : [...fresh];
    const isBehind = ({ box }: Piece): boolean => seam !== undefined && seam.sign * (seam.at - box.y) > this.viewHeight;
    this.behind.push(...all.filter(isBehind));
    this.near = all.filter((piece) => !isBehind(piece));
  }

  get size(): number {
    return this.behind.length + this.near.length;
  }

  get pieces(): Piece[] {
    const all = [...this.behind, ...this.near];
    return [...all.filter(({ key }) => key === undefined), ...surestByKey(all)];
  }
}
