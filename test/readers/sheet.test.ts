import { describe, expect, test } from 'vitest';
import { plainRules } from '../../src/apps/profile.js';
import { columnLetters, columnNumber } from '../../src/apps/readers/sheet/address.js';
import { sheetBar } from '../../src/apps/readers/sheet/bar.js';
import type { Cell } from '../../src/apps/readers/sheet/cells.js';
import { sheet } from '../../src/apps/readers/sheet/sheet.js';
import { boundsOf } from '../../src/core/geometry.js';
import { lineOf } from '../../src/layout/lines.js';
import { Page } from '../drawing/page.js';
import { throughJpeg } from '../ocr/reader.js';
import { runCli, scratch } from '../tools/harness.js';
import { contentsOf, itemsOf, piecesOf, sightOf } from './drawn.js';

const LIGHT = { cell: '#fff', heading: '#eee', line: '#ccc', ink: '#111' };
const DARK = { cell: '#222', heading: '#333', line: '#555', ink: '#eee' };
const counting = (from: number, count: number) => Array.from({ length: count }, (_, at) => from + at);

/** A spreadsheet's window on a desktop, with a list of numbered lines beside it. */
class DrawnSheet {
  readonly page: Page;
  private readonly look;

  constructor({ rows = counting(1, 12), columns = [...'ABCDEF'], theme = LIGHT, scale = 1, name = 'B2' } = {}) {
    this.look = { rows, columns, theme, scale };
    this.page = new Page(900 * scale, 420 * scale, '#79a');
    this.fill(0, 0, 150, 420, theme.cell);
    for (const line of counting(1, 12)) this.text(20, 110 + 22 * line, `${line}`).text(50, 110 + 22 * line, 'note');
    const [width, height] = [40 + 100 * columns.length, 22 * (rows.length + 1)];
    this.fill(200, 40, width, 50 + height, theme.heading).fill(240, 112, width - 40, height - 22, theme.cell);
    for (const [x, room] of [
      [204, 110],
      [350, width - 160],
    ])
      this.fill(x, 50, room, 26, '#888').fill(x + 1, 51, room - 2, 24, theme.cell);
    this.text(210, 68, name).text(358, 68, '=SUM(B3:B9)');
    for (const at of counting(0, columns.length + 1)) this.fill(239 + 100 * at, 90, 1, height, theme.line);
    for (const at of counting(0, rows.length + 1)) this.fill(200, 111 + 22 * at, width, 1, theme.line);
    columns.forEach((letters, at) => this.text(290 + 100 * at - 4.5 * letters.length, 106, letters));
    rows.forEach((row, at) => this.text(220 - 4.1 * String(row).length, 128 + 22 * at, String(row)));
  }

  /** From the top left corner of a cell. */
  paint(address: string, x: number, y: number, width: number, height: number, colour = this.look.theme.cell): this {
    const [left, top] = this.cornerOf(address);
    return this.fill(left + x, top + y, width, height, colour);
  }

  write(texts: Record<string, string>): this {
    for (const [address, text] of Object.entries(texts)) {
      const [left, top] = this.cornerOf(address);
      const isNumber = /^[\d.]+$/.test(text);
      const width = new Page(1, 1).text(0, 0, text, '', 13).lines[0].box.width;
      this.text(isNumber ? left + 96 - width : left + 2, top + 16, text);
    }
    return this;
  }

  async contents() {
    return contentsOf('sheet', await piecesOf('sheet', await sightOf(await this.page.frame())));
  }

  private cornerOf(address: string): [number, number] {
    const [, letters, row] = /(\D+)(\d+)/.exec(address) ?? [];
    return [240 + 100 * this.look.columns.indexOf(letters), 112 + 22 * this.look.rows.indexOf(Number(row))];
  }

  private fill(...[x, y, width, height, colour]: [number, number, number, number, string]): this {
    const [left, top, across, down] = [x, y, width, height].map((each) => Math.round(each * this.look.scale));
    this.page.fill(left, top, across, down, colour);
    return this;
  }

  private text(x: number, baseline: number, text: string): this {
    const { scale, theme } = this.look;
    this.page.text(x * scale, Math.round(baseline * scale), text, theme.ink, 13 * scale);
    return this;
  }
}

const ORDERS = { A1: 'Order', B1: 'Amount', C1: 'Due', B2: '4820.75', C2: '2026-09-27', A4: 'Harbour', C4: '7' };
const ORDER_ROWS = [
  ['Order', 'Amount', 'Due'],
  ['', '4820.75', '2026-09-27'],
  ['', '', ''],
  ['Harbour', '', '7'],
].map((cells, at) => ({ row: at + 1, cells }));

