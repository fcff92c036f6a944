import { Faker, en } from '@faker-js/faker';
import type { Page } from 'playwright-core';
import type { Box } from '../../src/core/geometry.js';

export type CellKind = 'digit' | 'amount' | 'code' | 'faint' | 'prose';

export interface Cell {
  readonly kind: CellKind;
  readonly text: string;
  /** In the display's pixels. */
  readonly box: Box;
}

export interface LedgerStyle {
  readonly seed: number;
  readonly font?: string;
  readonly size?: number;
  readonly dark?: boolean;
  /** How many times the columns repeat, to fill a wider display. */
  readonly repeats?: number;
}

/** The faint greys have a contrast of 2.5:1 on their backgrounds. */
const THEMES = {
  light: { background: '#fff', ink: '#1b1b1b', faint: '#a3a3a3', rule: '#ddd' },
  dark: { background: '#1f1f1f', ink: '#e8e8e8', faint: '#5e5e5e', rule: '#383838' },
};

/** Fills the page with a table of made-up values, longer than any display. */
export async function showLedger(
  page: Page,
  { seed, font = 'Liberation Sans', size = 13, dark = false, repeats = 1 }: LedgerStyle,
): Promise<void> {
  const faker = new Faker({ locale: en, seed });
  const money = (locale: string): string =>
    (faker.number.float({ min: -9, max: 90 }) * 10 ** faker.number.int(3)).toLocaleString(locale, {
      minimumFractionDigits: 2,
      maximumFractionDigits: 2,
    });
  const columns: readonly (readonly [CellKind, () => string])[] = [
    ['code', () => faker.helpers.replaceSymbols('??-#####')],
    ['prose', () => faker.person.lastName()],
    ['digit', () => faker.string.numeric()],
    ['amount', () => money('en')],
    ['amount', () => money('de')],
    ['faint', () => faker.commerce.department()],
    ['prose', () => faker.commerce.productName()],
  ];
  const row = (): string =>
    Array.from({ length: repeats }, () => columns.map(([kind, value]) => `<td class="${kind}">${value()}`))
      .flat()
      .join('');
  const { background, ink, faint, rule } = THEMES[dark ? 'dark' : 'light'];
  await page.setContent(`<!doctype html><style>
    body { margin: 8px; overflow: hidden; background: ${background}; color: ${ink}; font: ${size}px "${font}" }
    table { width: 100%; border-collapse: collapse; white-space: nowrap }
    td { padding: 3px 6px; border: 1px solid ${rule} }
    .digit, .amount { text-align: right }
    .faint { color: ${faint} }
  </style><table>${Array.from({ length: 160 }, () => `<tr>${row()}`).join('')}</table>`);
}

/** The cells that show whole. */
export function cellsOf(page: Page): Promise<Cell[]> {
  return page.evaluate(`[...document.querySelectorAll('td')].flatMap((cell) => {
    const { x, y, width, height, right, bottom } = cell.getBoundingClientRect();
    const box = Object.fromEntries(Object.entries({ x, y, width, height }).map(([key, value]) => [key, Math.round(value * devicePixelRatio)]));
    return y >= 0 && bottom <= innerHeight && right <= innerWidth ? [{ kind: cell.className, text: cell.textContent, box }] : [];
  })`);
}
