import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ActionBook, actionSchema } from '../../src/actions/action-book.js';
import { loadShelf } from '../../src/apps/shelf.js';
import { readRows, type RowSource } from '../../src/tools/batch/rows.js';
import { scratch } from './harness.js';

const book = new ActionBook(await loadShelf(undefined));
const ORDER = { full_name: 'text', amount: 'number', city: { default: 'Leeds' } };

async function rowsOf(content: string | Buffer, more: Partial<RowSource> = {}, takes: object = ORDER) {
  const each = join(scratch, 'rows.csv');
  writeFileSync(each, content);
  const definition = actionSchema.parse({ arguments: takes, steps: [{ click: '{{full_name}}' }] });
  return (await readRows(book.actionOf('order', definition), { each, ...more })).rows;
}

const TABS = 'full_name\tcity\tamount\r\nMüller, €5; Ltd\tYork\t1234,50\r\nAda\t\t-7\r\n';
const SEMICOLONS = 'full_name;amount;city\r\n"Müller, €5; Ltd";1.234,50;York\r\nAda;-7;\r\n';

test.each([
  ['commas', 'full_name,amount,city\n"Müller, €5; Ltd","1,234.50",York\nAda,-7,'],
  ['semicolons', SEMICOLONS],
  ['a byte order mark', `\uFEFF${SEMICOLONS}`],
  ['Unicode text', Buffer.from(`\uFEFF${TABS}`, 'utf16le')],
  ['a code page', Buffer.from(SEMICOLONS.replace('€', '\x80'), 'latin1'), { encoding: 'windows-1252' }],
  ['sep=', '\uFEFFsep=|\nfull_name|amount|city\nMüller, €5; Ltd|1 234,50|York\nAda|−7|'],
  ['old Mac line ends', TABS.replaceAll('\r\n', '\r')],
  [
    'a title, empty rows, other headings and spare columns',
    `Orders, May;;;;\n;;;;\n;" Full Name ";AMOUNT;City;Remark\n\n;"Müller, €5; Ltd";1'234.50; York;x\n;;;;\n;Ada;-7;;\n\n`,
  ],
])('a file with %s gives the same rows', async (_, content, more = {}) => {
  expect((await rowsOf(content, more)).map(({ args }) => args)).toEqual([
    { full_name: 'Müller, €5; Ltd', amount: '1234.50', city: 'York' },
    { full_name: 'Ada', amount: '-7' },
  ]);
});

test('rows are numbered as a spreadsheet shows them', async () => {
  const rows = await rowsOf('sep=,\nTitle\n\nfull_name,amount\n"two\nlines",1\n\nAda,2');
  expect(rows.map(({ number }) => number)).toEqual([4, 6]);
});

test('one column keeps the separators of other locales', async () => {
  const [row] = await rowsOf('full name\nRaman, Priya\n', {}, { full_name: 'text' });
  expect(row.args).toEqual({ full_name: 'Raman, Priya' });
});

test('numbers come in any spelling, and one that reads two ways follows the rest of the file, or the option', async () => {
  const amounts = async (...args: Parameters<typeof rowsOf>) => (await rowsOf(...args)).map((row) => row.args.amount);
  expect(await amounts('full_name;amount\nA;1.234\nB;0,500')).toEqual(['1234', '0.500']);
  expect(await amounts('full_name;amount\nA;1.234\nB;12,34,567')).toEqual(['1.234', '1234567']);
  expect(await amounts('full_name;amount\nA;(0,75)\nB;3-\nC;1,2345E+03\nD;-7,5e-2\nE;１２')).toEqual([
    '-0.75',
    '-3',
    '1234.5',
    '-0.075',
    '12',
  ]);
  expect(await amounts('full_name;amount\nA;1.234', { decimal: ',' })).toEqual(['1234']);
});

test.each([
  ['full_name;amount\nA;1.234', /Row 2: amount is "1\.234", and no other number says.*--decimal/],
  ['full_name;amount\nA;1.5\nB;1,5', /both decimal marks/],
  ['full_name,amount\nA,1\nB,12,5', /Row 3 has 3 cells, and the header 2/],
  ['full_name,amount\nA,1\nB', /Row 3 has 1 cell/],
  ['full_name,amount\nA,1\nTotal:,1', /Row 3, the last, looks like a row of totals/],
  ['full_name,amount\nA,1.23457E+11', /has lost/],
  ['full_name,amount\nA,1\nfull_name,amount', /Row 3 repeats the header/],
  ['full_name,amount\nA,1\n"B,2\nC,3', /quote/],
  ['full_name,amount\nA,x\nB,1\n,2', /Row 2: .*is no number.* Row 4: The target holds empty text/],
  ['full_name,amount\n1.23457E+11,1\n#N/A,1', /Row 2: .*has lost.* Row 3: .*has lost/],
  ['full_name,amount,Amount\nA,1,2', /Two columns are headed amount/],
  ['full_name,amount,ctiy\nA,1,York', /No column is headed city/],
  ['full_name,city\nA,York', /No column is headed amount/],
  ['A,1\nB,2', /No row near its top names a column/],
  ['', /No row near its top/],
  [Buffer.from('full_name,amount\nMüller,1', 'latin1'), /which code page/],
  [Buffer.from('PK\x03\x04\0\0'), /not text/],
  [`full_name,amount\n${'A,1\n'.repeat(50_001)}`, /over 50000 rows/],
])('a file that is ambiguous or wrong is refused with the reason: %#', async (content, cause) => {
  await expect(rowsOf(content)).rejects.toMatchObject({ code: 'bad_file', message: expect.stringMatching(cause) });
});
