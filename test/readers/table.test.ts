import { expect, test } from 'vitest';
import { Page } from '../drawing/page.js';
import { contentsOf, itemsOf, piecesOf } from './drawn.js';

const ROWS = [
  ['Order', 'Customer', 'Status', 'Amount'],
  ['PO-4711', 'Harbour Foods', 'Open', '120.50'],
  ['PO-4712', 'Mill Lane Baker...', '', '98.00'],
  ['PO-4713', 'North Star', 'Billed', '4,410.25'],
  ['PO-4713', 'North Star', 'Billed', '4,410.25'],
  ['PO-4715', '', 'Void', '7.10'],
];

function drawn(rows: readonly string[][], { ruled = false, width = 720 } = {}): Page {
  const page = new Page(width, 360).text(20, 30, 'Orders of this week that are still to be settled');
  rows[0].forEach((_, at) =>
    page.column(
      20 + 180 * at,
      100,
      rows.map((row) => row[at]),
      28,
    ),
  );
  if (!ruled) return page;
  for (let at = 0; at <= rows.length; at++) page.fill(12, 80 + 28 * at, 680, 1, '#bbb');
  for (const x of [12, 192, 372, 552, 692]) page.fill(x, 80, 1, 28 * rows.length, '#bbb');
  return page;
}

const piecesOn = async (page: Page) => piecesOf('table', { frame: await page.frame(), screen: await page.screen() });

test.each([true, false])('gives the header, empty cells and cut cells (ruled: %s)', async (ruled) => {
  expect(itemsOf(contentsOf('table', await piecesOn(drawn(ROWS, { ruled }))))).toEqual([
    { header: true, cells: ROWS[0] },
    { cells: ROWS[1] },
    { cells: ROWS[2], cut: ['cells.1'] },
    ...ROWS.slice(3).map((cells) => ({ cells })),
  ]);
});

test('parts a figure from the next cell when they are read as one line', async () => {
  const page = new Page(500, 200).column(20, 40, ['Order', 'PO-1', 'PO-2', 'PO-3', 'PO-4'], 28);
  page.text(180, 40, 'Amount').column(250, 68, ['120 Open', '980 Void', '441 Billed', '710 Open'], 28);
  page.text(page.lines.at(-1)?.words[1].box.x ?? 0, 40, 'Status');
  const [header, first] = itemsOf(contentsOf('table', await piecesOn(page)));
  expect([header.cells, first.cells]).toEqual([
    ['Order', 'Amount', 'Status'],
    ['PO-1', '120', 'Open'],
  ]);
});

test('marks no header when that has scrolled away', async () => {
  const [first] = itemsOf(contentsOf('table', await piecesOn(drawn(ROWS.slice(1)))));
  expect(first).toEqual({ cells: ROWS[1] });
});

test('marks the cells that the edge of the window cuts', async () => {
  const items = itemsOf(contentsOf('table', await piecesOn(drawn(ROWS, { width: 610 }))));
  expect(items.map(({ cut }) => cut?.includes('cells.3') ?? false)).toEqual([true, true, false, true, true, false]);
});

test('finds the columns of 20,000 stitched rows, wider than one screen', async () => {
  const pieces = await piecesOn(drawn(ROWS));
  const moved = (x: number, y: number) =>
    pieces.map((piece) => ({ ...piece, box: { ...piece.box, x: piece.box.x + x, y: piece.box.y + y } }));
  const screens = Array.from({ length: 3334 }, (_, at) => [...moved(0, 168 * at), ...moved(720, 168 * at)]);
  const items = itemsOf(contentsOf('table', screens.flat()));
  expect(items).toHaveLength(20_004);
  expect(items.slice(-6).map(({ cells }) => cells)).toEqual(ROWS.map((row) => [...row, ...row]));
});
