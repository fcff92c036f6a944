import { cp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from '../lab.js';
import { CACHE, cached } from '../wine.js';

const HEADERS = 'mingw-w64-ucrt-x86_64-headers-git=12';

/** Runs Debian's mingw, which has no UI Automation headers of its own, with those of mingw-w64 12. */
export async function compile(args: readonly string[], cwd?: string): Promise<void> {
  const folder = join(CACHE, 'uia-headers');
  await cached(folder, HEADERS, async () => {
    const all = join(folder, 'all');
    await run('micromamba', [
      'create',
      '-y',
      '-p',
      all,
      '--no-deps',
      '--override-channels',
      '-c',
      'conda-forge',
      HEADERS,
    ]);
    const include = join(all, 'x86_64-w64-mingw32/sysroot/usr/include');
    for (const name of await readdir(include)) {
      if (/^uiautomation.*\.h$/.test(name)) await cp(join(include, name), join(folder, name));
    }
    await rm(all, { recursive: true });
  });
  await run('x86_64-w64-mingw32-gcc', ['-std=gnu2x', '-Wall', '-Werror', '-isystem', folder, ...args], { cwd });
}
