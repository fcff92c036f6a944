import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import type { Frame } from '../../src/core/frame.js';
import { layOut } from '../../src/layout/lay-out.js';
import { lineOf, textOf } from '../../src/layout/lines.js';
import type { Screen } from '../../src/layout/screen.js';
import { blocksText, clipPanes, withDoubts } from '../../src/layout/text.js';
import { Page } from '../drawing/page.js';
import { BODY, FOLDERS, form, ORDERS, orderTable, SUBJECTS, threePanes } from '../drawing/samples.js';

const blocksOf = ({ panes }: Pick<Screen, 'panes'>) => panes.flatMap(({ blocks }) => blocks);
const linesOf = (screen: Screen) => blocksOf(screen).flatMap(({ rows }) => rows.flat().map(({ text }) => text));
const tablesOf = (screen: Pick<Screen, 'panes'>) =>
  blocksOf(screen)
    .filter(({ kind }) => kind === 'table')
    .map(({ rows }) => rows.map((row) => row.map(({ text }) => text)));

/** Moves each pixel by up to `levels` of grey, the same way on every run. */
function withNoise(frame: Frame, levels: number): Frame {
  let seed = 1;
  let offset = 0;
  const pixels = Uint8ClampedArray.from(frame.pixels, (value, index) => {
    if (index % 4 === 0) offset = ((seed = (seed * 48271) % 2147483647) % (2 * levels + 1)) - levels;
    return index % 4 === 3 ? value : value + offset;
  });
  return { ...frame, pixels: new Uint8Array(pixels.buffer) };
}

const open = ({ width, height, pixels }: Frame) => sharp(pixels, { raw: { width, height, channels: 4 } });
const LINKS: Record<string, (frame: Frame) => Promise<Frame> | Frame> = {
  clean: (frame) => frame,
  noisy: (frame) => withNoise(frame, 3),
  smeared: async (frame) => ({ ...frame, pixels: new Uint8Array(await open(frame).blur(1.2).raw().toBuffer()) }),
  jpeg: async (frame) => {
    const jpeg = await open(frame).jpeg({ quality: 60 }).toBuffer();
    return { ...frame, pixels: new Uint8Array(await sharp(jpeg).ensureAlpha().raw().toBuffer()) };
  },
};

describe.each(Object.entries(LINKS))('over a %s link', (_, link) => {
  it('reads three panes one after the other', async () => {
    const { panes } = await threePanes().screen(link);
    expect(panes.map(({ blocks }) => blocksText(blocks, textOf))).toEqual(
      [['Mailbox'], FOLDERS, SUBJECTS, BODY].map((lines) => lines.join('\n')),
    );
    expect(Math.abs(panes[2].box.x - 160)).toBeLessThanOrEqual(2);
    expect(Math.abs(panes[3].box.x - 400)).toBeLessThanOrEqual(2);
  });

  it.each(['grid', 'columns', 'none'] as const)('keeps the empty cells of a table with rules: %s', async (rules) => {
    expect(tablesOf(await orderTable(rules).screen(link))).toEqual([ORDERS]);
  });

  it('finds empty, rounded and filled boxes', async () => {
    const boxes = (await form().screen(link)).elements.filter(({ role }) => role === 'box');
    // Within 8 pixels: a smeared outline is found by its inner side.
    const near = (value: number) => expect.closeTo(value, -1.2);
    expect(boxes.map(({ words, box }) => [textOf(words), box.x, box.y, box.width, box.height])).toEqual([
      ['', ...[120, 20, 240, 30].map(near)],
      ['Bergen', ...[120, 70, 240, 30].map(near)],
      ['Save', ...[120, 180, 90, 34].map(near)],
    ]);
  });
});

