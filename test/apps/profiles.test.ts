import { copyFile, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { z } from 'zod';
import { actionSchema, ActionBook } from '../../src/actions/action-book.js';
import { STEPS } from '../../src/actions/step.js';
import { loadCalibration, saveCalibration } from '../../src/apps/calibration.js';
import { fileSchema, loadShelf } from '../../src/apps/shelf.js';
import { configPath } from '../../src/core/folders.js';
import { packageFile } from '../../src/core/package-file.js';
import { createPanewright } from '../../src/index.js';
import { Page } from '../drawing/page.js';
import { scratch } from '../tools/harness.js';

const path = join(scratch, 'own.toml');
async function profileFrom(toml: string, name = 'teams') {
  await writeFile(path, toml);
  return (await loadShelf(path)).profiles.find((profile) => profile.name === name);
}
afterEach(() => rm(configPath('calibration.toml'), { force: true }));

const ADDITION = `[app]\nname = "teams"\n[app.input]\nheld_labels = ["Forward"]\n[app.regions.list]\nfields = ["title"]\n`;

test("an owner's profile adds to the built-in one, and loses none of its guards", async () => {
  const teams = await profileFrom(ADDITION);
  expect(teams?.input.held_labels).toEqual(expect.arrayContaining(['Forward', 'Meet now']));
  expect(teams?.regions.list).toMatchObject({ reader: 'list', fields: ['title'] });
  expect(teams?.messages?.empty_draft.length).toBeGreaterThan(0);
  expect((await profileFrom(ADDITION.replace('[app]', '[app]\nreplace = true')))?.input.held_labels).toEqual([
    'Forward',
  ]);
});

test.each([
  ['a BOM and CRLF', `\uFEFF${ADDITION.replaceAll('\n', '\r\n')}`],
  ['names in another case', ADDITION.replace('teams', 'Teams').replace('regions.list', 'regions.LIST')],
])('a profile with %s loads alike', async (_, toml) => {
  expect(await profileFrom(toml)).toEqual(await profileFrom(ADDITION));
});

test.each([
  ['[App]\nname = "x"', /own.toml: Unrecognized key "App"; the keys here, in lower case, are version, app, actions/],
  ['[app]\nname = "x"\nregions.rows.reader = "grid"', /own.toml: app.regions.rows.reader: .*"table"/],
  ['[app]\nname = "teams"\nmain = "threads"', /own.toml: app.main: There is no region threads/],
  ['[app]\nname = "x"\ncues = [{ weight = 1, any = ["re:("] }]', /own.toml: app.cues\[0\].any\[0\]: Invalid regular/],
  ['[app]\nname = x', /own.toml:2:8/],
])('a mistake is told with its file and place: %s', async (toml, told) => {
  await expect(profileFrom(toml)).rejects.toThrow(told);
});

test("an owner's app is recognised, and read by its regions", async () => {
  await profileFrom(`[app]\nname = "stock"\nmain = "parts"\ncues = [{ weight = 1, any = ["Stock keeper"] }]
    regions.parts = { reader = "list", at = ["Parts"], under = ["Parts"], fields = ["part", "shelf"] }`);
  const page = new Page(700, 300)
    .fill(0, 0, 300, 300, '#eee')
    .column(20, 40, ['Stock keeper', 'Orders', 'Suppliers'], 40);
  page.text(320, 30, 'Parts').column(320, 80, ['Hex bolt', 'Top row', '', 'Washer', 'Back room']);
  const panewright = createPanewright({ apps: path, replay: await page.save(join(scratch, 'stock.png')) });
  const result = await panewright.read();
  expect(result).toMatchObject({ app: 'stock', region: 'stock.parts' });
  expect(result.items).toMatchObject([
    { part: 'Hex bolt', shelf: 'Top row' },
    { part: 'Washer', shelf: 'Back room' },
  ]);
  await expect(panewright.read({ region: 'teams.thread' })).rejects.toMatchObject({ code: 'not_found' });
  await expect(panewright.read({ region: 'stock.part' })).rejects.toMatchObject({ code: 'bad_argument' });
  await panewright.close();
});

test('every built-in action is sound', async () => {
  const book = new ActionBook(await loadShelf(undefined));
  const commits = book.names.filter((name) => book.riskOf(book.get(name)) === 'commits');
  expect(commits).toEqual(expect.arrayContaining(['teams.send', 'outlook.send']));
  expect(commits).not.toContain('teams.draft');
});

test('the example calibration loads, survives saving, and its spot is refused at another size', async () => {
  await copyFile(packageFile('calibration/example.toml'), configPath('calibration.toml'));
  const calibration = await loadCalibration();
  expect(await readFile(await saveCalibration(calibration), 'utf8')).toContain('pace_ms = 80');
  expect(await loadCalibration()).toEqual(calibration);
  const panewright = createPanewright({
    replay: await new Page(300, 90).text(9, 40, 'Hello').save(join(scratch, 'small.png')),
  });
  await expect(panewright.find({ target: 'spot:outlook' })).rejects.toThrow('for a window of 1920x1080');
  await panewright.close();
});

test('the JSON Schema for editors is that of the loader', async () => {
  const step = z.union([...Object.values(STEPS), STEPS.steps.extend({ steps: z.array(z.looseObject({})) })]);
  const steps = z.array(step).meta({ id: 'steps' });
  const action = actionSchema.extend({
    arguments: z.record(z.string(), z.union([z.string(), z.looseObject({})])).optional(),
    steps,
    finally: steps.optional(),
  });
  const schema = z.toJSONSchema(fileSchema.extend({ actions: z.record(z.string(), action).optional() }), {
    io: 'input',
    target: 'draft-7',
    reused: 'ref',
  });
  await expect(`${JSON.stringify(schema, undefined, 1)}\n`).toMatchFileSnapshot('../../apps/schema.json');
});
