import { z } from 'zod';
import type { WindowInfo } from '../capture/desktop.js';
import { intersection, type Box } from '../core/geometry.js';
import { StateFile } from './state-file.js';

/** By then the screen is another, and nothing would ever be checked in that place. */
const LASTS_MS = 600_000;

const box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
const fields = new StateFile('unconfirmed.json', z.array(z.object({ window: z.string(), box, at: z.number() })), []);

const keyOf = ({ id, pid }: WindowInfo): string => `${id} ${String(pid)}`;
const current = (): ReturnType<typeof fields.read> => fields.read().filter(({ at }) => Date.now() - at < LASTS_MS);

/** Whether text was typed there that has not read back; with `place`, in that field. It is kept for later commands too. */
export function hasUnconfirmedText(window: WindowInfo, place?: Box): boolean {
  return current().some((field) => field.window === keyOf(window) && (!place || intersection(field.box, place)));
}

export function noteUnconfirmed(window: WindowInfo, field: Box): Promise<void> {
  return fields.write([...current(), { window: keyOf(window), box: field, at: Date.now() }]);
}

export async function noteConfirmed(window: WindowInfo, place: Box): Promise<void> {
  if (hasUnconfirmedText(window, place))
    await fields.write(current().filter((field) => field.window !== keyOf(window) || !intersection(field.box, place)));
}
