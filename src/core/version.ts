import { readFileSync } from 'node:fs';
import { PanewrightError } from './errors.js';
import { packageFile } from './package-file.js';

const { version, engines } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as {
  version: string;
  engines: { node: `>=${number}` };
};

export const VERSION = version;

/** npm only warns of an older Node, which would then fail in the middle of an action. */
export function requireCurrentNode(): void {
  const oldest = Number(engines.node.slice('>='.length));
  if (parseInt(process.versions.node) >= oldest) return;
  throw new PanewrightError(
    'old_node',
    `Panewright needs Node ${oldest} or later, and ${process.execPath} is ${process.versions.node}.`,
    'Start it with a newer Node.',
  );
}
