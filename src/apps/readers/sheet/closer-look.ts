/** Reads each cell's text again, apart from the grid lines and the neighbours that it all but touches. */
import type { Plane } from '../../../ocr/plane.js';
import type { CellText } from '../table-rows.js';
import { doubtsOf, type Cell } from './cells.js';
import { readApart, type Read } from './contact-sheet.js';

const ENLARGED = { x: 2.3, y: 2 };
/** In small type these two look the same. */
const RUN_TOGETHER = /m|rn/;
/** Too narrow a column shows these in place of a number. */
const NO_ROOM = /^#{2,}$/;

/** Where that is doubtful, or differs from what the whole frame gave, an enlarged picture has the third vote. */
export async function lookCloser(cells: readonly Cell[], read: Read): Promise<Cell[]> {
  const inked = cells.flatMap((cell) => (cell.picture ? [{ cell, picture: cell.picture }] : []));
  const second = await readApart(
    inked.map(({ picture }) => picture),
    read,
  );
  const votes = new Map(inked.map(({ cell }, at): [Cell, CellText[]] => [cell, [second[at], cell]]));
  const open = inked.filter(
    ({ cell }, at) => second[at].doubtful === true || second[at].text !== cell.text || RUN_TOGETHER.test(cell.text),
  );
  const third = await readApart(
    open.map(({ picture }) => enlarged(picture)),
    read,
  );
  open.forEach(({ cell }, at) => votes.get(cell)?.splice(1, 0, third[at]));
  return cells.map((cell) => {
    const readings = votes.get(cell);
    if (!readings) return cell;
    const { text, doubtful } = elect(readings);
    const closer = { ...cell, picture: undefined, text, doubtful, cut: cell.cut === true || NO_ROOM.test(text) };
    return { ...closer, doubts: doubtsOf(closer) };
  });
}

/** The most trusted reading comes first. A text is sure when the two closer looks agree on it, and two are sure of it. */
function elect(readings: readonly CellText[]): CellText {
  const weightOf = (text: string): number =>
    text === '' ? 0 : readings.reduce((sum, each) => sum + (each.text === text ? (each.doubtful ? 1 : 1.5) : 0), 0);
  const { text } = readings.reduce((best, each) => (weightOf(each.text) > weightOf(best.text) ? each : best));
  const [closer, next] = readings;
  const isSure =
    closer.text === text && next.text === text && !closer.doubtful && (readings.length === 2 || !next.doubtful);
  return { text, doubtful: !isSure };
}

/** Wider than it is higher, which parts letters that touch. */
function enlarged({ width, height, values }: Plane): Plane {
  const size = { width: Math.round(ENLARGED.x * width), height: Math.round(ENLARGED.y * height) };
  const at = (x: number, y: number): number =>
    x < 0 || x >= width ? 0 : (values.at(y < 0 ? Infinity : y * width + x) ?? 0);
  const larger = Uint8Array.from({ length: size.width * size.height }, (_, index) => {
    const x = ((index % size.width) + 0.5) / ENLARGED.x - 0.5;
    const y = (Math.floor(index / size.width) + 0.5) / ENLARGED.y - 0.5;
    const [left, top] = [Math.floor(x), Math.floor(y)];
    const along = (row: number): number => at(left, row) * (1 - x + left) + at(left + 1, row) * (x - left);
    return along(top) * (1 - y + top) + along(top + 1) * (y - top);
  });
  return { ...size, values: larger };
}
