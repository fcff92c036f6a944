import { bottom, boundsOf, centre, containsPoint, grow, overlapX, right, type Box } from '../core/geometry.js';
import { boxAround, sameRow } from './lines.js';
import type { Screen } from './screen.js';
import type { Relation } from './target.js';

/** Whether a box stands in that relation to the anchor. */
export function relationTest(screen: Screen, relation: Relation, anchor: Box): (box: Box) => boolean {
  const cell = cellAt(screen, anchor);
  // In a table, numbers at a column's right are still under the heading at its left.
  const inColumn = (box: Box): boolean => overlapX(box, cell?.column ?? grow(anchor, anchor.height)) > 0;
  switch (relation) {
    case 'right-of':
      return (box) => sameRow(box, anchor) && box.x >= right(anchor) - 1;
    case 'left-of':
      return (box) => sameRow(box, anchor) && right(box) <= anchor.x + 1;
    case 'above':
      return (box) => centre(box).y < anchor.y && inColumn(box);
    case 'below':
      return (box) => centre(box).y >= bottom(anchor) && inColumn(box);
    case 'row': {
      const pane = screen.panes.find(({ box }) => containsPoint(box, centre(anchor)))?.box ?? boundsOf(screen);
      return (box) => sameRow(box, cell?.row ?? anchor) && containsPoint(pane, centre(box));
    }
  }
}

function cellAt({ panes }: Screen, anchor: Box): { row: Box; column: Box } | undefined {
  for (const { kind, rows } of panes.flatMap(({ blocks }) => blocks)) {
    for (const row of kind === 'table' ? rows : []) {
      const index = row.findIndex(({ box }) => containsPoint(box, centre(anchor)));
      if (index >= 0) return { row: boxAround(row), column: boxAround(rows.map((cells) => cells[index])) };
    }
  }
  return undefined;
}
