import { createHash } from 'node:crypto';
import { parentOf } from '../../platform/win32/foreground.js';
import { classOf, controlIdOf, creatorOf } from '../../platform/win32/windows.js';
import type { Part } from './part.js';

/** What tells a window from a later one that is given its handle. */
export function markOf(window: number): string {
  return [creatorOf(window).thread, parentOf(window), classOf(window), controlIdOf(window)].join(' ');
}

/** The window, the path to the part, and a digest of what both were when they were read. */
export function keyOf(window: number, mark: string, { path = [], identity, name }: Part): string {
  const facts = `${mark} ${identity ?? (path.length > 0 ? name : '')}`;
  return `${[window, ...path].join('.')}:${createHash('sha256').update(facts).digest('base64url').slice(0, 12)}`;
}

export function placeOf(key: string): { window: number; path: number[] } | undefined {
  if (!/^\d{1,15}(\.\d{1,15})*:/.test(key)) return undefined;
  const [window, ...path] = key.split(':', 1)[0].split('.').map(Number);
  return { window, path };
}
