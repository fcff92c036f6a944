import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { configPath, statePath } from '../../src/core/folders.js';
import { packageFile } from '../../src/core/package-file.js';
import { createPanewright } from '../../src/index.js';
import type { BatchResult } from '../../src/tools/do-each.js';
import { Random } from '../../training/random.js';
import { startChromium } from '../lab/chromium.js';
import type { Display } from '../lab/display.js';
import { Lab, run, until } from '../lab/lab.js';
import { BUILT_CLI, connectTo } from '../lab/mcp-client.js';
import { startRdpLink } from '../lab/rdp-link.js';
import { showPage } from '../lab/workplace.js';

const lab = new Lab();
afterAll(() => lab.stop());

interface Desk {
  readonly page: Page;
  readonly outer: Display;
}

async function startDesk(owner: Lab, width: number, height: number, scale: number): Promise<Desk> {
  const { inner, outer } = await startRdpLink(owner, { codec: 'rfx', size: { width, height } });
  return { page: await startChromium(inner, { scale }), outer };
}

async function show({ page, outer }: Desk, name: string, words: string) {
  process.env.DISPLAY = outer.env.DISPLAY;
  const reader = createPanewright();
  await showPage(page, name, reader, words).finally(() => reader.close());
}

let desk: Desk;
beforeAll(async () => void (desk = await startDesk(lab, 1280, 800, 1)));

test('a task done by refs and points is saved, and runs unattended at another size, scale and theme', async () => {
  await show(desk, 'order-desk', 'Meadow Dairy');
  const env = { ...desk.outer.env, PANEWRIGHT_HOME: configPath() };
  const call = await connectTo(lab, { command: process.execPath, args: [BUILT_CLI, '--allow-input'], env });
  const refOf = async (target: string) => /ref:\d+/.exec(await call('find', { target }))?.[0];
  const pointOf = async (selector: string) => {
    const { x, y, width, height } = (await desk.page.locator(selector).boundingBox()) as DOMRect;
    return `${Math.round(x + width / 2)},${Math.round(y + height / 2)}`;
  };
  const act = (...steps: object[]) => call('act', { steps });

  await act({ click: await refOf('Choose nth:2') });
  await expect(act({ click: 'No such button' })).rejects.toThrow(/^not_found/);
  await act({ type: 'Rye flour', into: await pointOf('[name=item]') }, { read: 'screen' });
  await act({ fill: '12.50', into: await refOf('role:box right-of:Amount') });
  await act({ type: 'first-Secret7', into: await pointOf('[name=code]'), hidden: true });
  await act({ click: await pointOf('[name=express]') }, { click: await pointOf('text=Save') });
  await expect.poll(() => desk.page.evaluate('saved')).toMatchObject([{ customer: 'Northwind Mills', express: 'on' }]);
  const args = { customer: 'Northwind Mills', item: 'Rye flour', amount: '12.50' };
  const reply = await call('history', { save: 'order', args });
  await call.close();

  const toml = await readFile(configPath('apps', 'saved-order.toml'), 'utf8');
  expect(toml).not.toMatch(/ref:|\d,\d|Northwind|Rye|12\.50|Secret7|Priya|No such|read/);
  expect(toml).toMatch(
    /click = "Choose .*\{\{customer\}\}", until = "Item"[^]*set = "Express delivery"[^]*click = "Save", until = 're:\^Order /,
  );

  const other = new Lab();
  lab.onStop(() => other.stop());
  const dark = await startDesk(other, 1500, 940, 1.5);
  await dark.page.emulateMedia({ colorScheme: 'dark' });
  await show(dark, 'order-desk', 'Meadow Dairy');
  const secret = { [String(/PANEWRIGHT_SECRET_\w+/.exec(reply))]: 'second-Secret8' };
  const order = () =>
    run(
      process.execPath,
      [BUILT_CLI, '--allow-input', 'do', 'order', 'customer=Harbour Foods', 'item=Sea salt', 'amount=7.25'],
      { env: { ...dark.outer.env, ...secret } },
    );
  const told = await order();
  expect(await dark.page.evaluate('saved')).toEqual([
    { customer: 'Harbour Foods', item: 'Sea salt', amount: '7.25', code: 'second-Secret8', express: 'on' },
  ]);
  expect(told).toMatch(/^6 steps in .*: verified\./);
  expect(told + (await run('grep', ['-r', '', statePath()]))).not.toMatch(/Secret[78]/);

  await dark.page.evaluate(`inputs.length = 0, document.forms[0].code.type = 'text'`);
  await expect(order()).rejects.toThrow(/not_allowed: That field does not mask its text/);
  expect(await dark.page.evaluate(`inputs.map(({ key }) => key).join('')`)).not.toMatch(/second|ssee/);
  await other.stop();
}, 400_000);

