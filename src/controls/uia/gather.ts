import type { ControlRole } from '../../core/control.js';
import type { Children, Client } from './client.js';
import type { Element } from './element.js';
import { hostOf, keyOf } from './keys.js';
import { roleOf } from './roles.js';

export interface Node {
  readonly element: Element;
  readonly role: ControlRole;
  readonly key: string;
  readonly children: Node[];
}

/** A `leaf` is listed without its children. The children of what is `skipped` take its place. */
export type Verdict = 'listed' | 'leaf' | 'skipped' | 'dropped';

export interface Start {
  readonly node: Node;
  readonly children: Iterable<Element>;
  readonly childrenOf: Children;
  readonly judge: (element: Element) => Verdict;
}

/** The children of one element, as far as they have been taken. */
interface Branch {
  readonly start: Start;
  readonly rest: Iterator<Element, unknown>;
  readonly host: number;
  readonly depth: number;
  readonly slots: Slot[];
  unlistedInARow: number;
}

/** Keeps the place of a skipped element's children, which arrive later than its siblings. */
interface Slot {
  readonly node?: Node;
  readonly slots: Slot[];
}

/** More hidden rows than this in a row, and the rest of the list is not asked for. */
const MOST_UNLISTED_IN_A_ROW = 300;
/** Ends a tree that a faulty program makes endless. */
const MOST_DEPTH = 200;

export function nodeOf(element: Element, host: number, role = roleOf(element)): Node {
  return { element, role, key: keyOf(element, element.window || host), children: [] };
}

export const holds = (node: Node, test: (node: Node) => boolean): boolean =>
  test(node) || node.children.some((child) => holds(child, test));

/**
 * Fills in the descendants of each start, up to `room` in all. Branches give one child in turn, so that a limit cuts
 * the longest list short, and not the buttons that come after it.
 */
export function gather(client: Client, starts: readonly Start[], room: number): void {
  const seen = new Set(starts.map(({ node }) => node.element.runtimeId));
  const tops = starts.map((start) =>
    branchOf(start, start.children, { host: hostOf(start.node.key), depth: 0, slots: [] }),
  );
  const queue = [...tops];

  const takeOne = (branch: Branch): void => {
    const next = branch.rest.next();
    if (next.done) return;
    const { start, host, depth } = branch;
    if (depth > MOST_DEPTH) return void (client.capped ??= 'size');
    const element = next.value;
    // Some toolkits show a popup's contents under its owner as well.
    const verdict = element.runtimeId && seen.has(element.runtimeId) ? 'dropped' : start.judge(element);
    seen.add(element.runtimeId);
    const isListed = verdict === 'listed' || verdict === 'leaf';
    if (isListed && room-- <= 0) return void (client.capped ??= 'size');

    const slot: Slot = { node: isListed ? nodeOf(element, host) : undefined, slots: [] };
    branch.slots.push(slot);
    if (verdict === 'listed' || verdict === 'skipped') {
      const place = { host: element.window || host, depth: depth + 1, slots: slot.slots };
      queue.push(branchOf(start, start.childrenOf(element), place));
    }
    branch.unlistedInARow = isListed ? 0 : branch.unlistedInARow + 1;
    if (branch.unlistedInARow < MOST_UNLISTED_IN_A_ROW) queue.push(branch);
    else client.capped ??= 'size';
  };

  for (const branch of queue) if (room >= 0) client.attempt(() => takeOne(branch), 'failure');
  for (const { start, slots } of tops) start.node.children.push(...nodesOf(slots));
}

function branchOf(start: Start, children: Iterable<Element>, place: Pick<Branch, 'host' | 'depth' | 'slots'>): Branch {
  return { start, rest: children[Symbol.iterator](), ...place, unlistedInARow: 0 };
}

function nodesOf(slots: readonly Slot[]): Node[] {
  return slots.flatMap(({ node, slots: below }) => {
    const children = nodesOf(below);
    return node ? [{ ...node, children }] : children;
  });
}
