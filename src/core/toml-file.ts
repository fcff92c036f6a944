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
  return checked(path, schema, data);
}

/** Zod's own message does not say which keys there are. */
const namingKeys: z.core.ParseContext<z.core.$ZodIssue> = {
  error: (issue) =>
    issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject
      ? `Unrecognized key "${issue.keys.join('", "')}"; the keys here, in lower case, are ${Object.keys(issue.inst.shape).join(', ')}`
      : undefined,
};

export function checked<Schema extends z.ZodType>(path: string, schema: Schema, data: unknown): z.output<Schema> {
  const parsed = schema.safeParse(data, namingKeys);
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
