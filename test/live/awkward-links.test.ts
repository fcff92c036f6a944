import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { createPanewright, type PanewrightOptions } from '../../src/index.js';
import { Connection } from '../../src/platform/x11/connection.js';
import { EVENT_MASK } from '../../src/platform/x11/protocol.js';
import { startChromium } from '../lab/chromium.js';
import { findWindow, startDisplay, type Display } from '../lab/display.js';
import { Lab } from '../lab/lab.js';
import { mixedText } from '../lab/mixed-text.js';
import { startRdpLink } from '../lab/rdp-link.js';
import { failureOf, showPage } from '../lab/workplace.js';

function newLab(): Lab {
  const lab = new Lab();
  onTestFinished(() => lab.stop(), 60_000);
  return lab;
}

function operate({ lab, env }: Display, options: PanewrightOptions = {}) {
  process.env.DISPLAY = env.DISPLAY;
  const session = createPanewright({ allowInput: true, ...options });
  lab.onStop(() => session.close());
  return session;
}

test('through a link that delays keys and then sends them in bursts, no error is silent', async () => {
  const link = await startRdpLink(newLab(), { codec: 'rfx', burstEveryMs: 120 });
  const [page, session] = [await startChromium(link.inner), operate(link.outer)];
  await showPage(page, 'form', session, 'New customer');
  const text = mixedText(2000);
  const failure = await failureOf(session.act({ steps: { type: text, into: 'Notes', timeout: 3 } }));
  const isExact = (await page.locator('textarea').inputValue()) === text;
  expect(isExact ? [undefined, 'unverified'] : ['unverified']).toContain(failure?.code);
});

test('a point from a shrunk picture of an offset 4K window is clicked within 2 pixels', async () => {
  const display = await startDisplay(newLab(), { width: 3840, height: 2160 });
  const x = await Connection.open(display.env.DISPLAY);
  onTestFinished(() => x.close());
  const [client, window, marker] = [
    x.client as never as Record<string, (...args: unknown[]) => void>,
    x.client.AllocID(),
    x.client.AllocID(),
  ];
  client.CreateWindow(window, x.root, 0, 0, 3300, 1800, 0, 0, 0, 0, {
    backgroundPixel: 0xffffff,
    eventMask: EVENT_MASK.ButtonPress,
  });
  client.CreateWindow(marker, window, 2990, 1610, 21, 21, 0, 0, 0, 0, { backgroundPixel: 0 });
  client.ChangeProperty(0, window, await x.atom('WM_NAME'), await x.atom('STRING'), 8, 'Logger');
  for (const each of [marker, window]) client.MapWindow(each);
  const clicks: object[] = [];
  x.client.on('event', (event) => event.name === 'ButtonPress' && clicks.push(event));
  await findWindow(display, 'Logger');

  const session = operate(display, { window: 'Logger' });
  await session.act({ steps: { move: '370,240' } });
  const { png, width, scale } = await session.screenshot();
  const dark = [...(await sharp(png).greyscale().raw().toBuffer()).entries()]
    .filter(([, grey]) => grey < 128)
    .map(([at]) => at);
  const mean = (values: number[]) =>
    Math.round((values.reduce((sum, value) => sum + value) / values.length + 0.5) / scale);
  await session.act({
    steps: { click: `${mean(dark.map((at) => at % width))},${mean(dark.map((at) => Math.floor(at / width)))}` },
  });
  const near = (wanted: number) => expect.toSatisfy((value: number) => Math.abs(value - wanted) <= 2);
  expect([width, clicks]).toMatchObject([1280, [{ x: near(3000), y: near(1620) }]]);
});
