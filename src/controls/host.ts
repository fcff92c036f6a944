/** The child process in which controls are read or operated. */
import type { Control, ControlAddress, ControlQuery, ControlTree, Operated, Operation } from '../core/control.js';
import { serve } from '../platform/killable.js';
import type { Limits } from './source.js';

export type ControlCalls = {
  read(source: Control['source'], window: number, query: ControlQuery, limits: Limits): ControlTree | undefined;
  operate(window: number, address: ControlAddress, operation: Operation): Operated;
};

await serve(async (): Promise<ControlCalls> => {
  (await import('../platform/win32/monitors.js')).usePhysicalPixels();
  const sources = { ...(await import('./uia/uia.js')), ...(await import('./win32/win32.js')) };
  return {
    read: (source, ...request) => sources[source].read(...request),
    operate: (window, { source, key }, operation) => sources[source].operate(window, key, operation),
  };
});
