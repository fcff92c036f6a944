/** Pages of made-up text for Chromium to draw, with every letter's place taken from the DOM. */
import type { Page } from 'playwright-core';
import type { Assets } from '../assets/assets.js';
import type { Colour } from '../draw/canvas.js';
import { faceOf, pickFamily } from '../draw/type-style.js';
import type { Random } from '../random.js';
import { Theme } from '../scenes/theme.js';
import { spell } from '../text/spelling.js';
import { Writer } from '../text/writer.js';
import type { Letter } from '../truth.js';

interface PaneSpec {
  readonly fontFile: string;
  readonly style: string;
  readonly rows: readonly (readonly { readonly text: string; readonly style: string }[])[];
}

const css = (colour: Colour): string => `rgb(${colour.join(' ')})`;

function paneSpec(random: Random, { families, corpus }: Assets): PaneSpec {
  const kind = random.weighted([
    [4, 'prose'],
    [3, 'table'],
    [3, 'terminal'],
  ] as const);
  const { files } = pickFamily(random, families, kind === 'terminal' ? 'mono' : 'text');
  const fontFile = random.pick(files.filter((file) => faceOf(file).isPlain || random.chance(0.4)).concat(files[0]));
  const theme = Theme.pick(random, kind === 'terminal' ? 0.7 : 0.3);
  const writer = new Writer(random, corpus, random.chance(0.8) ? 'english' : 'european');
  const columns = {
    prose: [() => writer.label(), () => writer.sentence()],
    table: random.times(5, 5, () => writer.column()),
    terminal: [() => writer.terminalLine()],
  }[kind];
  const drawable = (text: string): string =>
    faceOf(fontFile)
      .glyphsOf(text)
      .filter((glyph) => glyph.id !== 0 && spell(glyph.text) !== undefined)
      .map((glyph) => glyph.text)
      .join('');
  const size = random.pick([10, 11, 11, 12, 12, 12, 13, 13, 14, 14, 15, 16, 17.5, 18, 21]);
  const cell = `padding: 0 0.5em; border: ${kind === 'table' ? 1 : 0}px solid ${css(theme.border)}`;
  return {
    fontFile,
    style: `font-size: ${size}px; line-height: ${random.real(1.2, 1.7)}; background: ${css(theme.background)}`,
    rows: random.times(26, 26, () =>
      columns.map((column) => ({ text: drawable(column()), style: `${cell}; color: ${css(theme.ink())}` })),
    ),
  };
}

/** Runs in the page, which serves fonts by file name. A string, since the project's types know no DOM. */
const DRAW = String.raw`async (panes) => {
  document.body.replaceChildren();
  const letters = [];
  for (const [index, { fontFile, style, rows }] of panes.entries()) {
    const family = 'f' + fontFile.replace(/\W/g, '');
    document.fonts.add(await new FontFace(family, 'url("' + fontFile + '")').load());
    const pane = document.body.appendChild(document.createElement('div'));
    pane.style = style + '; position: fixed; overflow: hidden; white-space: pre; box-sizing: border-box; width: 50vw; height: 50vh';
    Object.assign(pane.style, { fontFamily: family, left: (index % 2) * 50 + 'vw', top: (index >> 1) * 50 + 'vh', border: '10px solid transparent' });
    const table = pane.appendChild(document.createElement('table'));
    table.style = 'border-collapse: collapse; font: inherit';
    for (const cells of rows) {
      const row = table.insertRow();
      for (const { text, style } of cells) Object.assign(row.insertCell(), { textContent: text, style });
    }
    const ruler = new OffscreenCanvas(1, 1).getContext('2d');
    ruler.font = pane.style.fontSize + ' ' + family;
    const { fontBoundingBoxAscent: ascent, actualBoundingBoxAscent: capHeight } = ruler.measureText('H');
    const shown = pane.getBoundingClientRect();
    const range = new Range();
    for (const { firstChild: node } of table.querySelectorAll('td')) {
      for (let at = 0; at < (node?.length ?? 0); at++) {
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        const { left, right, top } = range.getBoundingClientRect();
        const baseline = Math.round(top + ascent);
        if ((left + right) / 2 > shown.right - 10 || baseline - 0.3 * capHeight > shown.bottom - 10) break;
        const startsWord = at === 0 || node.data[at - 1] === ' ';
        if (node.data[at] !== ' ') letters.push({ spelling: node.data[at], left, right, baseline, capHeight, startsWord });
      }
    }
  }
  return JSON.stringify(letters);
}`;

export async function showTextPage(page: Page, random: Random, assets: Assets): Promise<Letter[]> {
  const panes = random.times(4, 4, () => paneSpec(random, assets));
  const letters = JSON.parse(await page.evaluate<string>(`(${DRAW})(${JSON.stringify(panes)})`)) as Letter[];
  return letters.map((letter) => ({ ...letter, spelling: spell(letter.spelling) ?? '' }));
}
