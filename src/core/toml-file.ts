import { readFile, stat } from 'node:fs/promises';
import { parse, TomlError } from 'smol-toml';
import { z } from 'zod';
import { messageOf, PanewrightError } from './errors.js';

const MAX_BYTES = 1_000_000;
const MAX_DEPTH = 32;

/** In a file that a person writes, no version means the first. */
export const formatVersion = z
  .literal(1, 'it must be 1, without quotes; a later one needs a newer Panewright')
  .optional();

export async function readTomlFile<Schema extends z.ZodType>(path: string, schema: Schema): Promise<z.output<Schema>> {
  let data: unknown;
  try {
    if ((await stat(path)).size > MAX_BYTES) throw new Error(`it is over ${MAX_BYTES} bytes`);
    data = parse(new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path)), { maxDepth: MAX_DEPTH });
  } catch (error) {
    if (!(error instanceof TomlError)) throw badFile(path, `${messageOf(error)}.`, 'Save it as a UTF-8 text file.');
    throw badFile(`${path}:${error.line}:${error.column}`, `${error.message.split('\n')[0]}.`, 'Correct its TOML.');
  }
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  throw badFile(path, issuesText(parsed.error));
}

export function issuesText({ issues }: z.ZodError): string {
  return issues
    .slice(0, 3)
    .map(({ path, message }) => `${path.length > 0 ? `${z.core.toDotPath(path)}: ` : ''}${message}.`)
    .join(' ');
}

export function badFile(place: string, cause: string, nextStep = 'Correct the file.'): PanewrightError {
  return new PanewrightError('bad_file', `${place}: ${cause}`, nextStep);
}
