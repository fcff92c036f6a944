import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Panewright, type RunResult } from '../../src/index.js';
import { startCalc, type Calc, type Rows } from '../lab/calc.js';
import { startChromium } from '../lab/chromium.js';
import { accuracyOf } from '../lab/exported.js';
import { Lab } from '../lab/lab.js';
import { orders } from '../lab/orders.js';
import type { RdpLink } from '../lab/rdp-link.js';
import { startRemoteSession } from '../lab/remote-session.js';

const lab = new Lab();
let link: RdpLink;
let session: Panewright;

beforeAll(async () => void ({ link, session } = await startRemoteSession(lab)));
afterAll(() => lab.stop());

const run = async (action: string, args: Record<string, string>) => (await session.do({ action, args })) as RunResult;

async function expectExport(truth: Rows) {
  const file = join(lab.folder('export'), 'orders.csv');
  expect((await run('table.export', { file })).collections).toMatchObject([{ gaps: [], complete: true }]);
  const { rows, cells, wrong } = await accuracyOf(file, truth);
  expect(rows).toBe(truth.length);
  expect(wrong.slice(Math.floor(0.01 * cells))).toEqual([]);
}

describe('LibreOffice Calc', () => {
  const rows = orders(200, 5);
  let calc: Calc;

  beforeAll(async () => {
    calc = await startCalc(link.inner, rows);
    await session.wait({ target: `${rows[1][0]} in:excel.grid`, timeout: 60 });
    await session.wait({ target: 'item:A1 is:active in:excel.name_box', timeout: 60 });
  });
  afterAll(() => calc.close());

  test('exports a sheet that is longer and wider than its window, with identical rows', () => expectExport(rows));

  test('reads a range that is out of sight', async () => {
    const [{ items, complete }] = (await run('excel.read_range', { range: 'E117:G121' })).collections;
    expect(items).toMatchObject(rows.slice(116, 121).map((cells, at) => ({ row: 117 + at, cells: cells.slice(4, 7) })));
    expect(complete).toBe(true);
  });

  test('writes a number as a number, and text that looks like one as text', async () => {
    expect((await run('excel.write_cell', { cell: 'C7', value: '-4211.5' })).outcome).toBe('verified');
    expect((await run('excel.write_cell', { cell: 'D7', value: '00731' })).outcome).toBe('verified');
    await expect(run('excel.write_cell', { cell: 'E7', value: '=1+1' })).rejects.toMatchObject({
      code: 'check_failed',
    });
    const seventh = (await calc.save()).split('<table:table-row')[7];
    const cells = [...seventh.matchAll(/value-type="(\w+)"[^>]*>\s*<text:p>(.*?)</g)].map((cell) => cell.slice(1));
    expect(cells.slice(1, 5)).toEqual([
      ['string', rows[6][1]],
      ['float', '-4211.5'],
      ['string', '00731'],
      ['float', rows[6][4]],
    ]);
  });
});

test('exports a web table that scrolls both ways under a sticky header', async () => {
  const [header, ...body] = orders(90, 6);
  const rowOf = (cells: string[], tag: string) => `<tr>${cells.map((cell) => `<${tag}>${cell}`).join('')}`;
  const page = await startChromium(link.inner);
  await page.setContent(`<style>
    body { margin: 0; font: 15px 'Liberation Sans' }
    h2 { margin: 20px }
    div { height: 640px; margin: 0 20px; overflow: auto; border: 1px solid #999 }
    table { border-collapse: collapse; white-space: nowrap }
    th, td { padding: 5px 28px 5px 14px; text-align: left; border-bottom: 1px solid #ddd }
    th { position: sticky; top: 0; background: #e4e9f2 }
  </style><h2>Open orders</h2>
  <div><table><thead>${rowOf(header, 'th')}<tbody>${body.map((cells) => rowOf(cells, 'td')).join('')}</table></div>`);
  await session.wait({ target: 'Open orders', timeout: 60 });
  expect(await page.locator('div').evaluate((div) => div.scrollWidth - div.clientWidth)).toBeGreaterThan(200);
  await expectExport([header, ...body]);
});
