import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { ControlTree } from '../core/control.js';
import { messageOf, PanewrightError } from '../core/errors.js';
import { eventSchema, treeSchema, type RecordedEvent } from './events.js';

/** A recording is a folder with this append-only log, one JSON value a line, and the frames and controls that it names. */
export const LOG_FILE = 'recording.jsonl';
/** Version 1 had only `capture` and `monitors` events. */
export const HEADER = { format: 'panewright-recording', version: 2 } as const;
export const LIMITS = { logBytes: 500_000_000, lines: 2_000_000, lineBytes: 32_000_000, depth: 64 };

export const framePath = (folder: string, hash: string): string => join(folder, 'frames', `${hash}.png`);
export const treePath = (folder: string, hash: string): string => join(folder, 'controls', `${hash}.json`);

const header = z.object({ format: z.literal(HEADER.format), version: z.int().min(1) });

/** The events of the recording in `folder`. A line that a crash cut short is left out. */
export async function readRecording(folder: string): Promise<RecordedEvent[]> {
  const path = join(folder, LOG_FILE);
  const lines = (await readUpTo(path, LIMITS.logBytes)).split('\n', LIMITS.lines + 1);
  if (lines.length > LIMITS.lines) throw tooLarge(`${path} has over ${LIMITS.lines} lines.`);
  const version = header.safeParse(parseJson(lines[0], path)).data?.version;
  if (version === undefined) throw badRecording(`${path} is not a Panewright recording.`);
  if (version > HEADER.version) {
    throw badRecording(`${path} has format version ${version}, and this Panewright knows up to ${HEADER.version}.`);
  }
  const events = lines.slice(1).flatMap((line, index) => {
    const place = `Line ${index + 2} of ${path}`;
    const value = line.endsWith('}') || line.endsWith('}\r') ? parseJson(line, place) : undefined;
    return value === undefined ? [] : [checked(eventSchema, value, place)];
  });
  return withLateArguments(events);
}

/** A run's arguments are written with its result. */
function withLateArguments(events: readonly RecordedEvent[]): RecordedEvent[] {
  const late = new Map(events.filter((event) => event.type === 'result').map(({ call, args }) => [call, args]));
  return events.map((event) =>
    event.type === 'call' ? { ...event, args: late.get(event.call) ?? event.args } : event,
  );
}

export async function readTree(folder: string, hash: string): Promise<ControlTree> {
  const path = treePath(folder, hash);
  return checked(treeSchema, parseJson(await readUpTo(path, LIMITS.lineBytes), path) ?? {}, path);
}

async function readUpTo(path: string, mostBytes: number): Promise<string> {
  const unreadable = (error: unknown): never => {
    throw badRecording(`${path} cannot be read (${messageOf(error)}).`);
  };
  const file = await stat(path).catch(unreadable);
  if (!file.isFile()) throw badRecording(`${path} is not a regular file.`);
  if (file.size > mostBytes) throw tooLarge(`${path} is over ${mostBytes / 1e6} MB.`);
  return readFile(path, 'utf8').catch(unreadable);
}

function parseJson(text: string, place: string): unknown {
  if (text.length > LIMITS.lineBytes) throw tooLarge(`${place} is over ${LIMITS.lineBytes / 1e6} MB.`);
  if (isTooDeep(text)) throw tooLarge(`${place} is nested over ${LIMITS.depth} deep.`);
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Known from the text, so that nothing is built of it first. */
function isTooDeep(json: string): boolean {
  for (let at = 0, depth = 0, isQuoted = false; at < json.length; at++) {
    const character = json[at];
    if (character === '\\') at++;
    else if (character === '"') isQuoted = !isQuoted;
    else if (isQuoted) continue;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > LIMITS.depth) return true;
  }
  return false;
}

function checked<T>(schema: z.ZodType<T>, value: unknown, place: string): T {
  const { data, error } = schema.safeParse(value);
  if (error) throw badRecording(`${place} has a bad "${error.issues[0].path.join('.')}".`);
  return data;
}

export function tooLarge(cause: string): PanewrightError {
  return new PanewrightError('too_large', cause, 'Record less at a time, into a new folder.');
}

export function badRecording(cause: string): PanewrightError {
  return new PanewrightError('bad_recording', cause, 'Use another folder; --capture makes a recording in a new one.');
}
