/** Inputs that are made up on the spot, from a fresh seed. */
import { link, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { faker } from '@faker-js/faker';
import { stringify } from 'smol-toml';
import { Audit } from '../../src/guard/audit.js';
import { Page } from '../../test/drawing/page.js';
import { startDisplay, startXterm } from '../../test/lab/display.js';
import type { Lab } from '../../test/lab/lab.js';
import type { Setting } from './interfaces.js';

export interface Input extends Setting {
  readonly calls: Readonly<Record<string, Record<string, unknown>>>;
}

const DIFFERENT_SCREENS = 3;
/** More than any interface captures. */
const REPLAYED_SCREENS = 40;
const HEADING = 'Open invoices';

/** Each capture gets the next screen, which shares only its heading with the one before. */
export async function screens(lab: Lab, width: number, height: number): Promise<Input> {
  const replay = lab.folder('screens');
  const path = (index: number): string => join(replay, `${index}.png`);
  for (let index = 0; index < DIFFERENT_SCREENS; index++) {
    const page = new Page(width, height).text(20, 30, HEADING);
    const row = (): string => `${faker.commerce.productName()} ${faker.finance.amount()}`;
    for (let x = 20; x + 440 < width; x += 620)
      page.column(x, 70, Array.from({ length: Math.floor(height / 30) - 2 }, row), 30);
    await page.save(path(index));
  }
  for (let index = DIFFERENT_SCREENS; index < REPLAYED_SCREENS; index++)
    await link(path(index % DIFFERENT_SCREENS), path(index));
  return {
    options: { replay },
    env: { PANEWRIGHT_HOME: lab.folder('home') },
    calls: { read: {}, status: {}, find: { target: HEADING }, wait: { target: HEADING }, screenshot: {} },
  };
}

/** As many actions, and as many steps in the audit log. */
export async function rows(lab: Lab, count: number): Promise<Input> {
  const home = (process.env.PANEWRIGHT_HOME = lab.folder('home'));
  const audit = new Audit();
  const actions: Record<string, object> = {};
  for (let row = 0; row < count; row++) {
    audit.write({ type: 'step', step: 'click', outcome: 'verified', ms: faker.number.int(900) });
    actions[`task${row}`] = { description: faker.word.noun(), steps: [{ click: faker.word.verb() }] };
  }
  const apps = join(home, 'many.toml');
  await writeFile(apps, stringify({ actions }));
  return {
    options: { apps },
    env: { PANEWRIGHT_HOME: home },
    calls: { apps: {}, do: { action: 'task0', plan: true }, history: {} },
  };
}

/** A live window, in which a word is typed and read back. */
export async function terminal(lab: Lab): Promise<Input> {
  const display = await startDisplay(lab, { width: 1920, height: 1080 });
  await startXterm(display, { title: 'Console', geometry: '180x52+0+0', text: 'ops@build:~$' });
  return {
    options: { window: 'Console', allowInput: true },
    env: { ...display.env, PANEWRIGHT_HOME: lab.folder('home') },
    calls: { act: { steps: [{ type: 'ledger ', into: 're:^ops@build' }] } },
  };
}
