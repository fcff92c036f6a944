import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { openDesktop } from '../../src/capture/open-desktop.js';
import { isSameFrame, type Frame } from '../../src/core/frame.js';
import type { Size } from '../../src/core/geometry.js';
import { startChromium } from './chromium.js';
import { until, type Lab } from './lab.js';
import { startRdpLink, type Codec } from './rdp-link.js';

export interface RemotePage {
  readonly page: Page;
  /** The page as the RDP client shows it, once all that was done to it has arrived. */
  capture(): Promise<Frame>;
}

/** Chromium inside an RDP link, captured in this process. */
export async function startRemotePage(
  lab: Lab,
  options: { codec: Codec; size: Size; scale?: number },
): Promise<RemotePage> {
  const { inner, outer } = await startRdpLink(lab, options);
  const page = await startChromium(inner, options);
  process.env.DISPLAY = outer.env.DISPLAY;
  const desktop = await openDesktop({});
  lab.onStop(() => desktop.close());
  const { signal } = new AbortController();
  const [window] = await desktop.windows(signal);

  let isWhite = true;
  const capture = async (): Promise<Frame> => {
    // A corner that turns from black to white and back tells the finished page from the one before.
    isWhite = !isWhite;
    const corner = `position: fixed; inset: 0; width: 4px; height: 4px; background: ${isWhite ? 'white' : 'black'}`;
    await page.evaluate(
      `void (document.documentElement.appendChild(document.createElement('div')).style = '${corner}')`,
    );
    let last: Frame | undefined;
    return until('the page to arrive', async () => {
      await sleep(60);
      const before = last;
      last = await desktop.capture(window, signal);
      return last.pixels[1] > 128 === isWhite && before && isSameFrame(before, last) && last;
    });
  };
  return { page, capture };
}
