import { cropFrame } from '../../core/frame.js';
import { bottom, boxFromEdges, intersection, overlapX, right, type Box } from '../../core/geometry.js';
import { dividers, edgesBetween, findEdges } from '../../layout/edges.js';
import { textHeight } from '../../layout/lines.js';
import type { Block, Pane } from '../../layout/screen.js';
import type { Sight } from '../../layout/view.js';

/** In text heights. */
const WIDEST_SCROLL_BAR = 2;
const FURTHEST_HEADER = 2.5;

/** Where tables scroll, the fullest first: across their pane, from the header down to whatever follows. */
export function tablePlaces(sight: Sight, area: Box): Box[] {
  const fullness = ({ rows }: Block): number => rows.flat().filter(({ text }) => text !== '').length;
  return sight.screen.panes
    .flatMap((pane) => pane.blocks.map((block) => ({ pane, block })))
    .filter(({ block }) => block.kind === 'table' && intersection(block.box, area))
    .sort((a, b) => fullness(b.block) - fullness(a.block))
    .flatMap(({ pane, block }) => intersection(placeOf(block, pane, sight), area) ?? []);
}

function placeOf(table: Block, pane: Pane, { frame, screen }: Sight): Box {
  const unit = textHeight(table.rows.flat().filter(({ text }) => text !== ''));
  const others = pane.blocks.filter((block) => block !== table).map(({ box }) => box);
  const isBeside = (box: Box): boolean => box.y < bottom(table.box) && bottom(box) > table.box.y;
  const beside = others.filter((box) => isBeside(box) && box.height > 3 * unit);
  const left = Math.max(pane.box.x, ...beside.map(right).filter((x) => x <= table.box.x));
  const end = Math.min(right(pane.box), ...beside.map(({ x }) => x).filter((x) => x >= right(table.box)));
  // A row that the pane's edge cuts is read as loose text, and does not end the table.
  const below = others.filter((box) => box.y >= bottom(table.box) && overlapX(box, table.box) > 0);
  const foot = Math.min(bottom(pane.box), ...below.map(({ y }) => y).filter((y) => y < bottom(pane.box) - 3 * unit));
  const header = screen.panes
    .flatMap(({ blocks }) => blocks)
    .find((block) => block !== table && isHeaderOf(table, block, unit));
  const top = Math.max(0, (header ?? table).box.y - Math.ceil(unit / 3));
  return withoutScrollBar(boxFromEdges(left, top, end, foot), frame, unit);
}

/** A header with a background of its own can fall into another pane than its rows. */
function isHeaderOf({ box, rows }: Block, candidate: Block, unit: number): boolean {
  const gap = box.y - bottom(candidate.box);
  const [headings] = candidate.rows;
  const linesUp = ({ box: heading }: (typeof headings)[number]): boolean =>
    rows[0].some(
      (cell) => Math.min(Math.abs(cell.box.x - heading.x), Math.abs(right(cell.box) - right(heading))) < unit,
    );
  const matching = headings.filter(linesUp).length;
  return (
    gap >= 0 &&
    gap < FURTHEST_HEADER * unit &&
    candidate.rows.length === 1 &&
    matching > 1 &&
    matching >= 0.6 * rows[0].length
  );
}

function withoutScrollBar(box: Box, frame: Sight['frame'], unit: number): Box {
  const { vertical } = findEdges(cropFrame(frame, box), []);
  const nearEnd = edgesBetween(vertical, box.width - WIDEST_SCROLL_BAR * unit, box.width);
  return { ...box, width: dividers(nearEnd, 0, box.height, 0.8).at(0)?.at ?? box.width };
}
