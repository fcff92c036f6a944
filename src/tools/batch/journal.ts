import { createHash } from 'node:crypto';
import { open, readFile, stat, truncate, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { messageOf, PanewrightError } from '../../core/errors.js';
import { failedToWrite } from '../../core/file-lock.js';
import { badFile } from '../../core/toml-file.js';
import type { Row } from './rows.js';

const FORMAT = 'panewright journal';
const MAX_BYTES = 200_000_000;

/** A run writes the first four. `entered` and `again` are how the owner settles a row. */
const STATES = ['begun', 'done', 'unknown', 'unsent', 'entered', 'again'] as const;
export type RowState = (typeof STATES)[number];

const headSchema = z.object({ format: z.literal(FORMAT), version: z.number(), action: z.string() });
const lineSchema = z.union([
  z.object({ key: z.string(), state: z.enum(STATES), row: z.number(), why: z.string().optional() }),
  /** How the file had changed when a run began. */
  z.object({ added: z.array(z.string()), gone: z.array(z.string()) }),
]);
export type JournalLine = z.output<typeof lineSchema>;

export interface KeyedRow extends Row {
  /** Stands for its values, wherever in the file it lies. */
  readonly key: string;
  /** An earlier row has the same values. */
  readonly isRepeat: boolean;
}

/** Rows with the same values are told apart by counting them. */
export function withKeys(rows: readonly Row[]): KeyedRow[] {
  const seen = new Map<string, number>();
  return rows.map((row) => {
    const values = Object.entries(row.args).filter(([, value]) => value !== '');
    const hash = createHash('sha256').update(JSON.stringify(values.sort())).digest('hex').slice(0, 20);
    const count = (seen.get(hash) ?? 0) + 1;
    seen.set(hash, count);
    return { ...row, key: `${hash}-${count}`, isRepeat: count > 1 };
  });
}

/** The same for all rows with the same values. */
export const hashIn = (key: string): string => key.split('-')[0];

/** What became of each row, a JSON line for each change. It holds no values. */
export class Journal {
  /** The last word on each row, oldest first. */
  readonly entries = new Map<string, Extract<JournalLine, { key: string }>>();
  /** The rows that earlier runs found in the file. */
  readonly listed = new Set<string>();
  private file: FileHandle | undefined;

  private constructor(
    readonly path: string,
    private readonly action: string,
    /** Of its whole lines. */
    private bytes: number,
    private readonly tornBytes: number,
  ) {}

  /** Writes nothing. */
  static async read(path: string, action: string): Promise<Journal> {
    const content = await contentOf(path);
    // A crash or a full disk can leave half a line, on which nothing was yet acted.
    const whole = content.lastIndexOf('\n') + 1;
    const journal = new Journal(path, action, whole, content.length - whole);
    const [head, ...lines] = content.toString('utf8', 0, whole).split('\n').slice(0, -1);
    if (whole > 0) checkHead(path, head, action);
    else if (!headOf(action).startsWith(content.toString())) checkHead(path, '', action);
    for (const [index, text] of lines.entries()) {
      const line = parsed(lineSchema, text);
      if (!line) throw badFile(`${path}:${index + 2}`, 'The journal is damaged.', 'Put back a copy of it.');
      journal.apply(line);
    }
    return journal;
  }

  /** Returns once the lines are on the disk, and fails if they are not. */
  async write(...lines: readonly JournalLine[]): Promise<void> {
    const at = new Date().toISOString();
    const text = lines.map((line) => `${JSON.stringify({ at, ...line })}\n`).join('');
    const bytes = Buffer.from(this.bytes === 0 ? headOf(this.action) + text : text);
    const file = (this.file ??= await this.open());
    await this.requireSize(file, this.bytes);
    await file
      .appendFile(bytes)
      .then(() => file.datasync())
      .catch(failedToWrite(this.path));
    await this.requireSize(file, (this.bytes += bytes.length));
    for (const line of lines) this.apply(line);
  }

  async close(): Promise<void> {
    await this.file?.close();
  }

  private async open(): Promise<FileHandle> {
    // Windows cannot cut a file that was opened to append.
    const file = await (this.tornBytes > 0 ? truncate(this.path, this.bytes) : Promise.resolve())
      .then(() => open(this.path, 'a'))
      .catch(failedToWrite(this.path));
    // A new file outlasts a power cut only once its folder is on the disk, which not every system lets one ask for.
    await open(dirname(this.path))
      .then((folder) => folder.sync().finally(() => folder.close()))
      .catch(() => undefined);
    return file;
  }

  /** A run that was suspended loses its lock, and must not go on from what it knew. */
  private async requireSize(file: FileHandle, bytes: number): Promise<void> {
    const sizes = await Promise.all([file.stat(), stat(this.path).catch(() => undefined)]);
    if (sizes.some((each) => each?.size !== bytes))
      throw new PanewrightError('input_leased', `Something else has changed ${this.path}.`, 'Run the command again.');
  }

  private apply(line: JournalLine): void {
    if ('key' in line) {
      this.entries.delete(line.key);
      this.entries.set(line.key, line);
      return;
    }
    for (const key of line.added) this.listed.add(key);
    for (const key of line.gone) this.listed.delete(key);
  }
}

const headOf = (action: string): string => `${JSON.stringify({ format: FORMAT, version: 1, action })}\n`;

async function contentOf(path: string): Promise<Buffer> {
  try {
    const stats = await stat(path);
    if (!stats.isFile() || stats.size > MAX_BYTES) throw new Error(`it is no file of at most ${MAX_BYTES} bytes`);
    return await readFile(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return Buffer.alloc(0);
    throw badFile(path, `The journal cannot be read (${messageOf(error)}).`, 'Name another with --journal.');
  }
}

function parsed<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function checkHead(path: string, text: string, action: string): void {
  const head = parsed(headSchema, text);
  if (!head) throw badFile(path, 'It is not a journal, and is left as it is.', 'Name another with --journal.');
  if (head.version !== 1) throw badFile(path, `It is a journal of version ${head.version}.`, 'Use a newer Panewright.');
  if (head.action !== action)
    throw badFile(path, `It is the journal of the action ${head.action}.`, 'Name another with --journal.');
}
