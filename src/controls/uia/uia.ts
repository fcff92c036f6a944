import type { ControlQuery, ControlRole, ControlTree, Operated, Operation } from '../../core/control.js';
import { ComError } from '../../platform/win32/com/com.js';
import { clientBox } from '../../platform/win32/windows.js';
import type { ControlSource, Limits } from '../source.js';
import { failedWith, withClient, type Client } from './client.js';
import { describe } from './describe.js';
import type { Element } from './element.js';
import { gather, nodeOf, type Verdict } from './gather.js';
import { cellKey, findByKey, hostOf } from './keys.js';
import { wayTo } from './operations.js';
import { roleOf } from './roles.js';
import { windowTree, type Found } from './window-tree.js';

/** The rest of a read's time is for the values. */
const SHARE_FOR_THE_TREE = 0.8;
const OPERATION_LIMITS: Limits = { ms: 5000, mostControls: 1, mostCharacters: 100 };

const ITEMS: readonly ControlRole[] = ['listitem', 'treeitem', 'tab', 'menuitem', 'row', 'radio'];
/** What lies between a control and its items, as its list does for a combo box. */
const AROUND_ITEMS: readonly ControlRole[] = ['list', 'menu', 'group', 'pane'];

export const uia: ControlSource = {
  read: (window, query, limits) => withClient(limits, (client) => read(client, window, query)),
  operate: (window, key, operation) =>
    withClient(OPERATION_LIMITS, (client) => operate(client, window, key, operation)) ?? 'unsupported',
};

function read(client: Client, window: number, query: ControlQuery): ControlTree | undefined {
  const tree = client.attempt(() => {
    const found = client.within(SHARE_FOR_THE_TREE, () => find(client, window, query));
    return found && { controls: describe(client, found.nodes, clientBox(window)), offscreen: found.countOffscreen() };
  });
  return client.capped ? { controls: [], offscreen: 0, ...tree, capped: client.capped } : tree;
}

function find(client: Client, window: number, query: ControlQuery): Found | undefined {
  if (query.kind === 'window') return windowTree(client, window);
  const key = query.kind === 'cell' ? cellKey(query.of.key, query.row, query.column) : query.of.key;
  const element = findByKey(client, window, key);
  if (!element) return undefined;
  const node = nodeOf(element, hostOf(key));
  if (query.kind === 'cell') return { nodes: [{ ...node, key, role: 'cell' }], countOffscreen: () => 0 };
  const childrenOf = client.walker();
  gather(client, [{ node, children: childrenOf(element), childrenOf, judge: asItem }], client.limits.mostControls);
  return { nodes: node.children, countOffscreen: () => 0 };
}

function asItem(element: Element): Verdict {
  const role = roleOf(element);
  if (ITEMS.includes(role)) return 'leaf';
  return AROUND_ITEMS.includes(role) ? 'skipped' : 'dropped';
}

function operate(client: Client, window: number, key: string, operation: Operation): Operated {
  const element = client.attempt(() => findByKey(client, window, key));
  if (!element) return client.capped ? 'unsupported' : 'gone';
  const progress = { isSent: false };
  try {
    const way = element.is('IsEnabled') ? wayTo(operation.kind, element, roleOf(element)) : undefined;
    const deliver = client.ask(() => way?.prepare(element));
    if (!deliver) return 'unsupported';
    client.ask(() => {
      progress.isSent = true;
      deliver(operation.kind === 'set' ? operation.text : '');
    });
    return 'done';
  } catch (error) {
    if (!(error instanceof ComError)) throw error;
    if (!progress.isSent) return failedWith(error, 'UIA_E_ELEMENTNOTAVAILABLE') ? 'gone' : 'unsupported';
    // Any other failure may come after the effect: a button that closes its dialog is no longer available.
    return failedWith(error, 'UIA_E_ELEMENTNOTENABLED', 'UIA_E_NOTSUPPORTED', 'E_NOTIMPL') ? 'unsupported' : 'failed';
  }
}
