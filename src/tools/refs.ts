import { PanewrightError } from '../core/errors.js';
import type { Element } from '../layout/screen.js';

const MAX_REFS = 5000;

/** Numbers for things that a caller was shown. A number is never given out again, so an old one cannot mislead. */
export class Refs {
  private readonly entries = new Map<number, { readonly windowId: string; readonly element: Element }>();
  /** The ref given out last. */
  latest = 0;

  add(windowId: string, element: Element): number {
    this.entries.set(++this.latest, { windowId, element });
    this.entries.delete(this.latest - MAX_REFS);
    return this.latest;
  }

  get(windowId: string, ref: number): Element {
    const entry = this.entries.get(ref);
    if (entry?.windowId === windowId) return entry.element;
    throw new PanewrightError('stale_target', `ref:${ref} is not known for this window.`, 'Find the target again.');
  }
}
