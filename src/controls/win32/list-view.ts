import { intersection, type Box } from '../../core/geometry.js';
import { isVisible } from '../../platform/win32/windows.js';
import { whileInView } from './lists.js';
import { numbered, PANE, partsBetween, type Part, type Widget } from './part.js';
import { struct, type Peer } from './peer.js';

const LVM = {
  ...{ GETITEMCOUNT: 0x1004, GETITEMRECT: 0x100e, ENSUREVISIBLE: 0x1013, GETHEADER: 0x101f, GETTOPINDEX: 0x1027 },
  ...{ SETITEMSTATE: 0x102b, GETITEMSTATE: 0x102c, GETEXTENDEDSTYLE: 0x1037, GETCOLUMNW: 0x105f },
  ...{ GETITEMTEXTW: 0x1073, GETVIEW: 0x108f, ISGROUPVIEWENABLED: 0x10af },
};
const [HDM_GETITEMCOUNT, HDM_GETITEMRECT] = [0x1200, 0x1207];
const [LVS_TYPEMASK, LVS_REPORT, LVS_LIST, LVS_OWNERDRAWFIXED, LVS_EX_CHECKBOXES] = [3, 1, 3, 0x400, 4];
const LVIS = { FOCUSED: 1, SELECTED: 2, UNCHECKED: 0x1000, CHECKED: 0x2000, STATEIMAGEMASK: 0xf000 };
const [LVIR_BOUNDS, LVIR_LABEL, LVCF_TEXT] = [0, 2, 4];
const [LVITEMW, LVCOLUMNW] = [{ pszText: 24 }, { pszText: 16 }];
/** Icons and grouped items may lie anywhere, so each must be asked where it is. With more, OCR is quicker. */
const MOST_SCATTERED_ITEMS = 300;

interface Column {
  readonly index: number;
  /** Of its heading. */
  readonly box: Box;
}

export function listView(peer: Peer): Widget {
  const count = peer.send(LVM.GETITEMCOUNT);
  // Before version 6 of the controls, only the style tells the view.
  const view = peer.send(LVM.GETVIEW) || peer.style & LVS_TYPEMASK;
  const isInOrder = (view === LVS_REPORT || view === LVS_LIST) && !peer.send(LVM.ISGROUPVIEWENABLED);
  if (peer.has(LVS_OWNERDRAWFIXED) || (!isInOrder && count > MOST_SCATTERED_ITEMS)) return PANE;

  const header = view === LVS_REPORT ? peer.send(LVM.GETHEADER) : 0;
  const columns = header ? columnsOf(peer.other(header)) : [];
  const hasBoxes = (peer.send(LVM.GETEXTENDEDSTYLE) & LVS_EX_CHECKBOXES) !== 0;
  const itemAt = (index: number): Part =>
    columns.length > 1 ? row(peer, index, hasBoxes, columns) : item(peer, index, hasBoxes);
  const inView = (): Iterable<Part> =>
    isInOrder ? whileInView(peer, peer.send(LVM.GETTOPINDEX), count, itemAt) : partsBetween(0, count, itemAt);
  const { items, partAt } = numbered(count, itemAt);
  if (columns.length <= 1) return { role: 'list', count, shown: inView, items, partAt };

  const cell = (index: number, column: number): Part | undefined => [...(partAt([index])?.shown?.() ?? [])].at(column);
  return {
    role: 'table',
    count,
    *shown() {
      if (isVisible(header)) yield* columns.map((column) => heading(peer, column));
      yield* inView();
    },
    items,
    cell,
    partAt: (path) => (path.length > 1 ? cell(path[0], path[1]) : partAt(path)),
  };
}

/** From left to right, without those of no width, which is how programs hide one. */
function columnsOf(header: Peer): Column[] {
  return Array.from({ length: header.send(HDM_GETITEMCOUNT) }, (_, index) => index)
    .flatMap((index) => {
      const box = header.boxFrom(HDM_GETITEMRECT, index);
      return box?.width ? [{ index, box }] : [];
    })
    .sort((a, b) => a.box.x - b.box.x);
}

function heading(peer: Peer, { index, box }: Column): Part {
  return { role: 'header', name: peer.textIn(LVM.GETCOLUMNW, index, struct(LVCF_TEXT), LVCOLUMNW), path: [-1], box };
}

function row(peer: Peer, index: number, hasBoxes: boolean, columns: readonly Column[]): Part {
  const whole = item(peer, index, hasBoxes, LVIR_BOUNDS);
  const texts = columns.map((column) => textOf(peer, index, column.index));
  // Rows often share their first cell.
  const identity = texts.join('\t');
  const cells = columns.map(({ box }, at): Part => ({
    role: 'cell',
    name: texts[at],
    path: [index, at],
    identity,
    box: whole.box && intersection(whole.box, { ...whole.box, x: box.x, width: box.width }),
    actions: { select: whole.actions?.select, reveal: whole.actions?.reveal },
  }));
  return { ...whole, role: 'row', identity, shown: () => cells };
}

function item(peer: Peer, index: number, hasBoxes: boolean, portion = LVIR_LABEL): Part {
  const state = peer.send(LVM.GETITEMSTATE, index, LVIS.SELECTED | LVIS.STATEIMAGEMASK);
  const checked = hasBoxes && (state & LVIS.STATEIMAGEMASK) === LVIS.CHECKED;
  // The control tells its parent of each change itself.
  const setState = (of: number, to: number, mask: number): number =>
    peer.exchange(LVM.SETITEMSTATE, of, struct(0, 0, 0, to, mask));
  const reveal = (): number => peer.send(LVM.ENSUREVISIBLE, index);
  const select = (): void => {
    reveal();
    setState(-1, 0, LVIS.SELECTED);
    setState(index, LVIS.SELECTED | LVIS.FOCUSED, LVIS.SELECTED | LVIS.FOCUSED);
  };
  const toggle = (): number => setState(index, checked ? LVIS.UNCHECKED : LVIS.CHECKED, LVIS.STATEIMAGEMASK);
  return {
    role: 'listitem',
    name: textOf(peer, index, 0),
    path: [index],
    box: peer.boxFrom(LVM.GETITEMRECT, index, struct(portion)),
    states: { selected: (state & LVIS.SELECTED) !== 0, checked },
    actions: { select, reveal, toggle: hasBoxes && toggle },
  };
}

const textOf = (peer: Peer, index: number, column: number): string =>
  peer.textIn(LVM.GETITEMTEXTW, index, struct(0, index, column), LVITEMW);
