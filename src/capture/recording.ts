import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, PanewrightError } from '../core/errors.js';
import { WINDOW_STATES, type Monitor, type WindowInfo } from './desktop.js';

/** A recording is a folder with this append-only log, one JSON value a line, and a folder of frames. */
export const LOG_FILE = 'recording.jsonl';
export const HEADER = { format: 'panewright-recording', version: 1 } as const;

export const framePath = (folder: string, hash: string): string => join(folder, 'frames', `${hash}.png`);

/** One look at a window: `frame` names the picture, or the window's state says why there was none. */
interface CaptureEvent {
  readonly type: 'capture';
  /** ISO 8601. */
  readonly at: string;
  readonly window: WindowInfo;
  readonly frame?: string;
}

interface MonitorsEvent {
  readonly type: 'monitors';
  readonly monitors: Monitor[];
}

export type RecordedEvent = CaptureEvent | MonitorsEvent;

const box = z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() });
const windowInfo = z
  .object({
    id: z.string(),
    title: z.string(),
    process: z.string(),
    pid: z.int().optional(),
    className: z.string(),
    box,
    state: z.enum(WINDOW_STATES),
    client: z.string().optional(),
  })
  .transform(({ pid, client, ...rest }) => ({ ...rest, pid, client }));
const header = z.object({ format: z.literal(HEADER.format), version: z.int() });
const recordedEvent: z.ZodType<RecordedEvent> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('capture'),
    at: z.string(),
    window: windowInfo,
    // Hexadecimal, so that a recording cannot name a file outside its folder.
    frame: z.hex().optional(),
  }),
  z.object({
    type: z.literal('monitors'),
    monitors: z.array(z.object({ box, primary: z.boolean(), scale: z.number() })),
  }),
]);

/** The events of the recording in `folder`. A line that a crash cut short is left out. */
export async function readRecording(folder: string): Promise<RecordedEvent[]> {
  const path = join(folder, LOG_FILE);
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    throw badRecording(`${path} cannot be read (${messageOf(error)}).`);
  });
  const [first, ...rest] = text.split('\n').map(parseLine);
  const version = header.safeParse(first).data?.version;
  if (version === undefined) throw badRecording(`${path} is not a Panewright recording.`);
  if (version !== HEADER.version) {
    throw badRecording(`${path} has format version ${version}, and this Panewright knows ${HEADER.version}.`);
  }
  return rest.flatMap((value, index) => {
    if (value === undefined) return [];
    const { data, error } = recordedEvent.safeParse(value);
    if (error) throw badRecording(`Line ${index + 2} of ${path} has a bad "${error.issues[0].path.join('.')}".`);
    return [data];
  });
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

export function badRecording(cause: string): PanewrightError {
  return new PanewrightError('bad_recording', cause, 'Use another folder; --capture makes a recording in a new one.');
}
