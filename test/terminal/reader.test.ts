import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { ownPromptIn } from '../../src/actions/terminal/choose.js';
import { plainRules } from '../../src/apps/profile.js';
import { fontFile, loadFonts, saveFont } from '../../src/apps/readers/terminal/font-file.js';
import { Font, PRINTABLE } from '../../src/apps/readers/terminal/font.js';
import { terminalReader } from '../../src/apps/readers/terminal/terminal-reader.js';
import type { Frame } from '../../src/core/frame.js';
import { boundsOf } from '../../src/core/geometry.js';
import { layOut } from '../../src/layout/lay-out.js';
import { Page } from '../drawing/page.js';
import { newReader, throughJpeg } from '../ocr/reader.js';
import { BLOCK, CELL, drawTerminal, TEXT_AREA } from './drawn-terminal.js';

const read = newReader();
const setting = { rules: plainRules('terminal') };
const sightOf = async (frame: Frame) => ({ frame, screen: layOut(frame, await read(frame)) });

async function textsIn(frame: Frame) {
  const sight = await sightOf(frame);
  const rows = terminalReader.scan(sight, TEXT_AREA, setting);
  const refined = (await terminalReader.refine?.(rows, sight, read)) ?? [];
  return terminalReader.assemble(refined, setting).items.map(({ item }) => item.text);
}

async function learntFont() {
  const frame = await drawTerminal([PRINTABLE.slice(0, 47), '', PRINTABLE.slice(47)]);
  const font = Font.learn(frame, CELL, (character) => {
    const at = PRINTABLE.indexOf(character);
    return { x: TEXT_AREA.x + 4 + (at % 47) * CELL.width, y: TEXT_AREA.y + 4 + (at < 47 ? 0 : 2 * CELL.height) };
  });
  if (!font) throw new Error('The specimen was not drawn.');
  return font;
}

afterEach(() => rm(fontFile(), { force: true }));

const LISTING = [
  '    Directory: /srv/reports',
  '',
  '',
  'Mode        Length Name',
  '----        ------ ----',
  'read          2078 march  and  april',
  'write           35   spaced name',
];

describe('the terminal reader', () => {
  test('finds the text area without title, scroll bar or the window beside it', async () => {
    const sight = await sightOf(await drawTerminal(LISTING));
    expect(terminalReader.find(sight, boundsOf(sight.frame), setting.rules)).toEqual([TEXT_AREA]);
  });

  test('finds nothing in proportional text', async () => {
    const rows = [
      'Please send the report before Friday',
      '12,300.50 14,220.75 18,004.10',
      'We will meet in the usual room',
    ];
    const sight = await sightOf(await new Page(900, 500).column(8, 30, [...rows, ...rows]).frame());
    expect(terminalReader.find(sight, boundsOf(sight.frame), setting.rules)).toEqual([]);
  });

  test('keeps leading and inner spaces, blank rows and rows of dashes, and leaves out the cursor', async () => {
    expect(await textsIn(await drawTerminal([...LISTING, `ada@host:/srv$ ${BLOCK}`]))).toEqual([
      ...LISTING,
      'ada@host:/srv$',
    ]);
  });

  test('with glyphs that were learnt in other colours, reads lookalikes exactly through a lossy link', async () => {
    const rows = [...LISTING, 'résumé für das café', "token Il1|lI1 O0O00O0 `'`',.;:"];
    await saveFont(await learntFont());
    expect(await textsIn(await throughJpeg(await drawTerminal(rows, ['#123', '#fff']), 80))).toEqual(rows);
  });
});

describe('the file of glyphs', () => {
  test('keeps one font of a size', async () => {
    const font = await learntFont();
    await saveFont(font);
    await saveFont(font);
    expect((await loadFonts()).map(({ pictures }) => pictures)).toEqual([font.pictures]);
  });

  test.each([
    ['{"version": 1, "fo', /JSON/],
    ['{"version": 2, "fonts": []}', /newer Panewright/],
    ['{"fonts": [{"width": 9, "height": 19, "pictures": "AAAA"}]}', /fonts\[0\]: its pictures do not fit/],
  ])('%s is refused with the cause', async (content, cause) => {
    await mkdir(dirname(fontFile()), { recursive: true });
    await writeFile(fontFile(), content);
    await expect(loadFonts()).rejects.toMatchObject({ code: 'bad_file', message: expect.stringMatching(cause) });
  });
});

test.each([
  [[`ada@host:/srv$ ${BLOCK}`], 'bash'],
  [['PS C:\\Users\\ada> '], 'powershell'],
  [['C:\\Users\\ada>'], 'cmd'],
  [[`ada@host:/srv$ echo $${BLOCK}`], undefined],
  [[`ada@host:/srv$ .${BLOCK}`], undefined],
  [['ada@host:/srv$ .'], undefined],
  [[`PS C:\\Users\\ada> type notes > ${BLOCK}`], undefined],
  [['ada@host:/srv$ sleep 500', BLOCK], undefined],
  [['ada@host:/srv$ python3', `>>> ${BLOCK}`], undefined],
])('%j waits at an empty prompt of %s', async (rows, shell) => {
  expect(ownPromptIn(await sightOf(await drawTerminal(rows)), TEXT_AREA)?.shell).toBe(shell);
});
