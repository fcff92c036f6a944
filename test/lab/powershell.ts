import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packageFile } from '../../src/core/package-file.js';
import { run } from './lab.js';

const FOLDER = packageFile('node_modules/.cache/panewright-lab/powershell');

/** Keeps it off the network. */
export const POWERSHELL_ENV = {
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
  DOTNET_CLI_TELEMETRY_OPTOUT: '1',
};

/** The path of conda-forge's PowerShell, which micromamba installs when it is first needed. */
export async function powerShell(): Promise<string> {
  const done = join(FOLDER, 'installed');
  if (!existsSync(done)) {
    await rm(FOLDER, { recursive: true, force: true });
    await run('micromamba', ['create', '-y', '-p', FOLDER, '--override-channels', '-c', 'conda-forge', 'powershell']);
    await writeFile(done, '');
  }
  return join(FOLDER, 'bin', 'pwsh');
}
