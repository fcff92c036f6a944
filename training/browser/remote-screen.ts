import type { Page } from 'playwright-core';
import { encodePng } from '../../src/capture/image-file.js';
import type { Lab } from '../../test/lab/lab.js';
import type { Codec } from '../../test/lab/rdp-link.js';
import { startRemotePage } from '../../test/lab/remote-page.js';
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
  const remote = await startRemotePage(lab, { codec, size: SCENE_SIZE });
  const { page } = remote;
  await page.route('**/*', (route) => {
    const file = decodeURIComponent(new URL(route.request().url()).pathname.slice(1));
    return route.fulfill(
      file
        ? { path: assetPath('fonts', file) }
        : { contentType: 'text/html', body: '<!doctype html><body style="margin: 0; overflow: hidden">' },
    );
  });
  await page.goto('http://127.0.0.1/');

  return async (seed) => {
    const random = Random.forSeed(-1 - seed);
    const show = codec !== 'lossless' && random.chance(0.3) ? showScene : showTextPage;
    const letters = await show(page, random, assets);
    return { frame: await remote.capture(), letters };
  };
}

/** Scenes have the icons and controls that the text pages lack. */
async function showScene(page: Page, random: Random, assets: Assets): Promise<readonly Letter[]> {
  const { frame, letters } = drawScene(random, assets);
  const picture = `data:image/png;base64,${(await encodePng(frame)).toString('base64')}`;
  await page.evaluate(`document.body.innerHTML = '<img src="${picture}">'; document.images[0].decode()`);
  return letters;
}
