import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/core/package-file.js';

const AS_OLD_NODE = '--import=data:text/javascript,Object.defineProperty(process.versions,"node",{value:"24.9.0"})';
const runOnOldNode = (...args: string[]) =>
  promisify(execFile)(process.execPath, [AS_OLD_NODE, ...args], { cwd: packageFile('.'), timeout: 30_000 });
const REFUSAL = expect.stringMatching(/needs Node 26 or later, and .+ is 24\.9\.0/);

test.each([[[]], [['read', '--replay', 'captures/demo']]])('the command refuses an older Node, given %j', (args) =>
  expect(runOnOldNode('dist/cli.js', ...args)).rejects.toMatchObject({ code: 2, stdout: '', stderr: REFUSAL }),
);

test('so does the library', () =>
  expect(runOnOldNode('-e', 'import("panewright").then((it) => it.createPanewright())')).rejects.toMatchObject({
    stderr: REFUSAL,
  }));
