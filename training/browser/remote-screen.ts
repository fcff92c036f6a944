import { setTimeout as sleep } from 'node:timers/promises';
import { encodePng } from '../../src/capture/image-file.js';
import { openDesktop } from '../../src/capture/open-desktop.js';
import type { Frame } from '../../src/core/frame.js';
import { startChromium } from '../../test/lab/chromium.js';
import { until, type Lab } from '../../test/lab/lab.js';
import { startRdpLink, type Codec } from '../../test/lab/rdp-link.js';
import { assetPath, type Assets } from '../assets/assets.js';
import { Random } from '../random.js';
import { drawScene, SCENE_SIZE } from '../scenes/scene.js';
import type { LabelledScreen, Letter } from '../truth.js';
import { showTextPage } from './text-page.js';

/** Shows a seed's screen inside a real RDP link, and gives it as the client's window has it. */
export async function startRemoteScreens(
  lab: Lab,
  codec: Codec,
  assets: Assets,
): Promise<(seed: number) => Promise<LabelledScreen>> {
  const { inner, outer } = await startRdpLink(lab, { codec, size: SCENE_SIZE });
  const page = await startChromium(inner);
  await page.route('**/*', (route) => {
    const file = decodeURIComponent(new URL(route.request().url()).pathname.slice(1));
    return route.fulfill(
      file
        ? { path: assetPath('fonts', file) }
        : { contentType: 'text/html', body: '<!doctype html><body style="margin: 0; overflow: hidden">' },
    );
  });
  await page.goto('http://127.0.0.1/');

  process.env.DISPLAY = outer.env.DISPLAY;
  const desktop = await openDesktop({});
  lab.onStop(() => desktop.close());
  const { signal } = new AbortController();
  const [window] = await desktop.windows(signal);

  const showScene = async (random: Random): Promise<readonly Letter[]> => {
    const { frame, letters } = drawScene(random, assets);
    await page.evaluate(
      `document.body.innerHTML = '<img src="data:image/png;base64,${(await encodePng(frame)).toString('base64')}">'; document.images[0].decode()`,
    );
    return letters;
  };
  const same = (a: Frame | undefined, b: Frame): boolean => a !== undefined && Buffer.compare(a.pixels, b.pixels) === 0;

  let shown = 0;
  return async (seed) => {
    const random = Random.forSeed(-1 - seed);
    const letters = await (codec !== 'lossless' && random.chance(0.3)
      ? showScene(random)
      : showTextPage(page, random, assets));
    // A corner that turns from white to black and back tells the finished screen from the one before.
    const isWhite = shown++ % 2 === 0;
    await page.evaluate(
      `document.documentElement.appendChild(document.createElement('div')).style = 'position: fixed; inset: 0; width: 4px; height: 4px; background: ${isWhite ? 'white' : 'black'}'; 0`,
    );
    let last: Frame | undefined;
    const frame = await until('the screen to arrive', async () => {
      await sleep(60);
      const [before, now] = [last, (last = await desktop.capture(window, signal))];
      return now.pixels[1] > 128 === isWhite && same(before, now) && now;
    });
    return { frame, letters };
  };
}
