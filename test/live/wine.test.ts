import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/core/package-file.js';
import { findWindow } from '../lab/display.js';
import { installPackage, pack } from '../lab/install-package.js';
import { Lab, run } from '../lab/lab.js';
import { BUILT_CLI, connectTo } from '../lab/mcp-client.js';
import { runWin32Suite, startWine, windowsCheckout, windowsPath } from '../lab/wine.js';

const COLD_START = { timeout: 900_000 };

function newLab(): Lab {
  const lab = new Lab();
  onTestFinished(() => lab.stop(), 60_000);
  return lab;
}

test.each([96, 144, 192])('the Win32 suite passes under Wine at %i DPI', COLD_START, async (dpi) => {
  const checkout = await windowsCheckout();
  const wine = await startWine(newLab(), { dpi });
  // The UI Automation cases need the test server, which uia.test.ts gives them. Keys do not depend on the DPI.
  const flags = (dpi === 96 ? ['uia'] : ['uia', 'input']).map((name) => `--exclude=**/${name}.test.ts`);
  expect(await runWin32Suite(wine, checkout, ...flags)).toMatch(/Tests +(\d+) passed \(\1\)/);
});

test('the model reads the same on Windows Node', COLD_START, async () => {
  const checkout = await windowsCheckout();
  const wine = await startWine(newLab());
  const frames = packageFile('captures/demo/frames');
  const files = (await readdir(frames)).map((name) => join(frames, name));
  const linesOf = (output: string) => output.split('\n').map((line) => JSON.parse(line).lines);
  const here = linesOf(await run(process.execPath, [BUILT_CLI, 'ocr', '--json', ...files]));
  const paths = [join(checkout, 'dist/cli.js'), ...files].map(windowsPath);
  const there = await run(wine.command, [...wine.node, paths[0], 'ocr', '--json', ...paths.slice(1)], wine);
  expect(here.flat().length).toBeGreaterThan(20);
  expect(linesOf(there)).toEqual(here);
});

test('the MCP client reads and operates Notepad through the package on Windows Node', COLD_START, async () => {
  const lab = newLab();
  const project = await installPackage(lab, await pack(lab), '--os=win32', '--cpu=x64', '--ignore-scripts');
  const wine = await startWine(lab, { dpi: 144 });
  const lines = ['Minutes of the planning meeting', 'The next review is on 14 March'];
  const file = join(lab.folder('notes'), 'minutes.txt');
  await writeFile(file, lines.join('\r\n\r\n'));
  lab.start(wine.command, ['notepad', windowsPath(file)], { env: wine.env });
  await findWindow(wine.display, 'minutes.txt - Notepad');

  const cli = windowsPath(join(project, 'node_modules/panewright/dist/cli.js'));
  const serve = (...flags: string[]) => connectTo(lab, { ...wine, args: [...wine.node, cli, ...flags] });
  expect(await (await serve())('status')).not.toContain('Notepad');

  const call = await serve('--allow-app', 'notepad');
  const status = await call('status');
  expect(status).toMatch(/^win32 desktop.*notepad\.exe \d+x\d+ normal "minutes\.txt - Notepad"/s);
  expect(status).toContain('at 150%, primary');
  await expect.poll(() => call('read'), { timeout: 60_000 }).toMatch(new RegExp(lines.join('\\s+')));

  const act = await serve('--allow-app', 'notepad', '--allow-input');
  await act('act', { steps: [{ type: '\nAgreed by all', into: '14 March' }, { press: 'Ctrl+S' }] });
  await expect
    .poll(() => readFile(file, 'utf8'), { timeout: 30_000 })
    .toBe(`${lines.join('\r\n\r\n')}\r\nAgreed by all`);
});
