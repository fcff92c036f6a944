import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { packageFile } from '../../../src/core/package-file.js';

const bundles = new Map<string, string>();

async function bundleOf(name: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [packageFile(`test/lab/stand-ins/${name}.tsx`)],
    bundle: true,
    minify: true,
    write: false,
    jsx: 'automatic',
  });
  return outputFiles[0].text;
}

/** Selawik is Microsoft's open font with the metrics of Segoe UI. */
const FONTS = Object.entries({ 400: 'selawk', 600: 'selawksb', 700: 'selawkb' }).map(([weight, file]) => {
  const data = readFileSync(packageFile(`node_modules/winstrap/dist/fonts/${file}.ttf`), 'base64');
  return `@font-face { font-family: Selawik; font-weight: ${weight}; src: url(data:font/ttf;base64,${data}) }`;
});

/** Shows a stand-in. With a `margin`, it is a window on a wallpaper. */
export async function showStandIn(page: Page, name: 'chat' | 'mail', setup: object, margin = 0): Promise<void> {
  if (!bundles.has(name)) bundles.set(name, await bundleOf(name));
  await page.goto('about:blank');
  await page.setContent(`<!doctype html><style>${FONTS.join('')}
    body { margin: 0; background: linear-gradient(30deg, #17607d, #62a) fixed }
    #app { position: fixed; inset: ${margin}px }
  </style><div id="app"></div>`);
  await page.evaluate(`Promise.all([...document.fonts].map((font) => font.load())).then(() => {})`);
  await page.evaluate(`void (window.setup = ${JSON.stringify(setup)})`);
  await page.addScriptTag({ content: bundles.get(name) });
  await page.waitForSelector('main');
}
