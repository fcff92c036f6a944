import type { ControlReader } from '../capture/desktop.js';
import { MOST_CHARACTERS, type Control, type ControlQuery, type ControlTree } from '../core/control.js';
import { untilAborted } from '../core/deadline.js';
import { packageFile } from '../core/package-file.js';
import { KillableChild } from '../platform/killable.js';
import type { ControlCalls } from './host.js';
import type { Limits } from './source.js';

const LIMITS: Limits = { mostControls: 2000, ms: 2000, mostCharacters: MOST_CHARACTERS };
/** A source keeps to its time only between calls into the program, and one of those can block for ever. */
const STUCK_AFTER_MS = LIMITS.ms + 3000;

export const controlsChild = (limitMs: number): KillableChild<ControlCalls> =>
  new KillableChild(packageFile('dist/controls/host.js'), limitMs);

/** Asks UI Automation, and where that has nothing, the child windows. A source that fails leaves the pixels to go by. */
export function openControlReader(): ControlReader {
  const child = controlsChild(STUCK_AFTER_MS);
  const ask = (source: Control['source'], window: number, query: ControlQuery): Promise<ControlTree | undefined> =>
    child.call('read', source, window, query, LIMITS).catch(() => ({ controls: [], offscreen: 0, capped: 'silence' }));
  const read = async (window: number, query: ControlQuery): Promise<ControlTree | undefined> => {
    if (query.kind !== 'window') return ask(query.of.source, window, query);
    const first = await ask('uia', window, query);
    if (first && first.controls.length > 0) return first;
    const second = await ask('win32', window, query);
    return second && { ...second, capped: first?.capped ?? second.capped };
  };
  return {
    read: ({ id }, query, signal) => untilAborted(read(Number(id), query), signal),
    close: () => child.close(),
  };
}
