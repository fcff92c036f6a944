import { chromium, type Page } from 'playwright-core';
import type { Display } from './display.js';

/**
 * Debian's Chromium, cut off from the network. As a kiosk its page fills the display, so the page's coordinates
 * times `scale` are the display's.
 */
export async function startChromium({ lab, env, size }: Display, { scale = 1, kiosk = true } = {}): Promise<Page> {
  const context = await chromium.launchPersistentContext(lab.folder('chromium'), {
    executablePath: '/usr/bin/chromium',
    headless: false,
    viewport: null,
    env: { ...process.env, ...env },
    args: [
      kiosk ? '--kiosk' : '--start-maximized',
      '--test-type',
      '--disable-gpu',
      '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      `--force-device-scale-factor=${scale}`,
    ],
  });
  lab.onStop(() => context.close());
  const [page] = context.pages();
  if (kiosk) await page.waitForFunction(`Math.abs(innerHeight * devicePixelRatio - ${size.height}) <= 2`);
  return page;
}
