import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { packageFile } from '../../src/core/package-file.js';
import type { Page } from '../drawing/page.js';

export const CLI = packageFile('dist/cli.js');

/** Removed when the test file ends. */
export const scratch = await mkdtemp(join(tmpdir(), 'panewright-tools-'));
afterAll(() => rm(scratch, { recursive: true, force: true }));

/** A folder to replay, in which each capture sees the next page. */
export async function replayOf(name: string, ...pages: Page[]): Promise<string> {
  const folder = join(scratch, name);
  await mkdir(folder);
  await Promise.all(pages.map((page, index) => page.save(join(folder, `${index}.png`))));
  return folder;
}

export function runCli(args: string[], stdin = ''): Promise<{ code: number | null; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [CLI, ...args], (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin?.end(stdin);
  });
}
