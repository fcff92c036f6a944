import { readFile } from 'node:fs/promises';
import { format, resolveConfig } from 'prettier';
import { expect, it } from 'vitest';
import { EXIT_CODES } from '../../src/core/errors.js';
import { packageFile } from '../../src/core/package-file.js';
import type { ArgumentSchema } from '../../src/tools/arguments.js';
import { createProgram } from '../../src/tools/cli/program.js';
import { listTools } from '../../src/tools/mcp/service.js';

const PAGE = packageFile('docs/tools.md');
const page = await readFile(PAGE, 'utf8');

const table = (...rows: string[][]) =>
  [rows[0], rows[0].map(() => '-'), ...rows.slice(1)]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

function valuesOf({ type, enum: choices, minimum, maximum, default: usual }: ArgumentSchema): string {
  const range = minimum === undefined ? type : `${minimum} to ${maximum}`;
  return `${choices?.map((choice) => `\`${choice}\``).join(', ') ?? range}${usual === undefined ? '' : `; default ${usual}`}`;
}

const GENERATED: Record<string, string> = {
  tools: listTools(true)
    .map(({ name, description, inputSchema: { properties, required } }) => {
      const rows = Object.entries(properties).map(([key, schema]) => [
        `\`${key}\`${required?.includes(key) ? ' (required)' : ''}`,
        valuesOf(schema),
        key === 'steps' ? 'see [Steps](steps.md)' : (schema.description ?? ''),
      ]);
      return `### ${name}\n\n${description}\n\n${rows.length > 0 ? table(['argument', 'values', 'meaning'], ...rows) : ''}`;
    })
    .join('\n\n'),
  flags: table(
    ['flag', 'meaning'],
    ...createProgram()
      .options.filter(({ hidden }) => !hidden)
      .map(({ flags, description }) => [`\`${flags}\``, description]),
  ),
};

it('the reference agrees with the declarations (to update it: npx vitest run reference -u)', async () => {
  const updated = page.replace(
    /<!-- generated: (\w+) -->[^]*?<!-- end -->/g,
    (_, name: string) => `<!-- generated: ${name} -->\n\n${GENERATED[name]}\n\n<!-- end -->`,
  );
  await expect(await format(updated, { ...(await resolveConfig(PAGE)), filepath: PAGE })).toMatchFileSnapshot(PAGE);
});

it('the reference lists every error with its exit code', () => {
  const listed = [...page.matchAll(/^\| `(\w+)` +\| (\d) +\|/gm)].map(([, code, exit]) => [code, Number(exit)]);
  expect(Object.fromEntries(listed)).toEqual(EXIT_CODES);
});
