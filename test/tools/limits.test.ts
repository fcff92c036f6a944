/** Input that is too large, too deep or too slow ends in a named error, and long replies in pages. */
import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { encodePng } from '../../src/capture/image-file.js';
import { createPanewright } from '../../src/index.js';
import { Lab } from '../lab/lab.js';
import { watchServer } from '../lab/watched-server.js';
import { Page } from '../drawing/page.js';
import { CLI, scratch } from './harness.js';

const lab = new Lab();
afterAll(() => lab.stop());

const apps = join(scratch, 'own.toml');
await writeFile(apps, '');
const serve = (replay: string) =>
  watchServer(lab, {
    command: process.execPath,
    args: [CLI, '--replay', replay, '--apps', apps],
    env: { PANEWRIGHT_HOME: lab.folder('home') },
  });
const page = new Page(900, 200).text(20, 40, 'The quick brown fox jumps over the lazy dog again and again, twice!');
const server = await serve(await page.save(join(scratch, 'sentence.png')));

const times = (count: number, line: (index: number) => string) => Array.from({ length: count }, (_, at) => line(at));
const RUNAWAY = String.raw`re:^([a-z ,]+)+$`;

async function askWith(toml: string, tool: string, args = {}) {
  await writeFile(apps, toml);
  return server.ask(tool, args).finally(() => writeFile(apps, ''));
}

describe('a regular expression that backtracks without end is named', () => {
  const app = '[app]\nname = "mine"\n';
  test.each([
    ['in a target', '', 'find', { target: RUNAWAY }],
    ['in an anchor', '', 'wait', { target: `fox right-of:${RUNAWAY}` }],
    ['in a cue', `${app}cues = [{ weight = 1, any = ['re:x', '${RUNAWAY}', 're:y'] }]`, 'read', {}],
    ["in a region's place", `${app}regions.top.at = ['${RUNAWAY}']`, 'read', { region: 'mine.top' }],
    ["in a region's landmark", `${app}regions.top.under = ['${RUNAWAY}']`, 'read', { region: 'mine.top' }],
  ])('%s', async (_, toml, tool, args) => {
    const { code, text } = await askWith(toml, tool, args);
    expect(code).toBe('bad_argument');
    expect(text).toContain(`/${RUNAWAY.slice(3)}/ ran for over 250 ms`);
    expect((await server.ask('read')).text).toContain('quick brown fox');
  });
});

describe('a file is refused', () => {
  const chain = (count: number) => times(count, (at) => `regions.r${at}.below = "r${at + 1}"`).join('\n');
  const calls = times(40, (at) => `actions.a${at}.steps = [{ call = "a${at + 1}" }]`).join('\n');
  test.each([
    ['of over a megabyte', `# ${'x'.repeat(1e6)}`, 'over 1000000 bytes'],
    ['with lists 100,000 deep', `a = ${'['.repeat(1e5)}${']'.repeat(1e5)}`, 'nested'],
    ['with tables 100,000 deep', `[app${'.a'.repeat(1e5)}]`, 'app.name'],
    ['with a chain of 20,000 regions', `[app]\nname = "mine"\n${chain(20_000)}\nregions.r20000 = {}`, 'at most 500'],
    ['with a phrase of 100,000 letters', `[app]\nname = "mine"\nviews.a.any = ["${'x'.repeat(1e5)}"]`, 'at most 500'],
    ['with a chord of 500,000 spaces', `[app]\nname = "mine"\ninput.copy = "A${' '.repeat(5e5)}B"`, 'not a key'],
    ['with calls 40 deep', calls, 'at most 16 deep'],
    ['with groups 12 deep', `actions.a.steps = ${'[{ steps = '.repeat(12)}[{ pause = 0 }]${'}]'.repeat(12)}`, '8 deep'],
  ])('%s', async (_, toml, cause) => {
    const { code, text } = await askWith(toml, 'apps');
    expect([code, text]).toEqual(['bad_file', expect.stringContaining(cause)]);
  });

  test('but not with the longest chain of regions that is allowed', async () => {
    const toml = `[app]\nname = "mine"\n${chain(499)}\nregions.r499.at = ["Nowhere"]`;
    expect((await askWith(toml, 'read', { region: 'mine.r0' })).code).toBe('not_found');
  });
});

describe('arguments are refused', () => {
  test('when deeper than any call stack', async () => {
    const steps = JSON.parse(`${'[{"steps":'.repeat(1e5)}[]${'}]'.repeat(1e5)}`);
    const panewright = createPanewright({ replay: join(scratch, 'sentence.png') });
    await expect(panewright.act({ steps })).rejects.toMatchObject({ code: 'bad_argument' });
    await panewright.close();
  });

  const nested = (depth: number, wrap: (inner: unknown) => unknown) =>
    times(depth, String).reduce<unknown>(wrap, { pause: 0 });
  test.each([
    ['with a target of a megabyte', 'find', { target: 'x'.repeat(1e6) }],
    ['with 100,000 unknown names', 'read', Object.fromEntries(times(1e5, (at) => `n${at}`).map((name) => [name, 1]))],
    ['with lists 1,000 deep', 'do', { action: 'browser.goto', args: { url: nested(1000, (inner) => [inner]) } }],
    ['with a name of a megabyte', 'do', { action: 'browser.goto', args: { ['n'.repeat(1e6)]: 1 } }],
    ['with groups 1,000 deep', 'act', { steps: nested(1000, (inner) => ({ steps: [inner] })) }],
    ['with 100,000 steps', 'act', { steps: times(1e5, String).map(() => ({ pause: 0 })) }],
    ['with a text of a megabyte', 'act', { steps: [{ type: 'x'.repeat(1e6) }] }],
  ])('%s', async (_, tool, args) => {
    const { code, text } = await server.ask(tool, args);
    expect(code).toBe('bad_argument');
    expect(text.length).toBeLessThan(16_000);
  });
});

test('apps gives 1,000 actions, each once, a page at a time', async () => {
  const toml = times(
    1000,
    (at) => `actions.task${at} = { description = "${'請求書'.repeat(9)}", steps = [{ pause = 0 }] }`,
  );
  const pages = [(await askWith(toml.join('\n'), 'apps')).text];
  for (let cursor; (cursor = /cursor "(\w+)"/.exec(pages[pages.length - 1])?.[1]);)
    pages.push((await server.ask('read', { cursor })).text);
  expect(pages.join('\n').match(/^task\d+(?=\()/gm)).toEqual(times(1000, (at) => `task${at}`).sort());
  for (const each of pages) expect(Buffer.byteLength(each.replace(/[a-z ]/g, ''))).toBeLessThan(10_000);
});

test.each([
  ['pixels', 1, 1],
  ['specks', 3, 0.1],
  ['blocks', 8, 0.5],
])('a 1080p frame of random %s is read or refused, within the limit of a call', async (name, side, share) => {
  const [width, height] = [1920, 1080];
  const noise = createHash('shake128', { outputLength: width * height })
    .update(name)
    .digest();
  const pixels = new Uint8Array(width * height * 4);
  for (let at = 0; at < width * height; at++) {
    const value = noise[Math.floor(at / width / side) * width + Math.floor((at % width) / side)];
    pixels.fill(share === 1 ? value : 255 * Number(value > 255 * share), 4 * at, 4 * at + 3);
  }
  await writeFile(join(scratch, `${name}.png`), await encodePng({ width, height, pixels }));
  const noisy = await serve(join(scratch, `${name}.png`));
  expect((await noisy.ask('read').finally(() => noisy.close())).code).toMatch(/^(ok|too_large)$/);
});
