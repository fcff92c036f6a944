import { changedBoxes } from '../capture/changes.js';
import { PanewrightError } from '../core/errors.js';
import { cropFrame, type Frame } from '../core/frame.js';
import { boundsOf, intersection } from '../core/geometry.js';
import type { Element } from '../layout/screen.js';

const MAX_REFS = 5000;

/** Numbers for things that a caller was shown. A number is never given out again, so an old one cannot mislead. */
export class Refs {
  private readonly entries = new Map<
    number,
    { readonly windowId: string; readonly element: Element; readonly picture?: Frame }
  >();
  /** The ref given out last. */
  latest = 0;

  add(windowId: string, element: Element, frame: Frame): number {
    this.entries.set(++this.latest, { windowId, element, picture: pictureOf(element, frame) });
    this.entries.delete(this.latest - MAX_REFS);
    return this.latest;
  }

  /** Nothing when it is an icon, and `frame` shows another in its place. */
  get(windowId: string, ref: number, frame: Frame): Element | undefined {
    const entry = this.entries.get(ref);
    if (entry?.windowId !== windowId)
      throw new PanewrightError('stale_target', `ref:${ref} is not known for this window.`, 'Find the target again.');
    const now = pictureOf(entry.element, frame);
    return entry.picture && (!now || changedBoxes(entry.picture, now).length > 0) ? undefined : entry.element;
  }
}

/** Icons shift along a taskbar or a toolbar, and have no words to be told apart by. */
function pictureOf({ role, box }: Element, frame: Frame): Frame | undefined {
  const shown = role === 'icon' ? intersection(box, boundsOf(frame)) : undefined;
  return shown && cropFrame(frame, shown);
}