describe('reading order', () => {
  it('reads two columns of prose, with no divider, between their heading and their footer', async () => {
    const [heading, footer] = ['heading', 'footer'].map(
      (name) => `A ${name} that is long enough to run right across the gap between the columns`,
    );
    const second = BODY.toReversed();
    const page = new Page(900, 300)
      .text(20, 24, heading)
      .column(20, 70, BODY)
      .column(470, 70, second)
      .text(20, 240, footer);
    expect(linesOf(await page.screen())).toEqual([heading, ...BODY, ...second, footer]);
  });

  it('reads a side bar whose rows do not line up with the text beside it', async () => {
    const page = new Page(700, 300).column(20, 40, FOLDERS, 31).column(200, 40, SUBJECTS, 22);
    expect(linesOf(await page.screen())).toEqual([...FOLDERS, ...SUBJECTS]);
  });

  it('reads a short side bar before a longer list on the same baselines', async () => {
    const page = new Page(700, 300).column(20, 40, FOLDERS.slice(0, 3)).column(200, 40, SUBJECTS);
    expect(linesOf(await page.screen())).toEqual([...FOLDERS.slice(0, 3), ...SUBJECTS]);
  });

  it('reads equally full cards one after the other', async () => {
    const page = new Page(900, 300, '#eee');
    const lists = [FOLDERS, SUBJECTS, FOLDERS.toReversed()];
    lists.forEach((list, card) =>
      page.fill(16 + 290 * card, 16, 274, 160, '#fff', 8).column(30 + 290 * card, 44, list),
    );
    expect(linesOf(await page.screen())).toEqual(lists.flat());
  });

  it('reads two lists apart although their separators meet', async () => {
    const page = new Page(600, 600)
      .fill(0, 0, 200, 600, '#f5f5f5')
      .column(12, 26, FOLDERS, 40)
      .column(212, 26, SUBJECTS, 40);
    FOLDERS.forEach((_, row) => page.fill(0, 40 * (row + 1), 600, 1, '#ddd'));
    expect(linesOf(await page.screen())).toEqual([...FOLDERS, ...SUBJECTS]);
  });

  it('reads the two sides of a chat in turn', async () => {
    const page = new Page(900, 400);
    BODY.forEach((text, turn) => {
      const x = turn % 2 === 0 ? 20 : 480;
      page.fill(x, 20 + 50 * turn, 400, 36, '#f0f0f0', 6).text(x + 12, 44 + 50 * turn, text);
    });
    expect(linesOf(await page.screen())).toEqual(BODY);
  });

  it("keeps a list's times with their entries", async () => {
    const page = new Page(400, 420);
    const entries = SUBJECTS.map((subject, index) => [FOLDERS[index], subject, `9:1${index}`, 'Sent a file']);
    entries.forEach(([name, subject, time, preview], index) => {
      page.column(20, 20 + 68 * index, [name, subject, preview], 19).text(330, 39 + 68 * index, time);
    });
    const screen = await page.screen();
    expect(blocksOf(screen).map(({ rows }) => rows.flat().map(({ text }) => text))).toEqual(entries);
  });

  it('reads a menu apart from the text beside it', async () => {
    const page = new Page(800, 600)
      .column(20, 40, BODY)
      .text(20, 580, 'Ready')
      .field(450, 20, 200, 142)
      .column(470, 40, FOLDERS);
    expect(linesOf(await page.screen())).toEqual([...BODY, ...FOLDERS, 'Ready']);
  });

  it('parts a line that OCR ran across a divider', async () => {
    const page = threePanes();
    const across = page.lines.filter(({ text }) => text === SUBJECTS[0] || text === BODY[0]);
    const lines = [
      ...page.lines.filter((line) => !across.includes(line)),
      lineOf(
        across.flatMap(({ words }) => words),
        1,
      ),
    ];
    expect(linesOf(layOut(await page.frame(), { lines, marks: [] }))).toEqual([
      'Mailbox',
      ...FOLDERS,
      ...SUBJECTS,
      ...BODY,
    ]);
  });

  it('finds no panes and no boxes in noise', async () => {
    const screen = await new Page(640, 480, '#888').screen((frame) => withNoise(frame, 120));
    expect(screen).toMatchObject({ panes: [], elements: [] });
  });
});

describe('tables', () => {
  it('puts numbers at the right of a column under the heading at its left', async () => {
    const page = new Page(500, 200)
      .column(20, 30, ['Item', 'Bolts', 'Nuts', 'Nails'])
      .text(150, 30, 'Count')
      .column(280, 52, ['12', '70', '45'])
      .column(330, 30, ['Shelf', 'Top', 'Low', 'Top']);
    expect(tablesOf(await page.screen())[0].slice(0, 2)).toEqual([
      ['Item', 'Count', 'Shelf'],
      ['Bolts', '12', 'Top'],
    ]);
  });

  it('keeps sentences in their rows, with no rules to go by', async () => {
    const rows = [
      ['Question', 'Answer'],
      ...FOLDERS.map((name) => [`Where is the ${name} folder now`, `On the server named after ${name}`]),
    ];
    const page = new Page(800, 260);
    rows.forEach(([question, answer], row) => page.text(20, 30 + 28 * row, question).text(400, 30 + 28 * row, answer));
    expect(tablesOf(await page.screen())).toEqual([rows]);
  });

  it("joins a cell's wrapped lines", async () => {
    const page = new Page(500, 200);
    for (const y of [10, 44, 96, 130, 164]) page.fill(10, y, 480, 1, '#bbb');
    page.text(20, 32, 'Item').text(150, 32, 'Note').text(20, 66, 'Bolts').column(150, 66, ['Ordered on', 'Monday'], 19);
    page.column(20, 118, ['Nuts', 'Nails'], 34).column(150, 118, ['Late', 'Here'], 34);
    expect(tablesOf(await page.screen())).toEqual([
      [
        ['Item', 'Note'],
        ['Bolts', 'Ordered on Monday'],
        ['Nuts', 'Late'],
        ['Nails', 'Here'],
      ],
    ]);
  });

  it('clips to a region, keeping empty cells only in columns that have text', async () => {
    const { panes } = await orderTable('grid').screen();
    expect(tablesOf({ panes: clipPanes(panes, { x: 130, y: 80, width: 390, height: 90 }) })).toEqual([
      ORDERS.slice(1, 4).map((row) => row.slice(1, 3)),
    ]);
  });

  it('marks doubtful words, and escapes a bar in a cell', () => {
    const box = { x: 0, y: 0, width: 9, height: 9 };
    const cell = (text: string, uncertain: boolean) => lineOf([{ text, box, uncertain }], 1);
    const rows = [[cell('a|b', false), cell('1O0', true)]];
    expect(blocksText([{ kind: 'table', box, rows }], withDoubts)).toBe('| a\\|b | 1O0[?] |');
  });
});
