import type { Operated, Operation } from '../../core/control.js';
import { Conversation, Unanswered, Unreachable } from '../../platform/win32/conversation.js';
import { rootOf } from '../../platform/win32/foreground.js';
import { answersWithin, belongsTo, creatorOf, isVisible } from '../../platform/win32/windows.js';
import type { ControlSource, Limits } from '../source.js';
import { Holder } from './holder.js';
import { placeOf } from './keys.js';
import { Listing } from './listing.js';
import type { Part } from './part.js';
import { Peer } from './peer.js';
import { widgetOf } from './widgets.js';

const OPERATING = { ms: 2000, mostCharacters: 0 };
const PROBE_MS = 500;

/** Child windows and menus, read and operated by messages. */
export const win32: ControlSource = {
  read: (window, query, limits) =>
    converse(window, limits, (top) => {
      const listing = new Listing(top, limits);
      if (query.kind === 'window') return listing.ofWindow();
      try {
        const found = find(top, query.of.key);
        if (!found) return undefined;
        const { peer, part } = found;
        if (query.kind === 'items') return listing.ofParts(peer, part.items ?? (() => []));
        const cell = query.row < 0 || query.column < 0 ? undefined : part.cell?.(query.row, query.column);
        return listing.ofParts(peer, () => (cell ? [cell] : []));
      } catch (error) {
        if (error instanceof Unanswered) return { controls: [], offscreen: 0, capped: 'time' };
        if (error instanceof Unreachable) return undefined;
        throw error;
      }
    }),

  operate: (window, key, operation) => converse(window, OPERATING, (top) => operate(top, key, operation)) ?? 'gone',
};

function converse<T>(window: number, limits: Omit<Limits, 'mostControls'>, work: (top: Peer) => T): T | undefined {
  const { pid } = creatorOf(window);
  if (!pid) return undefined;
  const talk = new Conversation(pid, limits.ms);
  try {
    return work(new Peer(talk, window, limits.mostCharacters));
  } finally {
    talk.end();
  }
}

/** Nothing unless the key leads to what it was made for, in this window or one of its dialogs. */
function find(top: Peer, key: string): { peer: Peer; part: Part } | undefined {
  const place = placeOf(key);
  if (!place || !isVisible(place.window) || !belongsTo(rootOf(place.window), top.window)) return undefined;
  const peer = top.other(place.window);
  const widget = widgetOf(peer);
  const part = place.path.length > 0 ? widget.partAt?.(place.path) : widget;
  return part && new Holder(peer.window).keyOf(part) === key ? { peer, part } : undefined;
}

function operate(top: Peer, key: string, operation: Operation): Operated {
  let hasBegun = false;
  try {
    const found = find(top, key);
    if (!found) return 'gone';
    const action = found.part.actions?.[operation.kind];
    if (!action || !new Holder(found.peer.window).can(found.part).includes(operation.kind)) return 'unsupported';
    hasBegun = true;
    return action(operation.kind === 'set' ? operation.text : '') === false ? 'unsupported' : 'done';
  } catch (error) {
    if (!(error instanceof Unanswered || error instanceof Unreachable)) throw error;
    if (!hasBegun) return 'unsupported';
    // A program that holds back one answer and gives the next has opened a dialog over the change.
    return error instanceof Unanswered && answersWithin(top.window, PROBE_MS) ? 'done' : 'failed';
  }
}
