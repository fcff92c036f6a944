import { classOf, isHidden, isProtected, popupsOf, visibleWindows } from '../../platform/win32/windows.js';
import { countOffscreen, fetchShown } from './bulk.js';
import type { Children, Client } from './client.js';
import type { ControlType, Element } from './element.js';
import { gather, holds, nodeOf, type Node, type Start, type Verdict } from './gather.js';

export interface Found {
  readonly nodes: readonly Node[];
  /** Can cost a call, so it is asked last. */
  countOffscreen(): number;
}

const NO_CONTROLS: readonly (ControlType | undefined)[] = ['TitleBar', 'ToolTip', 'Thumb', 'Separator'];
/** The rest is for the walk, should the request fail. */
const SHARE_FOR_ONE_REQUEST = 2 / 3;
const PAGE_PAUSE_MS = 150;
const PAGE_TRIES = 4;

/** A window may have been busy rather than large, so one request is tried again after this long. */
const WALK_FOR_MS = 60_000;

/** Until when a window is walked element by element, since one request for it was too much. */
const walkUntil = new Map<number, number>();
/** Chromium's windows whose page has been waited for. */
const awaited = new Set<number>();

/** Chromium builds a page's tree only once it is asked for one, so its first answer lacks the page. */
export function windowTree(client: Client, window: number): Found | undefined {
  let found = readOnce(client, window);
  if (!found || awaited.has(window) || !lacksPage(window, found.nodes)) return found;
  awaited.add(window);
  for (let tries = 0; tries < PAGE_TRIES && client.msLeft > client.limits.ms / 2; tries++) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAGE_PAUSE_MS);
    found = readOnce(client, window);
    if (!found || !lacksPage(window, found.nodes)) break;
  }
  return found;
}

function lacksPage(window: number, nodes: readonly Node[]): boolean {
  const isChromium = (each: number): boolean => classOf(each).startsWith('Chrome_');
  const has = (test: (node: Node) => boolean): boolean => nodes.some((node) => holds(node, test));
  return (
    (isChromium(window) || has(({ element }) => isChromium(element.window))) &&
    !has(({ role, children }) => role === 'document' && children.length > 0)
  );
}

function readOnce(client: Client, window: number): Found | undefined {
  const root = client.elementOf(window);
  if (!root) return undefined;
  const topLevel = visibleWindows();
  const walk = client.walker();
  let walkedPast = 0;

  const startAt = (element: Element, handle: number): Start => {
    const whole = fetchUnlessLarge(client, element, handle);
    const childrenOf: Children = whole ? (parent) => parent.cachedChildren() : walk;
    const judge = (each: Element): Verdict => {
      // Owned windows hang under their owner. Ours are read on their own, and another program's never.
      if (topLevel.includes(each.window) || NO_CONTROLS.includes(each.type)) return 'dropped';
      if (!each.is('IsOffscreen')) return each.isPassword ? 'leaf' : 'listed';
      if (!whole) walkedPast++;
      // A background tab's elements claim to show. Elsewhere they may: a tree's item scrolls away before its children.
      return each.type === 'Document' || each.type === 'Window' ? 'dropped' : 'skipped';
    };
    return { node: rootNode(element, handle), children: childrenOf(whole ?? element), childrenOf, judge };
  };

  // Dialogs and menus are fetched first: they matter most, should time run out.
  const popups = popupsOf(window)
    .filter((popup) => !isHidden(popup) && !isProtected(popup))
    .flatMap((popup) => {
      const element = client.attempt(() => client.elementOf(popup), 'failure');
      return element && !NO_CONTROLS.includes(element.type) ? [startAt(element, popup)] : [];
    })
    .slice(0, client.limits.mostControls);
  const own = startAt(root, window);
  gather(client, [...popups, own], client.limits.mostControls - popups.length);

  const wasWalked = own.childrenOf === walk;
  if (!client.capped) walkUntil.delete(window);
  // Borders and shadows can be windows too, with nothing in them.
  const shown = popups.map(({ node }) => node).filter(({ role, children }) => role === 'dialog' || children.length > 0);
  return {
    nodes: [...own.node.children, ...shown],
    countOffscreen: () => (wasWalked ? walkedPast : countOffscreen(client, root)),
  };
}

function fetchUnlessLarge(client: Client, root: Element, window: number): Element | undefined {
  if (performance.now() < (walkUntil.get(window) ?? 0)) return undefined;
  const whole = client.within(SHARE_FOR_ONE_REQUEST, () => fetchShown(client, root));
  if (!whole) walkUntil.set(window, performance.now() + WALK_FOR_MS);
  return whole;
}

/** A popup that only holds a menu or a list is a window with no name. */
function rootNode(element: Element, window: number): Node {
  return nodeOf(element, window, element.type === 'Window' && element.text('Name') ? 'dialog' : undefined);
}
