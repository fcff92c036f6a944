import { join } from 'node:path';
import { run } from '../lab.js';
import { CACHE, cached } from '../wine.js';

/** Debian 12's mingw has neither C23 nor the headers of UI Automation. */
const COMPILER = 'gcc_impl_win-64>=15';

/** Compiles for Windows with conda-forge's GCC and its mingw-w64 headers. */
export async function compile(args: readonly string[], cwd?: string): Promise<void> {
  const folder = join(CACHE, 'mingw');
  const prefix = join(folder, 'prefix');
  await cached(folder, COMPILER, async () => {
    await run('micromamba', ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', COMPILER]);
  });
  await run(join(prefix, 'bin/x86_64-w64-mingw32-gcc'), ['-std=c23', '-Wall', '-Werror', ...args], { cwd });
}
