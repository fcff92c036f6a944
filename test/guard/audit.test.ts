import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { configPath } from '../../src/core/folders.js';
import { auditFolder } from '../../src/guard/audit.js';
import { createPanewright } from '../../src/index.js';
import { callTool } from '../../src/tools/call.js';
import { CATALOGUE } from '../../src/tools/catalogue.js';
import { Scene } from './scene.js';

const history = () => createPanewright().history();
const STEPS = [{ type: 'Ada Lovelace', into: 'Name', timeout: 0 }];

/** Gives the path of the log that some calls leave. */
async function logSomeCalls(policy = ''): Promise<string> {
  writeFileSync(configPath('policy.toml'), policy);
  const { session } = new Scene({ allowInput: true });
  onTestFinished(() => session.close());
  await callTool(session, CATALOGUE.read, {});
  for (const steps of [{ press: 'Q', timeout: 0 }, { click: 'Delete' }, STEPS])
    await callTool(session, CATALOGUE.act, { steps }).catch(() => undefined);
  await session.close();
  return join(auditFolder(), readdirSync(auditFolder()).sort().at(-1) ?? '');
}

beforeEach(() => rmSync(auditFolder(), { recursive: true, force: true }));

test('the log has every call, input, step and refusal, and nothing that was typed or seen', async () => {
  const text = readFileSync(await logSomeCalls(), 'utf8');
  const types = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).type);
  expect(types.join(' ')).toMatch(/^start call call input step call step call (input )+step$/);
  expect(text).toContain('"characters":12');
  expect(text).not.toMatch(/Ada|Name|Delete|Price|Desk|"Q"/);
  expect(await history()).toMatchObject({
    failures: { irreversible: 1, unverified: 1 },
    breaks: [],
    lines: types.length,
  });
});

test('the owner can ask for the text', async () => {
  expect(readFileSync(await logSomeCalls('audit.text = true'), 'utf8')).toContain('Ada Lovelace');
});

test('history finds a changed, a removed and a moved line, and passes over one that a crash cut short', async () => {
  const path = await logSomeCalls();
  const lines = readFileSync(path, 'utf8').split('\n');
  appendFileSync(path, '{"at":"20');
  expect((await history()).breaks).toEqual([]);
  for (const altered of [
    lines.with(4, lines[4].replace('unknown', 'verified')),
    lines.toSpliced(4, 1),
    lines.with(4, lines[5]).with(5, lines[4]),
  ]) {
    writeFileSync(path, altered.join('\n'));
    expect((await history()).breaks).toMatchObject([{ line: 5 }]);
  }
});

test('old files are pruned, and only those of the log', async () => {
  const [old, other] = [await logSomeCalls(), join(auditFolder(), 'notes.txt')];
  writeFileSync(other, '');
  for (const path of [old, other]) utimesSync(path, 0, Date.now() / 1000 - 8 * 86_400);
  await logSomeCalls();
  expect(existsSync(old)).toBe(true);
  await logSomeCalls('audit.keep_days = 7');
  expect([existsSync(old), existsSync(other)]).toEqual([false, true]);
});