test('50 rows, killed ten times and resumed, are each entered at most once, and none is lost unreported', async () => {
  await show(desk, 'form', 'New customer');
  const random = Random.forSeed(7);
  const cities = ['York', 'Leeds', 'Bath', 'Derby', 'Exeter'];
  const rows = Array.from({ length: 50 }, (_, at) => ({ customer: `Shop ${211 + at}`, city: random.pick(cities) }));
  const csv = join(lab.folder('rows'), 'rows.csv');
  await writeFile(csv, ['Name;City', ...rows.map(({ customer, city }) => `${customer};${city}`)].join('\r\n'));
  const command = (...more: string[]) => [
    ...[BUILT_CLI, '--apps', packageFile('examples'), 'do', 'add-customer', '--each', csv, '--json', ...more],
  ];
  const finish = async (...more: string[]) => {
    const child = lab.start(process.execPath, command(...more), { env: desk.outer.env, stdio: 'pipe' });
    const [output, errors, [code]] = await Promise.all([
      child.stdout?.toArray(),
      child.stderr?.toArray(),
      once(child, 'close'),
    ]);
    expect(errors?.join('')).toBe('');
    return { code: code as number, ...(JSON.parse(String(output?.join(''))) as BatchResult) };
  };
  const begun = async () =>
    (await readFile(`${csv}.add-customer.journal`, 'utf8').catch(() => '')).split('"begun"').length - 1;

  for (let kills = 1; kills <= 10; kills++) {
    const child = lab.start(process.execPath, command('--allow-input'), { env: desk.outer.env });
    const reach = (count: number) => until('the next row', async () => (await begun()) >= count);
    const last = (await begun()) + random.int(3, 4);
    await reach(last - 1);
    const start = performance.now();
    await reach(last);
    // A share of the time that the row before took, so that the kills fall in all parts of a row on any machine.
    await sleep((performance.now() - start) * random.next());
    child.kill('SIGKILL');
    expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
    expect((await finish()).unknown.length).toBeLessThanOrEqual(kills);
  }

  const result = await finish('--allow-input');
  const entered = async () =>
    ((await desk.page.evaluate('saved')) as typeof rows).map(
      ({ customer, city }) => rows.findIndex((row) => row.customer === customer && row.city === city) + 2,
    );
  const [there, unknown] = [await entered(), result.unknown.map(({ row }) => row)];
  const all = rows.map((_, at) => at + 2);
  expect([result.code, result.waiting, result.stopped]).toEqual([4, [], undefined]);
  expect(unknown.length).toBeLessThanOrEqual(10);
  expect(there).toEqual(all.filter((row) => !unknown.includes(row) || there.includes(row)));

  const verdicts = Object.entries({ '--done': true, '--again': false }).flatMap(([flag, isThere]) => {
    const named = unknown.filter((row) => there.includes(row) === isThere);
    return named.length > 0 ? [flag, named.join(',')] : [];
  });
  const line = [process.execPath, ...command('--allow-input', ...verdicts)].map((word) => `'${word}'`).join(' ');
  const terminal = await run('script', ['-qec', line, '/dev/null'], { env: desk.outer.env });
  expect(terminal).toMatch(/ 49 of 50 rows[^]* 50 of 50 rows/);
  expect(await finish('--allow-input')).toMatchObject({ code: 0, done: all, ran: [] });
  expect((await entered()).sort((a, b) => a - b)).toEqual(all);
}, 900_000);
