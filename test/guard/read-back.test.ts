import { expect, test } from 'vitest';
import { showsAdded, showsOnly } from '../../src/guard/read-back.js';
import { Page } from '../drawing/page.js';

const field = { x: 0, y: 0, width: 600, height: 120 };

/** Rows are parted by /, and what stands far to the right in the first by |. */
async function showing(text: string) {
  const [left, right] = text.split('|');
  const page = new Page(600, 120).column(10, 24, left.split('/'));
  return { field, screen: await (right ? page.text(500, 24, right) : page).screen() };
}

test.each([
  ['1100', '', '1100', true],
  ['1100', '', '110', false],
  ['1100', '', '11000', false],
  ['Ada King', '', 'AdaKing', false],
  ['Ada King', '', 'ada King', false],
  ['Ada King', '', 'Ada/King', true],
  ['Iyer “ok”', '', 'lyer "ok"', true],
  ['1.5', '', '1,5', false],
  ['yes', 'yes', 'yes', false],
  [' yes', 'yes', 'yes yes', true],
  ['ing', 'Paint', 'Painting', true],
  ['ing', 'Paint', 'Paintiing', false],
  ['Ada', 'Search', 'Ada', true],
])('typing "%s" after "%s" reads back as "%s": %s', async (typed, before, after, expected) => {
  expect(showsAdded(typed, await showing(before), await showing(after))).toBe(expected);
});

test.each([
  ['York', 'Leeds', 'York', true],
  ['York', 'Leeds', 'Leeds York', false],
  ['York', 'Leeds', 'Leeds/York', false],
  ['York', 'Leeds/Hull', 'York/Hull', false],
  ['York', 'Leeds/Hull', 'Leeds/York', false],
  ['12', '5|EUR', '12|EUR', true],
  ['12', '5', '12|5', false],
  ['', 'Leeds', '', true],
  ['', 'Leeds', 'Leed', false],
])('filling "%s" over "%s" reads back as "%s": %s', async (typed, before, after, expected) => {
  expect(showsOnly(typed, await showing(before), await showing(after))).toBe(expected);
});
