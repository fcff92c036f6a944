import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Desktop, WindowInfo } from '../../src/capture/desktop.js';
import { configPath } from '../../src/core/folders.js';
import { commandFor } from '../../src/guard/launch.js';
import { Permissions } from '../../src/guard/permissions.js';
import { loadPolicy } from '../../src/guard/policy.js';
import { Visibility, type Allowance } from '../../src/guard/visibility.js';

function policyOf(toml: string) {
  writeFileSync(configPath('policy.toml'), toml);
  return loadPolicy();
}

async function visibleUnder(toml: string, allowance: Allowance) {
  writeFileSync(configPath('policy.toml'), toml);
  const windows = ['mstsc.exe', 'Notepad.exe', 'calc.exe', 'KeePass.exe'].map((process, at) => ({
    id: process,
    process,
    title: '',
    className: '',
    client: at === 0 ? 'Remote Desktop' : undefined,
  }));
  const desktop = { kind: 'win32', windows: async () => windows } as unknown as Desktop;
  return (await new Visibility(allowance).survey(desktop, AbortSignal.timeout(5000))).visible.map(({ id }) => id);
}

test('the programs of a policy are seen, and no flag adds another', async () => {
  for (const allowance of [{}, { allowApps: ['*'] }, { window: 'calc' }])
    expect(await visibleUnder('programs = ["NOTEPAD", "keepass"]', allowance)).toEqual(['mstsc.exe', 'Notepad.exe']);
});

test.each(['input = "some"', 'inptu = "none"', 'version = 2', 'input = none', '[clients.Citirx]'])(
  '%s allows nothing, not even a look',
  async (toml) => {
    await expect(visibleUnder(toml, {})).rejects.toMatchObject({
      code: 'not_allowed',
      message: expect.stringContaining('policy.toml'),
    });
  },
);

test('a policy reads as people type it', async () => {
  const policy = await policyOf(
    '\uFEFFinput = " Navigate"\r\nsend = "Teams"\r\n\r\n[clients.CITRIX]\r\npace_ms = 80\r\n',
  );
  const permissions = new Permissions({ allowInput: true, allowSend: ['teams', 'outlook'] }, policy);
  expect([permissions.level, permissions.sending('teams'), permissions.sending('outlook')]).toEqual([
    'navigate',
    'allowed',
    'never',
  ]);
  expect(permissions.habitsOf({ client: 'Citrix' } as WindowInfo)).toMatchObject({ typing: 'keys', paceMs: 80 });
});

test('a policy alone allows no input, and a replay takes none', async () => {
  const policy = await policyOf('input = "all"');
  expect([{}, { allowInput: true, replay: 'shot.png' }].map((flags) => new Permissions(flags, policy).level)).toEqual([
    'none',
    'none',
  ]);
});

test('clients that ignore posted input are known', async () => {
  const permissions = new Permissions({ allowInput: true, background: true }, await policyOf(''));
  const ignores = (client: string) => permissions.ignoresPostedInput({ client, process: '' } as WindowInfo);
  expect(['Remote Desktop', 'Windows App', 'FreeRDP'].map(ignores)).toEqual([true, true, false]);
});

test('a value for a command stays one argument', async () => {
  const policy = await policyOf('launch.Edit = ["editor", "--", "{{file}}"]');
  const command = (values: Record<string, string>) => commandFor(policy, 'edit', new Map(Object.entries(values)));
  expect(command({ file: 'a b"; rm $HOME {{file}}' })).toEqual(['editor', '--', 'a b"; rm $HOME {{file}}']);
  expect(() => command({ file: '--exec=x' })).toThrow(/taken for an option/);
  expect(() => command({})).toThrow(/needs a value for "file"/);
  expect(() => commandFor(policy, 'constructor', new Map())).toThrow(/no program to launch/);
});
