import type { ControlQuery, ControlTree, Operated, Operation } from '../core/control.js';

export interface Limits {
  readonly mostControls: number;
  /** After this long, a source gives what it has. */
  readonly ms: number;
  /** Of one name or value. */
  readonly mostCharacters: number;
}

/** One way to a window's controls. Its calls block, so they run in a child that can be killed. */
export interface ControlSource {
  /** Nothing when this way is not there at all, or what the query names has gone. */
  read(window: number, query: ControlQuery, limits: Limits): ControlTree | undefined;
  operate(window: number, key: string, operation: Operation): Operated;
}
