import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { centre, containsPoint, grow, right } from '../../src/core/geometry.js';
import { createOcr } from '../../src/ocr/create-ocr.js';
import { UNKNOWN_SCRIPT } from '../../src/ocr/reading.js';
import { Page } from '../drawing/page.js';
import { newReader, textsOf, throughJpeg } from './reader.js';

const read = newReader();
const readWithTesseract = newReader({ engine: 'tesseract' });

const pageOf = (lines: string[], pitch = 26) => new Page(700, pitch * lines.length + 30).column(12, 28, lines, pitch);

describe.each([
  ['screen', read],
  ['tesseract', readWithTesseract],
])('the %s engine', (_, engine) => {
  test('reads light, dark, selected and faint rows in one frame', async () => {
    const page = new Page(400, 130).fill(0, 30, 400, 30, '#1f1f1f').fill(0, 60, 400, 30, '#0f6cbd');
    page.text(10, 20, 'Open orders').text(10, 50, 'Closed orders', '#eee').text(10, 80, 'Selected order', '#fff');
    page.text(10, 112, 'Archived order', '#a3a3a3');
    expect(textsOf(await engine(await page.frame()))).toEqual(page.lines.map(({ text }) => text));
  });

  test('reports another script as such, and keeps the Latin beside it', async () => {
    const [line] = (await engine(await pageOf(['Subject: Завтра будет совещание today']).frame())).lines;
    expect(line.words.map(({ text, uncertain }) => [text, uncertain])).toEqual([
      ['Subject:', false],
      ...Array(3).fill([UNKNOWN_SCRIPT, true]),
      ['today', false],
    ]);
  });

  test('finds nothing on a plain frame, however small', async () => {
    for (const size of [1, 2, 7, 300])
      expect(await engine(await new Page(size, size).frame())).toEqual({ lines: [], marks: [] });
  });
});

test.each([
  ['German', 'Größere Änderungen müssen früher geprüft werden'],
  ['French', 'Le reçu a déjà été envoyé à la sœur du maître'],
  ['Spanish', '¿Cuándo llegará el señor? Mañana, quizá'],
  ['Polish', 'Proszę potwierdzić złożone zamówienie'],
  ['Czech', 'Příliš mnoho čekajících požadavků'],
  ['Danish', 'Første møde på værkstedet'],
  ['amounts', '€1.234,56 £7,890.12 $45.00 ¥300 -12.5%'],
  ['a shell', 'PS C:\\work> git log --oneline | grep "fix_2" > out.txt'],
])('reads %s', async (_, text) => {
  expect(textsOf(await read(await pageOf([text]).frame()))).toEqual([text]);
});

test.each([10, 12, 20, 32, 48])('reads text of %i px', async (size) => {
  const page = new Page(900, 90).text(12, 60, 'Quarterly report, 27 March', '#111', size);
  expect(textsOf(await read(await page.frame()))).toEqual(['Quarterly report, 27 March']);
});

test('a lone digit or dash in a cell is a line', async () => {
  const values = [...'0123456789-'];
  const page = new Page(260, 300)
    .column(
      12,
      24,
      values.map(() => 'Quantity'),
      24,
    )
    .column(200, 24, values, 24);
  const lines = (await read(await page.frame())).lines.filter(({ box }) => box.x > 150);
  expect(lines.map(({ text }) => text)).toEqual(values);
});

test('a comma stays with its line when the next is close enough to take it for an accent', async () => {
  const page = new Page(900, 110)
    .text(12, 40, 'retries: 0,', '#111', 24)
    .text(12, 68, 'The following line is longer and has many more strokes in it', '#111', 24);
  expect(textsOf(await read(await page.frame()))).toEqual(page.lines.map(({ text }) => text));
});

test('word boxes hug their words', async () => {
  const page = pageOf(['Will you mail it by 11:45 today?']);
  const [{ words }] = (await read(await page.frame())).lines;
  expect(words.map(({ text }) => text)).toEqual(page.lines[0].words.map(({ text }) => text));
  page.lines[0].words.forEach(({ box }, index) => {
    expect(Math.abs(words[index].box.x - box.x)).toBeLessThanOrEqual(3);
    expect(Math.abs(right(words[index].box) - right(box))).toBeLessThanOrEqual(3);
  });
});

test('an icon is a mark, not a letter, beside a label too', async () => {
  const page = new Page(300, 50).icon(10, 14).text(34, 28, 'Archive').icon(200, 14);
  const reading = await read(await page.frame());
  expect(textsOf(reading)).toEqual(['Archive']);
  expect(reading.marks.some((mark) => containsPoint(grow(mark, -4), { x: 208, y: 22 }))).toBe(true);
  expect(centre(reading.lines[0].box).x).toBeGreaterThan(56);
});

test('a line reads the same whatever else is on the screen', async () => {
  const draw = (page: Page) => page.text(300, 40, 'Ref 8BO0-1lI5', '#777', 10);
  const alone = await read(await draw(new Page(500, 200)).frame());
  const crowded = await read(
    await draw(new Page(500, 200).column(10, 30, ['First', 'Second line', 'Third'], 40)).frame(),
  );
  expect(crowded.lines).toContainEqual(alone.lines[0]);
});

test('nearly every number that a bad codec garbles is marked doubtful', async () => {
  const page = new Page(900, 620);
  for (let cell = 0; cell < 200; cell++)
    page.text(10 + 110 * (cell % 8), 20 + 24 * (cell >> 3), ((cell + 7) * 7919.37).toFixed(2), '#555', 9);
  const truth = new Set(page.lines.map(({ text }) => text));
  const words = (await read(await throughJpeg(await page.frame(), 20))).lines.flatMap((line) => line.words);
  const wrong = words.filter(({ text }) => !truth.has(text));
  expect(wrong.length).toBeGreaterThan(10);
  expect(wrong.filter(({ uncertain }) => uncertain).length / wrong.length).toBeGreaterThanOrEqual(0.85);
});

test('a check marks the words on which the engines disagree, and changes no text', async () => {
  // Tesseract's English has no rupee sign.
  const frame = await pageOf(['The total is ₹450 today']).frame();
  const doubted = (reading) => reading.lines[0].words.filter(({ uncertain }) => uncertain).map(({ text }) => text);
  const [plain, checked] = [await read(frame), await read(frame, { check: true })];
  expect([doubted(plain), doubted(checked)]).toEqual([[], ['₹450']]);
  expect(textsOf(checked)).toEqual(textsOf(plain));
});

test('a frame of noise holds no text', async () => {
  const pixels = Uint8Array.from(randomBytes(1280 * 720 * 4), (value, index) => (index % 4 === 3 ? 255 : value));
  expect(textsOf(await read({ width: 1280, height: 720, pixels }))).toEqual([]);
});

test('a cancelled read ends with the reason, and the next one works', async () => {
  const ocr = createOcr();
  const frame = await pageOf(['Still working']).frame();
  const cancel = new AbortController();
  const reading = ocr.read(frame, cancel.signal);
  cancel.abort(new Error('stop'));
  await expect(reading).rejects.toThrow('stop');
  expect(textsOf(await ocr.read(frame, new AbortController().signal))).toEqual(['Still working']);
  await ocr.close();
});
