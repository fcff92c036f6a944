// The bundle's entry point. A manifest can fill in a setting's value but cannot leave out a flag, so this makes the flags.
import { parseArgs } from 'node:util';

const { values } = parseArgs({ options: { input: { type: 'string' }, programs: { type: 'string' } } });
const programs = (values.programs ?? '').split(/[,;]/).map((name) => name.trim());
process.argv.splice(
  2,
  Infinity,
  ...(values.input === 'true' ? ['--allow-input'] : []),
  ...programs.filter(Boolean).map((name) => `--allow-app=${name}`),
);
await import('./dist/cli.js');
