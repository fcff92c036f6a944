import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text as textOf } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/core/package-file.js';
import { callTool } from '../../src/tools/call.js';
import { CATALOGUE } from '../../src/tools/catalogue.js';
import { Page } from '../drawing/page.js';
import { Scene } from '../guard/scene.js';
import { CLI, scratch } from './harness.js';

test('every test that the page of known failures names exists', () => {
  const rows = readFileSync(packageFile('docs/known-failures.md'), 'utf8').match(/^\|.*/gm) ?? [];
  expect(rows.length).toBeGreaterThan(2);
  for (const row of rows.slice(2)) {
    const [, , file, name] = row.split('|').map((cell) => cell.trim().replaceAll('`', ''));
    const source = readFileSync(packageFile(`test/${file}.test.ts`), 'utf8');
    expect(
      [`'${name}'`, `"${name}"`].some((quoted) => source.includes(quoted)),
      `${file}: ${name}`,
    ).toBe(true);
  }
});

test.each([
  ['locked', 'Press Ctrl+Alt+Delete to unlock.'],
  ['disconnected', 'Reconnecting...'],
])('a remote desktop that is %s is said to be so, and gets no input', async (view, text) => {
  const scene = new Scene({ allowInput: true });
  const frame = await new Page(480, 240).text(20, 60, text).text(20, 120, 'Help').frame();
  scene.picture = () => frame;
  expect(await callTool(scene.session, CATALOGUE.status, {})).toMatchObject({ app: { view }, obstacle: 'locked' });
  await expect(callTool(scene.session, CATALOGUE.act, { steps: [{ click: 'Help' }] })).rejects.toMatchObject({
    code: 'locked',
  });
  expect(scene.delivered).toEqual([]);
  await scene.session.close();
});

test('with debugging on, every tool from cold writes only JSON-RPC to stdout', async () => {
  const replay = await new Page(300, 80).text(20, 40, 'Notes').save(join(scratch, 'notes.png'));
  const calls: Record<keyof typeof CATALOGUE, object> = {
    status: {},
    apps: {},
    read: { check: true },
    find: { target: 'Notes' },
    wait: { target: 'Notes' },
    screenshot: { marks: true },
    do: { action: 'browser.goto', args: { url: 'https://example.com' }, plan: true },
    act: { steps: [{ click: 'Notes' }] },
    history: {},
  };
  const env = { ...process.env, DEBUG: '*', NODE_DEBUG: 'sharp,worker', G_MESSAGES_DEBUG: 'all' };
  const server = spawn(process.execPath, [CLI, '--replay', replay], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  const unanswered = new Set(Object.keys(calls));
  for (const [name, args] of Object.entries(calls)) {
    const request = { jsonrpc: '2.0', id: name, method: 'tools/call', params: { name, arguments: args } };
    server.stdin.write(`${JSON.stringify(request)}\n`);
  }
  for await (const line of createInterface(server.stdout)) {
    expect(line).toMatch(/^\{.*"jsonrpc":"2\.0"/);
    expect(unanswered.delete(JSON.parse(line).id)).toBe(true);
    if (unanswered.size === 0) server.stdin.end();
  }
  expect([...unanswered]).toEqual([]);
});

test('a message that is too large ends the server with the reason', async () => {
  const server = spawn(process.execPath, [CLI]);
  server.stdin.on('error', () => undefined).write('x'.repeat(11_000_000));
  const [complaint, [code]] = await Promise.all([textOf(server.stderr), once(server, 'exit')]);
  expect([code, complaint]).toEqual([2, expect.stringMatching(/^too_large: .*exceeded maximum size/)]);
});
