import { readFile, stat } from 'node:fs/promises';
import { CsvError, parse } from 'csv-parse/sync';
import { messageOf, PanewrightError } from '../../core/errors.js';
import { withoutAccents } from '../../core/text.js';
import { badFile } from '../../core/toml-file.js';
import { counted } from '../reply.js';

const MAX_BYTES = 10_000_000;
const MAX_ROWS = 50_000;
/** How far down a title may push the header. */
const HEADER_WITHIN = 20;
const DELIMITERS = [',', ';', '\t'];
const TOTAL = /^((grand|sub)?totals?|totale|totaal|sum|summe|somme|gesamt(summe|ergebnis)?|ergebnis)$/;
const DIALECT = { bom: true, record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true };

/** Numbered as a spreadsheet shows it. */
interface SheetRow {
  readonly number: number;
  readonly cells: readonly string[];
}

export interface Sheet {
  readonly header: readonly string[];
  /** None is empty, and each has a cell for each heading. */
  readonly rows: readonly SheetRow[];
}

/** One way to read the file. */
interface Attempt extends Sheet {
  /** How many of the wanted columns its header has. */
  readonly found: number;
  readonly fault?: string;
}

/** "Customer Name" and customer_name are one name. */
export const columnKey = (heading: string): string =>
  withoutAccents(heading)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** The header is the row that names the most of `wanted`, under the separator that makes every row fit it. */
export async function readSheet(path: string, wanted: readonly string[], encoding?: string): Promise<Sheet> {
  const content = await contentOf(path, encoding);
  const declared = /^"?sep=(.)/i.exec(firstLine(content))?.[1];
  const keys = new Set(wanted.map(columnKey));
  const attempts = (declared ? [declared] : DELIMITERS)
    .map((delimiter) => attempt(content, delimiter, declared !== undefined, keys))
    .sort((a, b) => b.found - a.found || b.header.length - a.header.length);
  const [best] = attempts;
  // With one column the header has no separator to go by, and Excel leaves those of other locales unquoted.
  const sound = attempts.filter(
    ({ header, found, fault }) => !fault && found === best.found && header.length === best.header.length,
  );
  const sheet = sound.at(0) ?? best;
  if (content.includes(0) && best.found === 0) throw notText(path);
  if (best.found === 0)
    throw badFile(path, best.fault ?? 'No row near its top names a column.', `Head the columns: ${wanted.join(', ')}.`);
  if (sheet.fault) throw badFile(path, sheet.fault, 'Correct it, or save the file again as CSV.');
  if (sound.some(({ rows }) => JSON.stringify(rows) !== JSON.stringify(sheet.rows)))
    throw badFile(
      path,
      'Its cells could be parted in more than one way.',
      'Name the separator in a first line such as "sep=;".',
    );
  if (sheet.rows.some(({ cells }) => cells.some((cell) => cell.includes('\ufffd')))) throw notText(path);
  return sheet;
}

const notText = (path: string): PanewrightError =>
  badFile(
    path,
    'It is not text in UTF-8 or UTF-16, and nothing in it says which code page it is in.',
    'Save it as "CSV UTF-8", or name its code page, as in --encoding windows-1252.',
  );

/** Bytes are left to the parser, which knows UTF-8 and UTF-16 by their marks. */
async function contentOf(path: string, encoding: string | undefined): Promise<Buffer> {
  try {
    if ((await stat(path)).size > MAX_BYTES) throw new Error(`it is over ${MAX_BYTES} bytes`);
    const bytes = await readFile(path);
    if (encoding === undefined) return bytes;
    return Buffer.from(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch (error) {
    throw badFile(path, `It cannot be read (${messageOf(error)}).`, 'Check its name, its size and --encoding.');
  }
}

function firstLine(content: Buffer): string {
  return parse(content, { ...DIALECT, delimiter: '\x1e', quote: false, to: 1 }).at(0)?.[0] ?? '';
}

/** Those that are not empty, as far as the file could be read. A spreadsheet does not show the line of `sep=`. */
function rowsOf(content: Buffer, delimiter: string, skipsFirst: boolean): { filled: SheetRow[]; fault?: string } {
  const filled: SheetRow[] = [];
  let number = skipsFirst ? -1 : 0;
  const keep = (record: string[]): undefined => {
    const cells = record.map((cell) => cell.trim());
    if (++number > 0 && cells.some(Boolean) && filled.length <= MAX_ROWS + HEADER_WITHIN)
      filled.push({ number, cells });
  };
  try {
    parse(content, { ...DIALECT, delimiter, trim: true, on_record: keep });
    return { filled };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { filled, fault: `Row ${number + 1} has a quote that is out of place or never closed.` };
  }
}

function attempt(content: Buffer, delimiter: string, skipsFirst: boolean, wanted: ReadonlySet<string>): Attempt {
  const { filled, fault } = rowsOf(content, delimiter, skipsFirst);
  const counts = filled
    .slice(0, HEADER_WITHIN)
    .map(({ cells }) => new Set(cells.map(columnKey).filter((key) => wanted.has(key))).size);
  const found = Math.max(0, ...counts);
  const at = counts.indexOf(found);
  const named = filled.at(at)?.cells ?? [];
  const header = named.slice(0, named.findLastIndex(Boolean) + 1);
  const rows = filled.slice(at + 1);
  return { header, rows, found, fault: fault ?? faultOf(header, rows) };
}

function faultOf(header: readonly string[], rows: readonly SheetRow[]): string | undefined {
  if (rows.length > MAX_ROWS) return `It has over ${MAX_ROWS} rows.`;
  const last = rows.at(-1);
  if (last && TOTAL.test(columnKey(last.cells.find(Boolean) ?? '')))
    return `Row ${last.number}, the last, looks like a row of totals. If it is none, move it up.`;
  const keys = header.map(columnKey);
  for (const { number, cells } of rows) {
    if (cells.length < header.length || cells.slice(header.length).some(Boolean))
      return `Row ${number} has ${counted(cells.length, 'cell')}, and the header ${header.length}.`;
    if (keys.every((key, column) => key === columnKey(cells[column]))) return `Row ${number} repeats the header.`;
  }
  return undefined;
}
