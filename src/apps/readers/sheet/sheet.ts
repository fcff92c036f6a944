import { area, intersection } from '../../../core/geometry.js';
import type { Direction } from '../../../core/gesture.js';
import type { Reader, Span } from '../reader.js';
import { cellsOf, rowLine } from '../table-rows.js';
import { parseRange, type Address } from './address.js';
import { cellsIn, type Cell } from './cells.js';
import { lookCloser } from './closer-look.js';
import { gridsIn } from './grid.js';
import { rowsOf, type Rows } from './rows.js';

/** A spreadsheet's grid. Its headings name every cell, wherever it is scrolled to. */
export const sheet: Reader<Cell> = {
  origin: 'up',
  scrollsSideways: true,
  find: (sight, within) => gridsIn(sight).flatMap(({ box }) => (intersection(box, within) ? [box] : [])),
  // The headings grow with their numbers, so the grid is found anew in every frame.
  scan(sight, box) {
    const grid = gridsIn(sight).find((each) => {
      const shared = intersection(each.box, box);
      return shared !== undefined && 2 * area(shared) > Math.min(area(box), area(each.box));
    });
    return grid ? cellsIn(sight, grid) : [];
  },
  refine: (cells, _, read) => lookCloser(cells, read),
  assemble: (cells) => rowsOf(cells),
  span,
  tell: (items) => items.map((item) => `${String(item.row)} ${rowLine(cellsOf(item))}`),
};

function span(from: string | undefined, to: string | undefined): Span<Cell> {
  const { first, last } = parseRange(from, to);
  return {
    endsIn(cells: readonly Cell[], direction: Direction): boolean {
      const axis = direction === 'up' || direction === 'down' ? 'row' : 'column';
      const whole = cells.filter(({ atEdge }) => !atEdge);
      if (direction === 'up' || direction === 'left') return startOf(whole, axis) <= first[axis];
      // A sheet scrolls on for ever, so with no bound it ends at a screen with nothing on it.
      if (!last) {
        const start = startOf(cells, axis);
        return cells.length > 0 && cells.every((cell) => cell.text === '' || cell[axis] < start);
      }
      return whole.some((cell) => cell[axis] >= last[axis]) || cells.some((cell) => cell[axis] > last[axis]);
    },
    keep({ cells }: Rows) {
      const rows = rowsOf(cells, { first, last });
      const unbounded = last ? [] : ['With no last cell given, what lies beyond an empty screen is not looked for.'];
      return { ...rows, notes: [...(rows.notes ?? []), ...unbounded] };
    },
  };
}

/** Where the part that scrolls begins: frozen rows or columns stand before the first jump in the numbers. */
function startOf(cells: readonly Address[], axis: keyof Address): number {
  const numbers = [...new Set(cells.map((cell) => cell[axis]))].sort((a, b) => a - b);
  return numbers.find((number, at) => at > 0 && number > numbers[at - 1] + 1) ?? numbers.at(0) ?? Infinity;
}
