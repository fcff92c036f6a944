import { dirname } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { within } from '../../src/layout/lines.js';
import { createOcr } from '../../src/ocr/create-ocr.js';
import { UNKNOWN_SCRIPT, type Reading } from '../../src/ocr/reading.js';
import { Lab, run } from '../lab/lab.js';
import { cellsOf, showLedger, type Cell } from '../lab/ledger.js';
import { startRemotePage, type RemotePage } from '../lab/remote-page.js';
import { newReader, textsOf } from '../ocr/reader.js';

const lab = new Lab();
const read = newReader();
let remote: RemotePage;

beforeAll(async () => {
  remote = await startRemotePage(lab, { codec: 'rfx', size: { width: 1280, height: 720 } });
});
afterAll(() => lab.stop());

const textIn = ({ lines }: Reading, { box }: Cell) =>
  within(
    lines.flatMap(({ words }) => words),
    box,
  )
    .map(({ text }) => text)
    .join(' ');

test.each([false, true])(
  '99 in 100 digits, amounts and faint labels are exact through RemoteFX (dark: %s)',
  async (dark) => {
    await showLedger(remote.page, { seed: 1, dark });
    const reading = await read(await remote.capture());
    const cells = (await cellsOf(remote.page)).filter(({ kind }) => ['digit', 'amount', 'faint'].includes(kind));
    expect(cells.length).toBeGreaterThan(100);
    expect(cells.filter((cell) => textIn(reading, cell) !== cell.text).length / cells.length).toBeLessThanOrEqual(0.01);
  },
);

test('no changed digit or separator is hidden by reuse while the page scrolls', async () => {
  await showLedger(remote.page, { seed: 2, size: 12 });
  let frame = await remote.capture();
  let reading = await read(frame);
  const edits = [
    String.raw`replace(/\d$/, (digit) => digit ^ 1)`,
    `replace(/[.,](?=..$)/, (mark) => mark === '.' ? ',' : '.')`,
  ];
  for (let step = 0; step < 8; step++) {
    await remote.page.evaluate(
      `scrollBy(0, 37); for (const cell of document.querySelectorAll('tr:nth-child(3n + ${step % 3}) .amount')) cell.textContent = cell.textContent.${edits[step % 2]}`,
    );
    const previous = { frame, reading };
    frame = await remote.capture();
    reading = await read(frame, { previous });
    const fresh = await read(frame);
    const amounts = (await cellsOf(remote.page)).filter(
      (cell) => cell.kind === 'amount' && textIn(fresh, cell) === cell.text,
    );
    expect(amounts.length).toBeGreaterThan(50);
    expect(amounts.map((cell) => textIn(reading, cell))).toEqual(amounts.map(({ text }) => text));
  }
});

test('Russian and Japanese are reported as unknown, and read once their languages are given', async () => {
  const lines = ['Встреча перенесена на пятницу', '会議は金曜日に変更されました', 'The meeting has moved to Friday'];
  await remote.page.setContent(
    `<body style="font: 20px 'DejaVu Sans', 'WenQuanYi Micro Hei'; margin: 40px"><p>${lines.join('<p>')}`,
  );
  const frame = await remote.capture();
  const unknown = expect.stringMatching(new RegExp(`^[${UNKNOWN_SCRIPT} ]+$`));
  expect(textsOf(await read(frame))).toEqual([unknown, unknown, lines[2]]);

  const [russianData] = /^.*rus\.traineddata$/m.exec(await run('dpkg', ['-L', 'tesseract-ocr-rus'])) ?? [''];
  vi.stubEnv('TESSDATA_PREFIX', dirname(russianData));
  const ocr = createOcr({ languages: ['rus', 'jpn'] });
  onTestFinished(() => ocr.close());
  expect(textsOf(await ocr.read(frame, new AbortController().signal))).toEqual(lines);
});
