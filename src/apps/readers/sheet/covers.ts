/** Where a chart, a picture or a dialog lies over the cells: its ink keeps to no row, in many places. */
import { area, grow, intersection, union } from '../../../core/geometry.js';
import type { Block, Layout, Slot } from './blocks.js';

/** In heights of a usual row. */
const REACH = 3;
const SMALLEST_COVER = 4;
const FEWEST_STRAYS = 3;
/** Rows or columns round a chart's plot that may hold its title, axes and legend. */
const WIDEST_MARGIN = 3;

export function coveredSlots(layout: Layout): Set<Slot> {
  const { blocks, unit } = layout;
  let clusters: Block[][] = [];
  for (const stray of blocks.filter(({ slots }) => slots[0].row !== slots[slots.length - 1].row)) {
    const around = grow(stray.ink, REACH * unit);
    const near = clusters.filter((cluster) => cluster.some(({ ink }) => intersection(ink, around)));
    clusters = [...clusters.filter((cluster) => !near.includes(cluster)), [stray, ...near.flat()]];
  }
  const isCover = (cluster: readonly Block[]): boolean => {
    const slots = cluster.flatMap((block) => block.slots);
    return (
      (cluster.length >= FEWEST_STRAYS || cluster.some(({ ink }) => ink.height > SMALLEST_COVER * unit)) &&
      area(cluster.map(({ ink }) => ink).reduce(union)) >= (SMALLEST_COVER * unit) ** 2 &&
      slots.some(({ column }) => column !== slots[0].column) &&
      // Text in merged cells keeps to no row either, but the grid shows round it.
      !mostly(slots, (slot) => layout.hasSide(slot))
    );
  };
  return new Set(clusters.filter(isCover).flatMap((cluster) => extentOf(cluster, layout)));
}

const mostly = (slots: readonly Slot[], holds: (slot: Slot) => boolean): boolean =>
  slots.filter(holds).length > 0.7 * slots.length;

/** On a sheet with grid lines, a cover reaches as far as it hides them. */
function extentOf(cluster: readonly Block[], layout: Layout): Slot[] {
  const inked = cluster.flatMap(({ slots }) => slots);
  const [rows, columns] = [inked.map(({ row }) => row), inked.map(({ column }) => column)];
  const sides = [Math.min(...rows), Math.max(...rows), Math.min(...columns), Math.max(...columns)];
  const slotsIn = ([top, foot, left, end]: readonly number[]): Slot[] =>
    top < 0 || left < 0 ? [] : layout.slots.slice(top, foot + 1).flatMap((row) => row.slice(left, end + 1));
  const isBare = (slot: Slot): boolean => !layout.hasSide(slot);
  if (mostly(layout.slots.flat(), isBare)) return slotsIn(sides);
  for (const [side, step] of [-1, 1, -1, 1].entries()) {
    for (let margin = 0; margin < WIDEST_MARGIN; margin++) {
      const strip = sides.map((at, index) => (index >> 1 === side >> 1 ? sides[side] + step : at));
      if (!mostly(slotsIn(strip), isBare)) break;
      sides[side] += step;
    }
  }
  return slotsIn(sides);
}
