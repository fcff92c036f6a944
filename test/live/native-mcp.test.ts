import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { Lab } from '../lab/lab.js';
import { connectTo, type CallTool } from '../lab/mcp-client.js';
import { startOrderDesk, type OrderDesk } from '../lab/uia/order-desk.js';
import { startWine, windowsCheckout, windowsPath } from '../lab/wine.js';

const lab = new Lab();
let desk: OrderDesk;
let call: CallTool;

beforeAll(async () => {
  const cli = windowsPath(join(await windowsCheckout(), 'dist/cli.js'));
  const wine = await startWine(lab);
  desk = await startOrderDesk(lab, wine);
  const args = [...wine.node, cli, '--allow-app', 'desk', '--allow-input', '--background'];
  call = await connectTo(lab, {
    command: wine.command,
    args,
    env: { ...desk.env, PANEWRIGHT_HOME: windowsPath(lab.folder('home')) },
  });
  await call('wait', { target: 'Canvas total', timeout: 120 });
}, 900_000);
afterEach(() => desk.switchTo());
afterAll(() => lab.stop());

test('one read merges the controls with OCR of a canvas', async () => {
  const reply = await call('read');
  expect(reply).toMatch(/controls \(uia\)/);
  expect(reply).toContain('[edit "Customer" = "Northwind"');
  expect(reply).toContain('[button "Save order"]  [button "Delete"]');
  for (const text of ['Canvas total 4711', 'Save order', 'Northwind', 'Leave at the gate'])
    expect(reply.split(text), text).toHaveLength(2);
  expect(reply).not.toContain('hunter2');
  expect(await desk.log()).toEqual([]);
  expect(await call('find', { target: '4711' })).toContain('(ocr ');
});

test('a click goes through Invoke, and the other steps through their patterns', async () => {
  expect(await call('act', { steps: [{ click: 'Save order', until: 'Order saved' }] })).toContain('verified (pattern)');
  expect(await desk.log()).toEqual(['Invoke Save order']);
  const steps = [
    { fill: 'Zoë 東京', into: 'Customer' },
    { set: 'Gift wrap' },
    { select: 'Courier', in: 'Shipping' },
    { select: 'Swansea', in: 'Depots' },
    { cell: 'Lines', row: 2, column: 2, to: 55 },
  ];
  expect((await call('act', { steps })).match(/verified \(pattern\)/g)).toHaveLength(steps.length);
  expect(await call('read')).toMatch(/"Zoë 東京".*"Shipping" = "Courier".*"Gift wrap" checked/s);
  expect(await call('find', { target: 'role:cell right-of:Washers' })).toContain('"55"');
});

test('Delete is held back, and its question is read and answered while Invoke may still be waiting', async () => {
  await expect(call('act', { steps: [{ click: 'Delete' }] })).rejects.toThrow(/^irreversible/);
  await call('act', { steps: [{ click: 'Delete', commit: true, until: 'Delete this order?' }] });
  expect(await call('read')).toContain('modal dialog: Confirm');
  expect(await call('act', { steps: [{ click: 'Yes', until: 'Order deleted' }] })).toContain('verified (pattern)');
});

test('a tree of 10,000 elements is capped, and says so', async () => {
  await desk.switchTo('huge');
  const reply = await call('read');
  expect(reply).toMatch(/more controls than are read at once|Time ran out before all controls/);
  expect(reply.length).toBeLessThan(20_000);
});

test('a hang ends at its deadline, and the next read works', async () => {
  await desk.switchTo('hang');
  expect(await call('read')).toMatch(/Canvas total 4711.*did not answer/s);
  await desk.switchTo();
  expect(await call('read')).toMatch(/controls \(uia\)/);
});
