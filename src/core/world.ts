import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Point } from './geometry.js';

/** One thing that is sent to the desktop. Two that are equal in every field are the same input. */
export interface Input {
  /** In a few words, without its text. */
  readonly does: string;
  readonly window?: string;
  readonly points?: readonly Point[];
  readonly text?: string;
}

/** What a call meets besides windows: time, and the fate of its input. A recording notes both, and a replay stands in. */
export interface World {
  /** In ms, from no particular moment. Whatever the engine decides by time, it decides by this. */
  now(): number;
  sleep(ms: number, signal: AbortSignal): Promise<void>;
  /** A replay never calls `perform`, and gives what that gave in the recording. */
  send<T>(input: Input, perform: () => Promise<T>): Promise<T>;
  /** Likewise for text that the window hands over. */
  receive<T extends string | false | undefined>(perform: () => Promise<T>): Promise<T>;
  /** Only a replay has one, in place of the owner's. */
  readonly stateFolder?: string;
}

export const REAL_WORLD: World = {
  now: () => performance.now(),
  sleep: (ms, signal) => sleep(ms, undefined, { signal }),
  send: (_, perform) => perform(),
  receive: (perform) => perform(),
};

const current = new AsyncLocalStorage<World>();

export const world = (): World => current.getStore() ?? REAL_WORLD;

export const inWorld = <T>(other: World, work: () => T): T => current.run(other, work);
