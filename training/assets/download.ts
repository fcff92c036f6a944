import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { workPath } from '../work-folder.js';

/** `apt:NAME` or `npm:NAME`. */
export type PackageName = `${'apt' | 'npm'}:${string}`;

/** The files of a package whose names match, in a fixed order. It is unpacked, never installed. */
export function filesOf(source: PackageName, pattern: RegExp): string[] {
  const folder = workPath('downloads', source.slice(4).replace(/^.*\//, ''));
  if (!existsSync(folder)) unpack(source, folder);
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && pattern.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name));
  if (files.length === 0) throw new Error(`${source} has no file like ${String(pattern)}`);
  return files.sort();
}

function unpack(source: PackageName, folder: string): void {
  const partial = `${folder}.partial`;
  rmSync(partial, { recursive: true, force: true });
  mkdirSync(partial, { recursive: true });
  const run = (command: string, ...args: string[]): unknown => execFileSync(command, args, { cwd: partial });
  if (source.startsWith('apt:')) {
    run('apt-get', 'download', source.slice(4));
    run('dpkg', '-x', readdirSync(partial)[0], '.');
  } else {
    run('npm', 'pack', '--silent', source.slice(4));
    run('tar', 'xf', readdirSync(partial)[0]);
  }
  renameSync(partial, folder);
}
