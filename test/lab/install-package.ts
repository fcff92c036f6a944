import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packageFile } from '../../src/core/package-file.js';
import { run, type Lab } from './lab.js';

/** Spaces, a sign that a URL escapes, and letters of no one code page. */
export const AWKWARD_NAME = 'Мои файлы #1 日本語';

/** The tarball that would be published. */
export async function pack(lab: Lab): Promise<string> {
  const folder = lab.folder('tarball');
  const output = await run('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: packageFile('.') });
  return join(folder, output.slice(output.lastIndexOf('\n') + 1));
}

/** Installs `spec` into a new project outside the checkout, and gives that project's folder. */
export async function installPackage(lab: Lab, spec: string, ...flags: string[]): Promise<string> {
  const project = lab.folder(`project ${AWKWARD_NAME}`);
  await writeFile(join(project, 'package.json'), '{}');
  await run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', ...flags, spec], { cwd: project });
  return project;
}