describe('one screen', () => {
  test.each([
    ['light', {}],
    ['dark', { theme: DARK }],
    ['enlarged', { scale: 1.5 }],
  ])('keeps empty cells in place and neighbours apart: %s', async (_, look) => {
    const contents = await new DrawnSheet(look).write(ORDERS).contents();
    expect(itemsOf(contents)).toMatchObject(ORDER_ROWS);
    expect(contents.gaps).toEqual([]);
  });

  test('reads through a lossy link', async () => {
    const frame = await throughJpeg(await new DrawnSheet().write(ORDERS).page.frame(), 75);
    expect(itemsOf(contentsOf('sheet', await piecesOf('sheet', await sightOf(frame))))).toMatchObject(ORDER_ROWS);
  });

  test('gives text that runs on to its own cell, and marks text that is cut', async () => {
    const drawn = new DrawnSheet().paint('A1', 99, 0, 101, 21).write({ A1: 'Quarterly sales for the north' });
    drawn.write({ A2: 'Brake levers and cables' }).paint('B2', 0, 0, 99, 21).paint('A2', 99, 0, 1, 21, LIGHT.line);
    const [title, parts] = itemsOf(await drawn.write({ B2: '250', C2: '######' }).contents());
    expect(title).toMatchObject({ cells: ['Quarterly sales for the north', '', ''] });
    expect(title.cut).toBeUndefined();
    expect(parts).toMatchObject({
      cells: [expect.stringMatching(/^Brake levers/), '250', expect.stringMatching(/^#+$/)],
      cut: ['cells.0', 'cells.2'],
    });
  });

  test('leaves out filter buttons, error triangles and the selection', async () => {
    const drawn = new DrawnSheet().write({ A1: 'Amount', A2: '$300', B2: 'Paid' });
    drawn.paint('A1', 81, 3, 17, 17, '#999').paint('A1', 82, 4, 15, 15, '#f6f6f6');
    for (const at of counting(0, 4)) drawn.paint('A1', 86 + at, 10 + at, 7 - 2 * at, 1, '#444');
    for (const at of counting(0, 6)) drawn.paint('A2', 0, at, 6 - at, 1, '#080');
    drawn.paint('C3', -2, -2, 103, 25, '#174').paint('C3', 0, 0, 99, 21).paint('C3', 97, 19, 5, 5, '#174');
    expect(itemsOf(await drawn.contents()).map(({ cells }) => cells)).toEqual([
      ['Amount', ''],
      ['$300', 'Paid'],
    ]);
  });

  test('does not take what a chart shows for cells', async () => {
    const drawn = new DrawnSheet().write({ A2: 'Frames', A9: 'Spokes' }).paint('C2', -1, 0, 401, 200);
    for (const [at, height] of [120, 80, 150, 100].entries())
      drawn.paint('C2', 30 + 90 * at, 170 - height, 30, height, '#37c');
    const contents = await drawn.write({ D10: 'Legend' }).contents();
    expect(
      itemsOf(contents)
        .flatMap(({ cells }) => cells)
        .filter(Boolean),
    ).toEqual(['Frames', 'Spokes']);
  });

  test('reports hidden rows and columns, and where a scrolled sheet begins', async () => {
    const look = { rows: [...counting(97, 5), ...counting(140, 7)], columns: ['Y', 'Z', 'AA', 'AC', 'AD', 'AE'] };
    const contents = await new DrawnSheet(look).write({ Z101: 'before', AC140: 'after' }).contents();
    expect(itemsOf(contents).slice(-2)).toMatchObject([
      { row: 101, column: 'Y', cells: ['', 'before', '', '', ''] },
      { row: 140, cells: ['', '', '', '', 'after'], doubtful: ['cells.3'] },
    ]);
    expect(contents.gaps).toEqual(['Rows hidden or not seen: 102 to 139.', 'Columns hidden or not seen: AB.']);
  });

  test.each([
    ['35', '85'],
    ['31', '11'],
    ['42', '47'],
  ])('misplaces no row when %s is read as %s', async (number, misread) => {
    const rows = counting(31, 12);
    const drawn = new DrawnSheet({ rows }).write(Object.fromEntries(rows.map((row) => [`B${row}`, `Line${row}`])));
    const { lines } = drawn.page;
    const at = lines.findIndex(({ text }) => text === number);
    lines[at] = lineOf([{ ...lines[at].words[0], text: misread }], 1);
    const sight = { frame: await drawn.page.frame(), screen: await drawn.page.screen() };
    const items = itemsOf(contentsOf('sheet', await piecesOf('sheet', sight)));
    expect(items.length).toBeGreaterThanOrEqual(11);
    expect(items.map(({ cells }) => cells)).toEqual(items.map(({ row }) => ['', `Line${row}`]));
  });

  test('finds no grid in a table of letters and numbers that have no headings', async () => {
    const page = new Page(600, 300).column(20, 60, ['1', '2', '3', '4', '5']);
    for (const [at, letter] of [...'ABC'].entries()) page.column(100 + 120 * at, 38, [letter, 'one', 'two', 'three']);
    const sight = await sightOf(await page.frame());
    expect(sheet.find(sight, boundsOf(sight.frame), plainRules('sheet'))).toEqual([]);
  });

  test('is recognised as excel, whose main region it is', async () => {
    const file = await new DrawnSheet().write(ORDERS).page.save(`${scratch}/sheet.png`);
    const { stdout } = await runCli(['read', '--replay', file, '--json']);
    expect(JSON.parse(stdout)).toMatchObject({ app: 'excel', region: 'excel.grid', items: ORDER_ROWS });
  });

  test.each([
    ['C4', true],
    ['C5', undefined],
    ['I11', undefined],
  ])('has a formula bar, and a name box whose %s the headings bear out or not', async (name, active) => {
    const drawn = new DrawnSheet({ name }).paint('C1', 0, -22, 99, 21, '#3333').paint('A4', -40, 0, 39, 21, '#3333');
    const sight = await sightOf(await drawn.page.frame());
    const [address, content] = [['address'], []].map((fields) => {
      const rules = { ...plainRules('sheet_bar'), fields };
      return sheetBar.scan(sight, sheetBar.find(sight, boundsOf(sight.frame), rules)[0], { rules })[0].item;
    });
    expect([address.text, address.address, address.active]).toEqual([name, true, active]);
    expect(content.text).toBe('=SUM(B3:B9)');
  });
});

describe('a span', () => {
  const spanOf = (from?: string, to?: string) =>
    sheet.span?.(from, to, { rules: plainRules('sheet') }) ?? expect.fail();
  const cellsOf = (rows: number[], columns: number[]): Cell[] =>
    rows.flatMap((row) =>
      columns.map((column) => ({
        row,
        column,
        text: row > 5 ? '' : `${columnLetters(column)}${row}`,
        doubts: 0,
        box: { x: column, y: row, width: 1, height: 1 },
      })),
    );

  test('keeps its range, with the empty rows at its end, and reports what was not seen', () => {
    const kept = spanOf('$b$5', 'C9').keep(contentsOf('sheet', cellsOf([1, 4, 5, 6, 8], [1, 2, 3, 4])));
    expect(itemsOf(kept)).toEqual([
      { row: 5, column: 'B', cells: ['B5', 'C5'] },
      { row: 6, column: 'B', cells: ['', ''] },
      { row: 8, column: 'B', cells: ['', ''] },
    ]);
    expect(kept.gaps).toEqual(['Rows hidden or not seen: 7, 9.']);
  });

  test('ends at its bounds, and not at a frozen row', () => {
    const span = spanOf('A1:D40');
    const ends = (cells: Cell[]) => (['up', 'down', 'left', 'right'] as const).filter((way) => span.endsIn(cells, way));
    expect(ends(cellsOf([1, 2, 3], [1, 2, 3]))).toEqual(['up', 'left']);
    expect(ends(cellsOf([1, 39, 40], [3, 4]))).toEqual(['down', 'right']);
  });

  test.each(['2B', 'A0', 'Total', 'A1:'])('refuses %s', (bound) => expect(() => spanOf(bound)).toThrow(/address/));

  test('names every column of a sheet', () => {
    expect([1, 26, 27, 702, 703, 16_384].map(columnLetters)).toEqual(['A', 'Z', 'AA', 'ZZ', 'AAA', 'XFD']);
    expect(columnNumber('xfd')).toBe(16_384);
  });

  test('assembles 20,000 rows', () => {
    const kept = spanOf('A1', 'J20000').keep(contentsOf('sheet', cellsOf(counting(1, 20_000), counting(1, 10))));
    expect([kept.items.length, kept.gaps]).toEqual([20_000, []]);
  });
});
