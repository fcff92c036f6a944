import { bottom, boxFromEdges, centre, grow, intersection, right, type Box } from '../../../core/geometry.js';
import { fieldAround, rowsIn } from '../../../layout/field.js';
import { quantile, textOf } from '../../../layout/lines.js';
import { textElements } from '../../../layout/screen.js';
import type { Sight } from '../../../layout/view.js';
import { tonesOf } from '../../../ocr/finder/tones.js';
import { doubtsIn, marked } from '../fields.js';
import type { Item, Piece, Reader } from '../reader.js';
import { parseRange, type Address } from './address.js';
import { gridsIn, type Grid } from './grid.js';

interface Entry extends Piece {
  readonly item: Item;
}

/** In heights of the name's text: how far it may stand from the grid's corner, and how high its box may be. */
const FURTHEST = { right: 9, up: 14 };
const TALLEST_BOX = 5;
/** Grey levels. */
const FAINTEST_HIGHLIGHT = 6;

/** A name box shows capitals, so a small l in it is a 1, unless it stands first. */
const ADDRESS = /^([A-Z]{1,3}?|[l1|][A-Z]{0,2}?|0)([1-9l][\dlIO]{0,6})$/;

/** The fields over a sheet: with `fields = ["address"]` its name box, and otherwise its formula bar. */
export const sheetBar: Reader<Entry> = {
  origin: 'up',
  find: (sight, area, { fields }) =>
    gridsIn(sight).flatMap(({ box: grid }) => {
      const nameBox = intersection(grid, area) && nameBoxOver(grid, sight);
      if (!nameBox) return [];
      if (fields.includes('address')) return [nameBox];
      const bar = fieldAround(sight.frame, { x: (right(nameBox) + 3 * right(grid)) >> 2, y: centre(nameBox).y });
      return bar.x > nameBox.x && bottom(bar) < centre(grid).y ? [bar] : [];
    }),
  scan(sight, box, { rules }) {
    const words = rowsIn(sight.screen, box).flatMap((row) => row.flatMap((line) => line.words));
    // The arrow of the name box's list may be read as a further word.
    const range = rules.fields.includes('address') ? rangeIn(words.at(0)?.text ?? '') : undefined;
    const active = range !== undefined && gridsIn(sight).some((grid) => isLitUp(parseRange(range).first, grid));
    const doubts = active ? 0 : doubtsIn(range ? words.slice(0, 1) : words);
    const states = {
      ...(range && { address: true }),
      ...(active && { active }),
      ...(doubts > 0 && { doubtful: ['text'] }),
    };
    return [{ box, doubts, item: { text: range ?? textOf(words), ...states } }];
  },
  assemble: (items) => ({ items }),
  tell: (items) => items.map((item) => marked(item, 'text')),
};

function rangeIn(text: string): string | undefined {
  const corners = text.split(':').map((corner) => ADDRESS.exec(corner.replace(/[^l]/g, (each) => each.toUpperCase())));
  if (!corners.every((corner) => corner !== null)) return undefined;
  const lettersOf = (column: string): string => column.replace(/[l1|]/, 'I').replace('0', 'O');
  const digitsOf = (row: string): string => row.replace(/[lI]/g, '1').replaceAll('O', '0');
  return corners.map(([, column, row]) => lettersOf(column) + digitsOf(row)).join(':');
}

/** The headings of the active cell have a colour of their own, which bears out what the name box says. */
function isLitUp({ column, row }: Address, { box, columns, rows, luma }: Grid): boolean {
  const headings = [
    ...columns.map(({ start, end, number }) => ({
      own: number === column,
      box: boxFromEdges(start, box.y, end, rows[0].start),
    })),
    ...rows.map(({ start, end, number }) => ({
      own: number === row,
      box: boxFromEdges(box.x, start, columns[0].start, end),
    })),
  ].map((heading) => ({ ...heading, grey: tonesOf(luma, grow(heading.box, -2)).background }));
  const usual = quantile(
    headings.map(({ grey }) => grey),
    0.5,
  );
  return headings.filter(({ own, grey }) => own && Math.abs(grey - usual) >= FAINTEST_HIGHLIGHT).length === 2;
}

/** The field round the first words above the grid's corner. */
function nameBoxOver(grid: Box, { frame, screen }: Sight): Box | undefined {
  const name = textElements(screen)
    .flatMap(({ words }) => words.slice(0, 1))
    .filter(({ text, box }) => {
      const [across, up] = [(box.x - grid.x) / box.height, (grid.y - bottom(box)) / box.height];
      return /\w/.test(text) && across > -1 && across < FURTHEST.right && up > 0 && up < FURTHEST.up;
    })
    .sort((a, b) => (Math.abs(a.box.y - b.box.y) > a.box.height ? b.box.y - a.box.y : a.box.x - b.box.x))
    .at(0)?.box;
  if (!name) return undefined;
  // Beside the text, which has a background of its own while it is selected.
  const field = fieldAround(frame, { x: Math.min(frame.width - 1, right(name) + name.height), y: centre(name).y });
  const isField = field.height < TALLEST_BOX * name.height && field.width < grid.width / 2 && field.x < right(name);
  return isField ? field : grow(name, name.height, name.height >> 1);
}
