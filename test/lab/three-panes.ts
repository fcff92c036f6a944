import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import { changedBoxes } from '../../src/capture/changes.js';
import { X11Desktop } from '../../src/capture/x11-desktop.js';
import { startChromium } from './chromium.js';
import { until } from './lab.js';
import type { RdpLink } from './rdp-link.js';

/** Opens an order system with a dark menu, a list and a form on the remote desktop, and waits until it has arrived. */
export async function showThreePanes({ inner, outer }: RdpLink): Promise<Page> {
  const page = await startChromium(inner);
  await page.setContent(await readFile(new URL('pages/three-panes.html', import.meta.url), 'utf8'));
  // A screenshot waits for the page to be painted.
  await page.screenshot();
  const { signal } = new AbortController();
  const desktops = [inner, outer].map(({ env }) => new X11Desktop(env.DISPLAY));
  await until('the page to cross the link', async () => {
    const [sent, shown] = await Promise.all(
      desktops.map(async (desktop) => desktop.capture((await desktop.windows(signal))[0], signal)),
    );
    return changedBoxes(sent, shown).every(({ width, height }) => width < 200 && height < 200);
  }).finally(() => Promise.all(desktops.map((desktop) => desktop.close())));
  return page;
}
