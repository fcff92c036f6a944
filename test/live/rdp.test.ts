import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { changedBoxes } from '../../src/capture/changes.js';
import { X11Desktop } from '../../src/capture/x11-desktop.js';
import { containsPoint } from '../../src/core/geometry.js';
import { startXterm, xdotool } from '../lab/display.js';
import { Lab, stopProcess } from '../lab/lab.js';
import { serveDisplay, type CallTool } from '../lab/mcp-client.js';
import { startRdpLink, type RdpLink } from '../lab/rdp-link.js';
import { showThreePanes } from '../lab/three-panes.js';

const lab = new Lab();
let link: RdpLink;
let page: Page;
let call: CallTool;

beforeAll(async () => {
  link = await startRdpLink(lab, { codec: 'rfx' });
  page = await showThreePanes(link);
  await startXterm(link.outer, { title: 'Private notes', text: 'local secret\n'.repeat(40), geometry: '145x50+0+0' });
  call = await serveDisplay(link.outer);
});
afterAll(() => lab.stop());

const eventually = (tool: string) => expect.poll(() => call(tool).catch(String), { timeout: 60_000 });
const showOutcome = (text: string) =>
  page.locator('#outcome').evaluate((line, text) => (line.textContent = text), text);

describe('the MCP server, on a covered xfreerdp window with RemoteFX', () => {
  test('lists the remote client, and only counts the window over it', async () => {
    const status = await call('status');
    expect(status).toContain(`${link.client.id} xfreerdp (FreeRDP) 1280x800 normal`);
    expect(status).toContain('1 other window');
    expect(status).not.toContain('Private notes');
  });

  test("reads Chromium's three panes one after another, and nothing of the cover", async () => {
    const text = await call('read');
    // Their beginnings are enough to show their order.
    const lines = (await page.locator('p:not(:empty)').allTextContents()).map((line) => line.slice(0, 16));
    const found = lines.filter((line) => text.includes(line));
    expect(found.sort((a, b) => text.indexOf(a) - text.indexOf(b))).toEqual(lines);
    expect(text).toMatch(/Display\W+4\W+219\.00/);
    expect(text).not.toContain('secret');
  });

  test.each(['Warehouse', 'Monitors for the front desk', 'Standing desks', '219.00', 'Confirm', 'Decline'])(
    'finds "%s" with a click point inside its DOM box',
    async (target) => {
      const reply = await call('find', { target });
      expect(reply).toMatch(/^1 match\./);
      const [, x, y] = / at (\d+),(\d+)/.exec(reply) ?? [];
      const box = await page.getByText(target, { exact: true }).boundingBox();
      expect(box && containsPoint(box, { x: Number(x), y: Number(y) })).toBe(true);
    },
  );

  test('replays a recording to the text of the live reads', async () => {
    const folder = join(lab.folder('recording'), 'new');
    const record = await serveDisplay(link.outer, '--capture', folder);
    const live = [await record('read')];
    await showOutcome('Recorded for later');
    await eventually('read').toContain('Recorded for later');
    live.push(await record('read'));
    expect(live[1]).not.toBe(live[0]);

    const replay = await serveDisplay(link.outer, '--replay', folder);
    expect([await replay('read'), await replay('read')]).toEqual(live);
  });

  test('waits through a blinking caret, and sees a change beside it', async () => {
    await page.focus('input');
    expect(await call('wait', { until: 'still', timeout: 30 })).toContain('held still');
    // The caret does blink in the client's window.
    const desktop = new X11Desktop(link.outer.env.DISPLAY);
    onTestFinished(() => desktop.close());
    const { signal } = new AbortController();
    const [window] = (await desktop.windows(signal)).filter(({ id }) => id === link.client.id);
    const before = await desktop.capture(window, signal);
    const blink = async () => changedBoxes(before, await desktop.capture(window, signal));
    await expect.poll(blink, { timeout: 30_000 }).toMatchObject([{ width: 1 }]);
    expect(await call('wait', { until: 'change', timeout: 4 }).catch(String)).toContain('Nothing had changed');

    // The text keeps changing, so it does not matter when the wait takes its first look.
    let count = 0;
    const ticker = setInterval(() => void showOutcome(count++ % 2 ? '' : `Sending part ${count}`), 700);
    const reply = await call('wait', { until: 'change', timeout: 30 }).finally(() => clearInterval(ticker));
    expect(reply).toContain('The picture changed');
  });

  test('waits for text to appear', async () => {
    const waiting = call('wait', { target: 'Thank you for your order', timeout: 60 });
    await showOutcome('Thank you for your order');
    expect(await waiting).toContain('The target appeared');
  });

  test('names a minimised window, and reads what changed meanwhile once it is back', async () => {
    await xdotool(link.outer, 'windowminimize', link.client.id);
    await eventually('read').toMatch(/^Error: minimized:/);
    await showOutcome('Changed while minimised');
    await xdotool(link.outer, 'windowactivate', link.client.id);
    await eventually('read').toContain('Changed while minimised');
  });

  test('reads xterm', async () => {
    await page.context().close();
    await startXterm(link.inner, { title: 'Shell', text: 'backup finished after 37 seconds' });
    await startXterm(link.outer, { title: 'Second cover', geometry: '145x50+0+0' });
    await eventually('read').toContain('backup finished after 37 seconds');
  });

  test('gives an error, and no old text, once the link is down', async () => {
    await stopProcess(link.server);
    await eventually('read').toMatch(/^Error: not_found: No remote-desktop window is open/);
  });
});
