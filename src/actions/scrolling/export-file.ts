import { access, constants, link, rm, writeFile } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { randomUUID } from 'node:crypto';
import { dirname, extname, resolve } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import type { Item } from '../../apps/readers/reader.js';
import { messageOf, PanewrightError } from '../../core/errors.js';
import type { Collection } from './collection.js';

const isCsv = (path: string): boolean => extname(path).toLowerCase() === '.csv';
const doubtsPathOf = (path: string): string => `${path.slice(0, -extname(path).length)}.doubts.csv`;

/** Refuses before any scrolling what could not be written after it. Gives the full path. */
export async function vetExport(given: string): Promise<string> {
  const path = resolve(given);
  if (!/^\.(csv|json)$/i.test(extname(path))) throw badPath(`${path} ends in neither .csv nor .json.`);
  const taken = [path, ...(isCsv(path) ? [doubtsPathOf(path)] : [])].find((each) => existsSync(each));
  if (taken) throw badPath(`${taken} exists, and is never overwritten.`);
  await access(dirname(path), constants.W_OK).catch((error: unknown) => {
    throw badPath(`Its folder cannot be written to (${messageOf(error)}).`);
  });
  return path;
}

/** JSON holds the verdict and the doubts itself. Beside a CSV file they go into one of their own, which comes first. */
export async function writeExport(path: string, collection: Collection): Promise<void> {
  try {
    await (isCsv(path) ? writeCsv(path, collection) : writeNew(path, `${JSON.stringify(collection, undefined, 1)}\n`));
  } catch (error) {
    const cause = `${path} could not be written (${messageOf(error)}), so the items are in this result.`;
    throw new PanewrightError('write_failed', cause, 'Make room on its disk, or give another file.');
  }
}

async function writeCsv(path: string, { items, gaps }: Collection): Promise<void> {
  const fields = [...new Set(items.flatMap(Object.keys))].filter((field) => !['doubtful', 'cut'].includes(field));
  const isGrid = fields.includes('cells');
  const rows = items.map((item) => (isGrid ? (item.cells as readonly string[]) : fields.map((field) => item[field])));
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  const doubts = items.flatMap((item, index) =>
    (['doubtful', 'cut'] as const).flatMap((kind) =>
      (item[kind] ?? []).map((field) => {
        const column = isGrid ? Number(field.replace('cells.', '')) : fields.indexOf(field);
        return [index + (isGrid ? 1 : 2), column + 1, kind, rows[index][column]];
      }),
    ),
  );
  await writeNew(
    doubtsPathOf(path),
    csv([['row', 'column', 'problem', 'value'], ...gaps.map((gap) => ['', '', 'incomplete', gap]), ...doubts]),
  );
  const padded = rows.map((row) => Array.from({ length: width }, (_, column) => row[column]));
  await writeNew(path, csv(isGrid ? padded : [fields, ...padded]));
}

const NUMBER = /^[-+]? ?\p{Sc}? ?\d[\d.,' ]*(%| ?\p{Sc})?$|^-$/u;

/** A spreadsheet would run what begins like a formula, so that gets an apostrophe. A signed number stays one. */
function csv(rows: readonly (readonly Item[string][])[]): string {
  const asText = (value: Item[string]): string => {
    const text = String(value ?? '');
    return /^\s*[=+\-@＝＋－＠]/.test(text) && !NUMBER.test(text) ? `'${text}` : text;
  };
  // Quoted, since Excel in many locales parts cells at a semicolon.
  return stringify(
    rows.map((row) => row.map(asText)),
    { bom: true, record_delimiter: 'windows', quoted_match: /[;\t\n]/ },
  );
}

/** Whole or not at all, and never over another file. */
async function writeNew(path: string, content: string): Promise<void> {
  const partial = `${path}.${randomUUID()}.partial`;
  try {
    await writeFile(partial, content, { flag: 'wx', mode: 0o600 });
    await link(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

const badPath = (cause: string): PanewrightError => new PanewrightError('bad_argument', cause, 'Give another file.');
