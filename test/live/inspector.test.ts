import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Browser, type Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/core/package-file.js';
import { createPanewright } from '../../src/index.js';
import type { Sheet } from '../../src/tools/inspector/report.js';
import { Page as Drawing } from '../drawing/page.js';
import { runCli, scratch } from '../tools/harness.js';

const CHAT = packageFile('captures/chat');

let browser: Browser;
beforeAll(async () => {
  const args = ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND'];
  browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args });
});
afterAll(() => browser.close());

let pages = 0;
async function inspect(replay: string, ...flags: string[]): Promise<{ url: string; stdout: string }> {
  const out = join(scratch, `${pages++}.html`);
  const { code, stdout, stderr } = await runCli(['inspect', '--replay', replay, '--out', out, ...flags]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return { url: pathToFileURL(out).href, stdout };
}

/** Any error, message or request fails the test. */
async function open(url: string, colorScheme: 'light' | 'dark' = 'light'): Promise<Page> {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await browser.newPage({ viewport: { width: 1400, height: 850 }, colorScheme, permissions });
  const troubles: string[] = [];
  page.on('pageerror', ({ message }) => troubles.push(message));
  page.on('console', (message) => troubles.push(message.text()));
  page.on('request', (request) => request.url() === url || troubles.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(troubles).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const sheetIn = async (page: Page, index = 0): Promise<Sheet> =>
  JSON.parse((await page.textContent(`#sheet-${index}`)) ?? '');

async function copied(page: Page): Promise<string> {
  await page.waitForSelector('#status:has-text("Copied")');
  return page.evaluate('navigator.clipboard.readText()');
}

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

describe('the page of a recorded run', () => {
  let url: string;
  beforeAll(async () => ({ url } = await inspect(CHAT)));

  test('shows the step, its items, and where the wheel was turned', async () => {
    const page = await open(url);
    expect(await page.innerText('#timeline')).toMatch(
      /do teams.messages from=2 days ago[^]*collect "teams.thread"\sverified/,
    );
    expect(await page.innerText('#app')).toBe('teams, chat (1)');
    const { result } = JSON.parse(readFileSync(join(CHAT, 'expected.json'), 'utf8'));
    const details = await page.innerText('#details');
    expect(details).toContain(JSON.stringify(result.collections[0].items[0]));
    const mark = page.locator('#points circle').first();
    expect(details).toContain(`at ${await mark.getAttribute('cx')},${await mark.getAttribute('cy')}`);
  });

  test('gives every line, shape and item a target that finds just it', async () => {
    const { things, picture } = await sheetIn(await open(url));
    const replay = join(scratch, 'first.png');
    writeFileSync(replay, picture.split(',')[1], 'base64');
    const session = createPanewright({ replay });
    onTestFinished(() => session.close());
    const elements = things.filter(({ layer }) => layer !== 'panes' && layer !== 'regions');
    expect(new Set(elements.map(({ layer }) => layer))).toEqual(new Set(['lines', 'shapes', 'items']));
    for (const { target, box } of elements) {
      const { matches } = await session.find({ target });
      const isInside = ({ x, y }: { x: number; y: number }) =>
        x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
      expect(
        matches.map(({ click }) => isInside(click)),
        target,
      ).toEqual([true]);
    }
  });

  test.each(['fitted', 'at full size'])('copies the target of what is clicked, %s', async (size) => {
    const page = await open(url);
    await page.setViewportSize({ width: 1200, height: 900 });
    if (size !== 'fitted') await press(page, 'z');
    const { things, width } = await sheetIn(page);
    const { box } = things.find(({ name }) => name === 'Type a message') ?? expect.unreachable();
    const scale = ((await page.locator('#stage').boundingBox())?.width ?? 0) / width;
    expect(scale === 1).toBe(size !== 'fitted');
    await page.click('#stage', { position: { x: (box.x + 9) * scale, y: (box.y + 5) * scale } });
    expect(await copied(page)).toBe('Type a message');
  });

  test('works by keyboard: frames, layers, the filter, copying and the theme', async () => {
    const page = await open(url, 'dark');
    const first = await page.getAttribute('#picture', 'href');
    await press(page, ...Array<string>(3).fill('ArrowRight'));
    expect(await page.innerText('#caption')).toMatch(/^4 of \d+: before wheel/);
    expect(await page.getAttribute('#picture', 'href')).not.toBe(first);

    const shown = () => page.locator('#outlines rect[data-layer=lines]:visible').count();
    expect(await shown()).toBeGreaterThan(30);
    await press(page, '1');
    expect(await shown()).toBe(0);

    await press(page, '/');
    await page.keyboard.type('teams.compose');
    await press(page, 'Enter');
    expect(await copied(page)).toBe('teams.compose');

    const paper = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    expect(await paper()).toBe('rgb(27, 30, 37)');
    await press(page, 'Escape', 't');
    expect(await paper()).toBe('rgb(255, 255, 255)');
  });
});

test('a doubtful word stands beside its own pixels', async () => {
  const page = await open((await inspect(packageFile('captures/terminal'))).url);
  const [{ text, box }] = (await sheetIn(page)).doubts;
  expect(await page.locator('#doubts code').first().innerText()).toBe(text);
  await page.waitForFunction(
    `(() => {
    const [whole, crop] = [new OffscreenCanvas(4000, 4000), document.querySelector('#doubts canvas')].map((each) => each.getContext('2d'));
    whole.drawImage(document.querySelector('#picture'), 0, 0);
    const pixels = (from, x, y) => from.getImageData(x, y, ${box.width}, ${box.height}).data.join();
    return pixels(whole, ${box.x}, ${box.y}) === pixels(crop, 3, 3);
  })`.concat('()'),
    undefined,
    { timeout: 10_000 },
  );
});

describe('a written recording', () => {
  const HOSTILE = '</script><img src=x onerror=alert(1)><!--';
  const at = '2031-03-25T09:00:00.000Z';
  const box = { x: 0, y: 0, width: 420, height: 90 };
  const window = { id: '1', title: HOSTILE, process: 'editor', className: '', box, state: 'normal' };
  const setting = { background: false, launch: {}, forwardsSystemKeys: [] };
  const folder = join(scratch, 'written');

  beforeAll(async () => {
    for (const part of ['frames', 'controls']) mkdirSync(join(folder, part), { recursive: true });
    const drawn = await new Drawing(420, 90).text(10, 30, '<b>bold</b> &amp;').save(join(scratch, 'drawn.png'));
    copyFileSync(drawn, join(folder, 'frames', 'aa.png'));
    const control = { source: 'uia', key: '1', depth: 0, role: 'button', name: HOSTILE, id: 'go', states: [], can: [] };
    const controls = [{ ...control, box: { x: 300, y: 50, width: 90, height: 30 } }];
    writeFileSync(join(folder, 'controls', 'bb.json'), JSON.stringify({ controls, offscreen: 0 }));
    const step = (number: number) => ({
      step: `click ${HOSTILE}`,
      outcome: 'unknown',
      ms: 1,
      ...([1500, 2400].includes(number) && { code: 'not_found' }),
    });
    const events = [
      { type: 'call', tool: 'do', args: { action: HOSTILE }, today: at.slice(0, 19), setting },
      { type: 'capture', window, frame: 'aa' },
      { type: 'controls', window: '1', query: '{"kind":"window"}', tree: 'bb' },
      { type: 'input', input: { does: 'type', text: HOSTILE } },
      ...Array.from({ length: 2500 }, (_, index) => ({ type: 'step', report: step(index + 1) })),
      { type: 'capture', window, frame: 'cc' },
      { type: 'step', report: step(0) },
    ];
    const lines = [
      { format: 'panewright-recording', version: 2 },
      ...events.map((event) => ({ ...event, at, call: 'c' })),
    ];
    writeFileSync(join(folder, 'recording.jsonl'), lines.map((line) => JSON.stringify(line)).join('\n'));
  });

  test('keeps markup from a screen, a control or a step as text, and a long timeline in reach', async () => {
    const { url, stdout } = await inspect(folder);
    expect(stdout).toContain('entries 1 to 2000 of 2501. For more, give --from 2001; the next failure is 2400.');
    const page = await open(url);
    for (const part of ['#timeline li', '#details', '#things']) expect(await page.innerText(part)).toContain(HOSTILE);
    expect(await page.innerText('#things')).toContain('<b>bold</b>');
    expect(await page.locator('img, b').count()).toBe(0);
    await page.click('#things [data-hue=controls]');
    expect(await copied(page)).toBe('id:go');
    await press(page, 'f');
    expect(await page.innerText('#timeline [aria-current]')).toMatch(/^1500\s[^]*not_found/);
  });

  test('runs no script but its own', async () => {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto((await inspect(folder, '--from', '2500')).url);
    await page.evaluate(
      `document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = 1' }))`,
    );
    expect(await page.evaluate('window.ran')).toBeUndefined();
    await expect(page.evaluate(`fetch('data:,text')`)).rejects.toThrow('Failed to fetch');
  });

  test('says that a frame is missing, and that the recording was cut short', async () => {
    const page = await open((await inspect(folder, '--from', '2500')).url);
    await press(page, 'End');
    expect(await page.innerText('#details')).toMatch(/cut short[^]*cc\.png does not exist/);
    expect(await page.isVisible('#no-frame')).toBe(true);
  });
});
