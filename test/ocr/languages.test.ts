import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createOcr } from '../../src/ocr/create-ocr.js';
import { callTool } from '../../src/tools/call.js';
import { CATALOGUE } from '../../src/tools/catalogue.js';
import { Session } from '../../src/tools/session.js';
import { Page } from '../drawing/page.js';

test.each([
  ['zzz', 'language_missing'],
  ['../eng', 'bad_argument'],
])('the language %s is refused at once', (language, code) => {
  expect(() => createOcr({ languages: [language] })).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining(language) }),
  );
});

test('damaged language data is a named error, each time it is needed', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'panewright-tessdata-'));
  writeFileSync(join(folder, 'zzz.traineddata'), 'not a model');
  vi.stubEnv('TESSDATA_PREFIX', folder);
  const ocr = createOcr({ languages: ['zzz'] });
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await ocr.close();
    rmSync(folder, { recursive: true });
  });
  const frame = await new Page(300, 40).text(10, 26, 'Завтра будет дождь').frame();
  for (let attempt = 0; attempt < 2; attempt++) {
    await expect(ocr.read(frame, new AbortController().signal)).rejects.toMatchObject({
      code: 'language_missing',
      message: expect.stringContaining('damaged'),
    });
  }
});

test('a language that was missing is found by the next call', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'panewright-tessdata-'));
  vi.stubEnv('TESSDATA_PREFIX', folder);
  const replay = await new Page(300, 40).text(10, 26, 'Quarterly figures').save(join(folder, 'page.png'));
  const session = new Session({ replay, languages: ['zzz'] }, 'many calls');
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await session.close();
    rmSync(folder, { recursive: true });
  });
  const find = () => callTool(session, CATALOGUE.find, { target: 'figures' });
  await expect(find()).rejects.toMatchObject({ code: 'language_missing' });
  writeFileSync(join(folder, 'zzz.traineddata'), 'needed only for another script');
  expect((await find()).matches).toHaveLength(1);
});
