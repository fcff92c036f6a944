import { bottom } from '../../core/geometry.js';
import type { Part, Widget } from './part.js';
import { struct, type Peer } from './peer.js';

const TVM = {
  ...{ EXPAND: 0x1102, GETITEMRECT: 0x1104, GETCOUNT: 0x1105, GETNEXTITEM: 0x110a },
  ...{ SELECTITEM: 0x110b, ENSUREVISIBLE: 0x1114, GETITEMW: 0x113e },
};
const TVGN = { ROOT: 0, NEXT: 1, PARENT: 3, CHILD: 4, FIRSTVISIBLE: 5, NEXTVISIBLE: 6, CARET: 9 };
const TVIF_TEXT_STATE_AND_CHILDREN = 0x1 | 0x8 | 0x40;
const TVIS = { SELECTED: 2, EXPANDED: 0x20, CHECKED: 0x2000, STATEIMAGEMASK: 0xf000 };
const TVITEMW = { hItem: 8, state: 16, stateMask: 20, pszText: 24, cChildren: 44 };
const [TVE_COLLAPSE, TVE_EXPAND] = [1, 2];
const TVS_CHECKBOXES = 0x100;

/** An item's path is the handles from the root down to it. */
export function treeView(peer: Peer): Widget {
  return {
    role: 'tree',
    count: peer.send(TVM.GETCOUNT),
    *shown() {
      for (const handle of following(peer, next(peer, TVGN.FIRSTVISIBLE), TVGN.NEXTVISIBLE)) {
        const part = item(peer, [...following(peer, handle, TVGN.PARENT)].reverse());
        if (!part.box || part.box.y >= bottom(peer.client)) return;
        yield part;
      }
    },
    items: () => itemsUnder(peer, []),
    partAt: (path) => (isAlive(peer, path) ? item(peer, path) : undefined),
  };
}

const next = (peer: Peer, relation: number, handle = 0): number => peer.send(TVM.GETNEXTITEM, relation, handle);

function* following(peer: Peer, first: number, relation: number): Iterable<number> {
  for (let handle = first; handle; handle = next(peer, relation, handle)) yield handle;
}

function handlesUnder(peer: Peer, parent: number | undefined): Iterable<number> {
  return following(peer, next(peer, parent ? TVGN.CHILD : TVGN.ROOT, parent), TVGN.NEXT);
}

function* itemsUnder(peer: Peer, path: readonly number[]): Iterable<Part> {
  for (const handle of handlesUnder(peer, path.at(-1))) yield item(peer, [...path, handle]);
}

/** A handle is a pointer, and a dead one can crash the program. So none is sent until the tree has given it again. */
function isAlive(peer: Peer, path: readonly number[]): boolean {
  return path.every((wanted, level) => {
    for (const handle of handlesUnder(peer, path[level - 1])) if (handle === wanted) return true;
    return false;
  });
}

function item(peer: Peer, path: readonly number[]): Part {
  const handle = path[path.length - 1];
  const [fields, rect] = [struct(TVIF_TEXT_STATE_AND_CHILDREN), struct()];
  fields.writeBigInt64LE(BigInt(handle), TVITEMW.hItem);
  fields.writeInt32LE(TVIS.SELECTED | TVIS.EXPANDED | TVIS.STATEIMAGEMASK, TVITEMW.stateMask);
  rect.writeBigInt64LE(BigInt(handle));
  const name = peer.textIn(TVM.GETITEMW, 0, fields, TVITEMW);
  const state = fields.readInt32LE(TVITEMW.state);
  const isBranch = fields.readInt32LE(TVITEMW.cChildren) !== 0;
  const isOpen = (state & TVIS.EXPANDED) !== 0;
  // The control tells its parent of each of these itself.
  const ask = (message: number, wParam: number) => (): number => peer.send(message, wParam, handle);
  return {
    role: 'treeitem',
    name,
    path,
    level: path.length - 1,
    box: peer.boxFrom(TVM.GETITEMRECT, 1, rect),
    states: {
      selected: (state & TVIS.SELECTED) !== 0,
      checked: peer.has(TVS_CHECKBOXES) && (state & TVIS.STATEIMAGEMASK) === TVIS.CHECKED,
      expanded: isBranch && isOpen,
      collapsed: isBranch && !isOpen,
    },
    actions: {
      select: ask(TVM.SELECTITEM, TVGN.CARET),
      reveal: ask(TVM.ENSUREVISIBLE, 0),
      expand: isBranch && ask(TVM.EXPAND, TVE_EXPAND),
      collapse: isBranch && ask(TVM.EXPAND, TVE_COLLAPSE),
    },
    items: () => itemsUnder(peer, path),
  };
}
