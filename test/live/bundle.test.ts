import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getMcpConfigForManifest, unpackExtension, validateManifest } from '@anthropic-ai/mcpb';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packageFile } from '../../src/core/package-file.js';
import { verdictsIn } from '../lab/diagnosis.js';
import { findWindow } from '../lab/display.js';
import { AWKWARD_NAME } from '../lab/install-package.js';
import { Lab, run } from '../lab/lab.js';
import { connectTo } from '../lab/mcp-client.js';
import { startWine, windowsPath, type Wine } from '../lab/wine.js';

const lab = new Lab();
const [folder, home] = [lab.folder(AWKWARD_NAME), lab.folder(AWKWARD_NAME)];
let wine: Wine;
let env: Record<string, string>;

beforeAll(async () => {
  const mcpbPath = join(lab.folder('bundle'), 'panewright.mcpb');
  await run(process.execPath, ['scripts/bundle.js', mcpbPath], { cwd: packageFile('.') });
  expect(await unpackExtension({ mcpbPath, outputDir: folder, silent: true })).toBe(true);
  wine = await startWine(lab);
  env = { ...wine.env, PANEWRIGHT_HOME: windowsPath(home) };
}, 900_000);
afterAll(() => lab.stop(), 60_000);

/** As the desktop app starts it, with these settings. */
async function serve(userConfig: Record<string, string | boolean>) {
  const config = await getMcpConfigForManifest({
    manifest: JSON.parse(await readFile(join(folder, 'manifest.json'), 'utf8')),
    extensionPath: windowsPath(folder),
    pathSeparator: '\\',
    systemDirs: {},
    userConfig,
  });
  expect(config.command).toBe('node.exe');
  return connectTo(lab, { command: wine.command, args: [...wine.node, ...config.args], env });
}

const cli = (...args: string[]) =>
  run(wine.command, [...wine.node, windowsPath(join(folder, 'dist/cli.js')), ...args], { env });

test('it is valid, and holds binaries for Windows only and no tool for development', async () => {
  expect(validateManifest(join(folder, 'manifest.json'))).toBe(true);
  const files = await readdir(folder, { recursive: true });
  const binaries = files.filter((file) => file.endsWith('.node'));
  expect(binaries.join()).toMatch(/^(?=.*sharp)(?=.*koffi)/);
  expect(binaries.filter((file) => !file.includes('win32'))).toEqual([]);
  const { devDependencies } = JSON.parse(await readFile(packageFile('package.json'), 'utf8'));
  expect(Object.keys(devDependencies).filter((name) => files.includes(`node_modules/${name}`))).toEqual([]);
});

test('its settings decide what is seen and whether input is allowed', async () => {
  lab.start(wine.command, ['notepad'], { env });
  await findWindow(wine.display, 'Untitled - Notepad');
  const usual = await serve({});
  expect(await usual('status')).toMatch(/^win32 desktop, read-only\. 0 windows may be read/);
  await usual.close();

  await mkdir(join(home, 'apps'));
  await writeFile(join(home, 'apps/mine.toml'), '[actions.greet]\nsteps = [{ type = "Good morning", into = "99,99" }]');
  const call = await serve({ allow_input: true, allowed_apps: 'excel, notepad,' });
  await call('do', { action: 'greet' });
  expect(await call('read')).toContain('Good morning');
  await call.close();
  expect(await readdir(join(home, 'audit'))).not.toEqual([]);
});

test('doctor finds all in order, and that Wine has no UI Automation', async () => {
  const verdicts = verdictsIn(await cli('doctor', '--json', '--allow-input'));
  expect(verdicts).toMatchObject({ capture: 'ok', screenshot: 'ok', ocr: 'ok', controls: 'limited', input: 'ok' });
});

test('the second reader finds its data', async () => {
  const text = await cli('read', '--check', '--replay', windowsPath(packageFile('captures/demo')));
  expect(text).toContain('Order 4821 is waiting for approval');
});
