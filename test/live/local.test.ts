import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createPanewright, type Panewright } from '../../src/index.js';
import { startChromium } from '../lab/chromium.js';
import { startDisplay, startXterm, xdotool, type Display } from '../lab/display.js';
import { Lab, run, until } from '../lab/lab.js';
import { BUILT_CLI } from '../lab/mcp-client.js';
import { failureOf, showPage } from '../lab/workplace.js';

const lab = new Lab();
let display: Display;
let page: Page;
let session: Panewright;

beforeAll(async () => {
  display = await startDisplay(lab, undefined, { vnc: true });
  process.env.DISPLAY = display.env.DISPLAY;
  page = await startChromium(display);
  session = createPanewright({ allowInput: true, window: 'chromium', allowApps: ['xterm'] });
  lab.onStop(() => session.close());
});
afterAll(() => lab.stop());

const notes = () => page.locator('textarea').inputValue();
const clipboard = (form = 'UTF8_STRING') => run('xclip', ['-o', '-selection', 'clipboard', '-t', form], display);

async function ownerCopies(text: string, form = 'UTF8_STRING') {
  const file = join(lab.folder('clipboard'), 'content');
  await writeFile(file, text);
  lab.start('xclip', ['-quiet', '-selection', 'clipboard', '-t', form, file], display);
  await until('the clipboard', async () => (await clipboard(form)) === text);
}

describe('a local program on X11', () => {
  test('takes all 95 ASCII characters, and accents, CJK and emoji that no key has', async () => {
    await showPage(page, 'form', session, 'New customer');
    const text = `${String.fromCharCode(...Array.from({ length: 95 }, (_, at) => 32 + at))} éÉß€ 漢字 😀`;
    await session.act({ steps: { type: text, into: 'Notes', hidden: true } });
    expect(await notes()).toBe(text);
  });

  test('a paste that is fetched late gets the new text, and the clipboard is restored only then', async () => {
    await showPage(page, 'form', session, 'New customer');
    await ownerCopies('<b>private</b>', 'text/html');
    await page.exposeFunction('fetchClipboard', () => clipboard());
    await page.evaluate(`onpaste = (event) => {
      event.preventDefault();
      setTimeout(async () => (event.target.value = await fetchClipboard()), 1500);
    }`);
    await session.act({
      steps: [
        { paste: 'Zürich depot', into: 'Name' },
        { press: 'Enter', commit: true, until: 'Record 1 stored' },
      ],
    });
    expect(await page.evaluate('saved')).toMatchObject([{ customer: 'Zürich depot' }]);
    expect(await clipboard('text/html')).toBe('<b>private</b>');
  });

  test("copy gives the selection, never the owner's clipboard, and puts that back", async () => {
    await showPage(page, 'form', session, 'New customer');
    await ownerCopies('private');
    const nothing = await failureOf(session.act({ steps: { copy: true, timeout: 0.5 } }));
    expect([nothing?.code, nothing?.result.values, await clipboard()]).toEqual(['unverified', {}, 'private']);
    const steps = [
      { click: 'Nowhere yet' },
      { press: 'Ctrl+A' },
      { copy: true, as: 'city' },
      { fill: 'From {{city}} {{else}}', into: 'Name' },
    ] as const;
    expect((await session.act({ steps })).values).toEqual({ city: 'Nowhere yet' });
    expect([await page.locator('[name=customer]').inputValue(), await clipboard()]).toEqual([
      'From Nowhere yet {{else}}',
      'private',
    ]);
    await session.act({ steps: { clipboard: 'for the owner' } });
    expect(await clipboard()).toBe('for the owner');
  });

  test('a second process does not take lent text for the clipboard of the owner', async () => {
    await showPage(page, 'form', session, 'New customer');
    await ownerCopies('private');
    const paste = (text: string) =>
      run(
        process.execPath,
        [BUILT_CLI, '--window=chromium', '--allow-input', 'act', `paste=${text}`, 'into=Name', 'hidden'],
        { env: { PANEWRIGHT_HOME: lab.folder('state') } },
      ).catch(String);
    await paste('first secret');
    await paste('second secret');
    await expect.poll(() => clipboard(), { timeout: 30_000 }).toBe('private');
  });

  test('is launched by alias without the focus, moved, resized, minimised, restored, focused and closed', async () => {
    await page.context().close();
    const own = await startXterm(display, { title: 'Own' });
    const focused = () => xdotool(display, 'getactivewindow');
    const policy = `launch.log = ["xterm", "-T", "{{title}}", "-e", "sh", "-c", "echo started; exec cat"]`;
    await writeFile(join(process.env.PANEWRIGHT_HOME ?? '', 'policy.toml'), policy);
    for (const steps of [{ launch: 'sh' }, { launch: 'log', with: { title: '-e' } }] as const)
      expect((await failureOf(session.act({ steps })))?.result.outcome).toBe('nothing_sent');

    const window = 'Log; $(of) "today"';
    const described = async () => (await session.status({ window })).chosen;
    await session.act({ steps: [{ launch: 'log', with: { title: window }, monitor: 1 }, { move: '300,200' }] });
    expect([await described(), await focused()]).toMatchObject([
      { title: window, box: { x: expect.closeTo(300, -1), y: expect.closeTo(200, -1) } },
      own.id,
    ]);
    // xterm takes only sizes that hold whole characters.
    await session.act({ window, steps: [{ resize: '604x394' }, { minimize: true }] });
    expect(await described()).toMatchObject({ state: 'minimized', box: { width: 604, height: 394 } });
    await session.act({ window, steps: { restore: true } });
    expect([(await described())?.state, await focused()]).toEqual(['normal', own.id]);
    await session.act({ window, steps: { focus: true } });
    expect(await focused()).toBe((await described())?.id);
    expect((await session.act({ window, steps: { close: true, commit: true } })).outcome).toBe('verified');
    expect((await session.status()).windows.map(({ title }) => title)).toEqual(['Own']);
  });
});
