import { describe, expect, test } from 'vitest';
import { forAnyNumber, labelCheck, outcomeCheck } from '../../src/actions/saving/checks.js';
import { ChosenValues } from '../../src/actions/saving/chosen-values.js';
import { lastingTarget } from '../../src/actions/saving/lasting-target.js';
import type { View } from '../../src/layout/view.js';
import { Page } from '../drawing/page.js';

const evidenceOf = async (page: Page) => ({
  view: { lookUp: () => undefined } as unknown as View,
  sight: { frame: await page.frame(), screen: await page.screen() },
});

describe('a point', async () => {
  const page = new Page(760, 560)
    .text(20, 40, 'Name')
    .field(110, 20, 300, 30)
    .text(116, 41, 'Priya Raman')
    .text(20, 90, 'Delivery')
    .field(110, 70, 200, 30)
    .text(116, 91, 'Standard')
    .field(480, 20, 260, 30)
    .text(486, 41, 'Search')
    .icon(20, 126)
    .text(46, 140, 'Express')
    .icon(170, 126)
    .text(196, 140, 'Insured')
    .column(20, 200, ['Harbour Foods', 'Mill Lane', 'Castle Bakery'], 30)
    .column(240, 200, ['120.00', '75.50', '120.00'], 30)
    .column(400, 200, ['Edit', 'Edit', 'Edit'], 30)
    .field(20, 320, 80, 32)
    .text(41, 342, 'Save')
    .text(20, 400, 'Total')
    .text(140, 400, '315.50')
    .text(20, 450, '10,20')
    .text(300, 490, 'x nth:2')
    .icon(700, 520);
  const evidence = await evidenceOf(page);

  test.each([
    ['on a button', '26,326', 'thing', 'Save'],
    ['in a field', '300,35', 'field', 'Name'],
    ['on the text of a field', '150,35', 'field', 'Name'],
    ['in a field with only a hint', '600,35', 'field', 'Search'],
    ['on a drop-down list', '140,85', 'thing', 'role:box right-of:Delivery'],
    ['on a tick box', '28,134', 'thing', 'role:icon left-of:Express'],
    ['on the next tick box', '178,134', 'thing', 'role:icon left-of:Insured nth:1'],
    ['on a word that every row has', '412,225', 'thing', 'Edit right-of:Mill Lane'],
    ['on a value that is read', '160,395', 'value', expect.stringMatching(/^role:(text|cell) right-of:Total$/)],
    ['on text that looks like a point', '40,445', 'thing', 'text:"10,20"'],
    ['on text that looks like a clause', '330,485', 'thing', 'text:"x nth:2"'],
    ['on a lone icon', '708,528', 'thing', undefined],
    ['on nothing', '600,300', 'thing', undefined],
    ['on nothing, to type there', '600,300', 'field', undefined],
  ] as const)('%s', (_, point, use, target) => {
    expect(lastingTarget(point, use, evidence)).toEqual(target);
  });
});

test('a field goes by its label, though the values above it stand nearer', async () => {
  const page = new Page(640, 200);
  ['Name', 'Street', 'City'].forEach((label, row) =>
    page
      .text(20, 40 + 36 * row, label)
      .field(260, 20 + 36 * row, 300, 30)
      .text(266, 41 + 36 * row, `Private ${row}`),
  );
  expect(lastingTarget('500,107', 'field', await evidenceOf(page))).toBe('City');
});

describe('a check', () => {
  test.each([
    ['Saved', 're:^Saved$'],
    ['Record 4711 stored.', 're:^Record \\S*\\d\\S* stored\\.$'],
    ['Customer {{name}} was added', 're:^Customer {{name}} was added$'],
    ['Message sent to Priya Raman', 're:^Message sent to\\s'],
    ['Priya Raman saved', undefined],
    ['Record not saved', undefined],
    ['Balance 4,210.55', undefined],
  ])('for the message "%s"', (line, check) => {
    expect(outcomeCheck(line)).toBe(check);
  });

  test('takes a heading only if all of its words are labels', () => {
    expect(['Order details', 'Order from Priya', 'to the'].map(labelCheck)).toEqual([
      're:^Order details$',
      undefined,
      undefined,
    ]);
  });

  test("of the caller's holds for any number", () => {
    expect(['Row 12 (new)', 'Ready', '4711', 're:^A1$'].map(forAnyNumber)).toEqual([
      're:Row \\S*\\d\\S* \\(new\\)',
      'Ready',
      undefined,
      're:^A1$',
    ]);
  });
});

describe('a chosen value', () => {
  const values = () => new ChosenValues({ city: 'York', state: 'New York', count: 1, word: 'below', label: 'Name' });

  test.each([
    [{ fill: 'New York, not York or Yorkshire' }, { fill: '{{state}}, not {{city}} or Yorkshire' }],
    [
      { fill: '1', into: 'Address line 1' },
      { fill: '{{count}}', into: 'Address line 1' },
    ],
    [{ fill: 'Flat 1' }, { fill: 'Flat 1' }],
    [
      { fill: 'Name', into: 'Name row:YORK' },
      { fill: '{{label}}', into: 'Name row:{{city}}' },
    ],
    [{ click: 'Edit below:1 nth:1' }, { click: 'Edit below:{{count}} nth:1' }],
    [
      { call: 'York', with: { to: 1 } },
      { call: 'York', with: { to: '{{count}}' } },
    ],
  ])('in %j', (step, expected) => {
    expect(values().inStep(step as never)).toEqual(expected);
  });

  test('that cannot be told from another is refused', () => {
    expect(() => new ChosenValues({ a: '5', b: 5 })).toThrow(/same value/);
  });
});
