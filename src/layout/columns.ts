import { bottom, centre, right } from '../core/geometry.js';
import type { Line } from '../ocr/reading.js';
import { cover, edgesBetween, THICKNESS, type Edge, type Edges } from './edges.js';
import { gapsIn, growRun, middleOf, narrow, widthOf, type Run } from './gutters.js';
import { boxAround, groupRows, isRuledOff, partition, textHeight } from './lines.js';
import type { Row } from './screen.js';
import { areColumns, isTableRule, sidesOf } from './sides.js';

/** Lines that stand side by side with `x` between them, and are read one side after the other. */
interface Split {
  readonly x: number;
  readonly lines: readonly Line[];
}

/** In text heights. */
const MIN_GUTTER = 1.2;

/** Orders a pane's lines into parts that can each be read row by row: cards, pop-ups and columns come apart. */
export function separateColumns(lines: readonly Line[], edges: Edges): Row[][] {
  if (lines.length === 0) return [];
  const rows = groupRows(lines);
  const split = splitAtEdge(lines, edges) ?? splitAtGutter(rows, edges);
  if (!split) return [rows];
  const beside = new Set(split.lines);
  const middle = centre(boxAround(split.lines)).y;
  const [above, below] = partition(
    lines.filter((line) => !beside.has(line)),
    ({ box }) => centre(box).y < middle,
  );
  const sides = partition(split.lines, ({ box }) => centre(box).x < split.x);
  return [above, ...sides, below].flatMap((part) => separateColumns(part, edges));
}

/** The side of a card, a menu or a dialog: too short to make a pane, but text does not run across it. */
function splitAtEdge(lines: readonly Line[], edges: Edges): Split | undefined {
  const extent = boxAround(lines);
  const minLength = 3 * textHeight(lines);
  const length = ({ start, end }: Edge): number => end - start;
  const candidates = edgesBetween(edges.vertical, extent.x, right(extent)).filter(
    (edge) => length(edge) >= minLength && cover(edge, extent.y, bottom(extent)) > 0,
  );
  const tableRules: Edge[] = [];
  for (const edge of candidates.sort((a, b) => length(b) - length(a))) {
    // The short pieces of a broken rule would be misjudged by themselves.
    if (tableRules.some(({ at }) => Math.abs(at - edge.at) <= THICKNESS)) continue;
    const beside = lines.filter(({ box }) => centre(box).y >= edge.start && centre(box).y < edge.end);
    const sides = sidesOf(beside, edge.at);
    if (Math.min(sides.left.length, sides.right.length) < 2) continue;
    if (!isTableRule(beside, edge, edges)) return { x: edge.at, lines: beside };
    tableRules.push(edge);
  }
  return undefined;
}

function splitAtGutter(rows: readonly Row[], edges: Edges): Split | undefined {
  const minWidth = MIN_GUTTER * textHeight(rows.flat());
  let tried: Run[] = [];
  for (const [seed, row] of rows.entries()) {
    tried = tried.filter(({ last }) => last >= seed);
    for (const gap of gapsIn(row).filter((each) => widthOf(each) >= minWidth)) {
      if (tried.some(({ gutters: [gutter] }) => gutter.left >= gap.left && gutter.right <= gap.right)) continue;
      const run = growRun(seed, [gap], rows.length, (index, neighbour, [gutter]) => {
        const free = narrow(gutter, rows[index]);
        return widthOf(free) >= minWidth && !isRuledOff(rows[index], rows[neighbour], middleOf(free), edges.horizontal)
          ? [free]
          : undefined;
      });
      tried.push(run);
      const split = { x: middleOf(run.gutters[0]), lines: rows.slice(run.first, run.last + 1).flat() };
      if (areColumns(sidesOf(split.lines, split.x))) return split;
    }
  }
  return undefined;
}
