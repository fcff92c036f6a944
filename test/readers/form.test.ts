import { expect, test } from 'vitest';
import { Page } from '../drawing/page.js';
import { contentsOf, itemsOf, piecesOf, sightOf } from './drawn.js';

const read = async (page: Page) =>
  itemsOf(contentsOf('form', await piecesOf('form', await sightOf(await page.frame()))));

test('pairs labels with fields beside and under them, and with plain text', async () => {
  const page = new Page(760, 360).text(20, 30, 'New customer');
  page.text(20, 80, 'Name:').field(110, 60, 220, 30).text(118, 80, 'Harbour Foods');
  page.text(380, 80, 'City').field(440, 60, 220, 30);
  page.text(20, 135, 'Street').field(20, 145, 310, 30).text(28, 165, 'Mill Lane 42');
  page.text(20, 220, 'Status: On hold').text(20, 260, 'Balance').text(200, 260, '4,820.75');
  page.text(20, 320, 'All done?').field(200, 300, 100, 30, 4).text(230, 320, 'Save');
  expect(await read(page)).toMatchObject([
    { label: 'Name', value: 'Harbour Foods' },
    { label: 'City', value: '' },
    { label: 'Street', value: 'Mill Lane 42' },
    { label: 'Status', value: 'On hold' },
    { label: 'Balance', value: '4,820.75' },
  ]);
});

test('tells tick boxes and radio buttons that are set from those that are not, and from bullets', async () => {
  const page = new Page(560, 220);
  page.field(20, 20, 16, 16, 2).text(44, 34, 'Send a copy');
  page.fill(20, 60, 16, 16, '#06c', 2).fill(23, 67, 3, 4, '#fff').fill(26, 69, 3, 3, '#fff').fill(29, 63, 3, 7, '#fff');
  page.text(44, 74, 'Keep me signed in');
  page.field(20, 100, 16, 16, 8).text(42, 114, 'Post');
  page.field(90, 100, 16, 16, 8).fill(94, 104, 8, 8, '#06c', 4).text(112, 114, 'Courier');
  page.icon(20, 140).text(44, 154, 'Online').text(20, 194, 'GO North');
  expect(await read(page)).toMatchObject([
    { label: 'Send a copy', checked: false },
    { label: 'Keep me signed in', checked: true },
    { label: 'Post', checked: false },
    { label: 'Courier', checked: true },
  ]);
});
