import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Panewright } from '../../src/index.js';
import { startCalc } from '../lab/calc.js';
import { startChromium } from '../lab/chromium.js';
import { Lab } from '../lab/lab.js';
import { orders } from '../lab/orders.js';
import type { RdpLink } from '../lab/rdp-link.js';
import { startRemoteSession } from '../lab/remote-session.js';
import { failureOf, showPage } from '../lab/workplace.js';

const lab = new Lab();
let link: RdpLink;
let session: Panewright;

beforeAll(async () => void ({ link, session } = await startRemoteSession(lab)));
afterAll(() => lab.stop());

describe('a web page, by its pixels', () => {
  let page: Page;
  beforeAll(async () => {
    page = await startChromium(link.inner);
    await showPage(page, 'choices', session, 'Shipping choices');
  });
  afterAll(() => page.context().close());

  test('lists and selects options', async () => {
    const { values } = await session.act({ steps: { options: 'Carrier' } });
    expect(values.text.split('\n')).toEqual(['Surface mail', 'Courier', 'Courier overnight', 'Sea freight']);
    expect(await failureOf(session.act({ steps: { select: 'Pigeon', in: 'Carrier' } }))).toMatchObject({
      code: 'not_found',
    });
    expect(await page.inputValue('#carrier')).toBe('Surface mail');
    expect(await session.act({ steps: { select: 'courier', in: 'Carrier' } })).toMatchObject({ outcome: 'verified' });
    expect(await page.inputValue('#carrier')).toBe('Courier');
  });

  test('sets tick boxes, and leaves one that is already so', async () => {
    const { steps } = await session.act({
      steps: [{ set: 'Insured' }, { set: 'Gift wrap', to: false }, { set: 'Insured', to: true }],
    });
    expect(steps.map(({ outcome }) => outcome)).toEqual(['verified', 'verified', 'nothing_sent']);
    expect([await page.isChecked('#insured'), await page.isChecked('#gift')]).toEqual([true, false]);
  });

  // A link that stalls for longer than the gap in a double click makes two clicks of it, and the step refuses to type.
  test('edits a cell', { retry: 1 }, async () => {
    const result = await session.act({ steps: { cell: 'role:cell row:Chair below:Count', to: 388 } });
    expect(result.outcome).toBe('verified');
    expect(await page.locator('td:nth-child(2)').allTextContents()).toEqual(['12', '388', '75']);
  });

  test('dismisses a dialog', async () => {
    const result = await session.act({ steps: [{ click: 'Show terms', until: 'Goods travel' }, { dismiss: true }] });
    expect(result.steps[1].outcome).toBe('verified');
    expect(await page.evaluate('terms.returnValue')).toBe('cancelled');
  });
});

test('LibreOffice saves a copy through its menu and its file dialog', async () => {
  const file = join(lab.folder('copy'), 'spare.ods');
  await startCalc(link.inner, orders(5, 1));
  await session.wait({ target: 'Sheet', timeout: 60 });
  const result = await session.act({ steps: [{ menu: 'File > Save a Copy' }, { choose_file: file }] });
  expect(result.steps[1].outcome).toBe('verified');
  await expect.poll(() => existsSync(file), { timeout: 30_000 }).toBe(true);
});
