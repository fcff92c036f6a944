import { bottom, right } from '../../core/geometry.js';
import { childrenOf } from '../../platform/win32/windows.js';
import { kindOf } from './classes.js';
import { numbered, PANE, type Part, type Widget } from './part.js';
import type { Peer } from './peer.js';
import { edit } from './text.js';

const LB = {
  ...{ SETSEL: 0x185, SETCURSEL: 0x186, GETSEL: 0x187, GETTEXT: 0x189, GETTEXTLEN: 0x18a, GETCOUNT: 0x18b },
  ...{ GETTOPINDEX: 0x18e, SETTOPINDEX: 0x197, GETITEMRECT: 0x198 },
};
const LBS = { MULTIPLESEL: 8, OWNERDRAW: 0x30, HASSTRINGS: 0x40, EXTENDEDSEL: 0x800, NOSEL: 0x4000 };
const LBN_SELCHANGE = 1;
const CB = { GETCOUNT: 0x146, GETCURSEL: 0x147, GETTEXT: 0x148, GETTEXTLEN: 0x149, SETCURSEL: 0x14e };
const CB_GETDROPPEDSTATE = 0x157;
const CBS = { OWNERDRAW: 0x30, HASSTRINGS: 0x200 };
const [CBN_SELCHANGE, CBN_SELENDOK] = [1, 9];
/** The message takes no limit, and the item may have become another since its length was asked. */
const SPARE_CHARACTERS = 0x8000;

type TextMessages = Readonly<Record<'GETTEXT' | 'GETTEXTLEN', number>>;

export function listBox(peer: Peer): Widget {
  if (peer.has(LBS.OWNERDRAW) && !hasWords(peer, LB, LBS.HASSTRINGS)) return PANE;
  const count = peer.send(LB.GETCOUNT);
  // A combo box's open list tells the combo box by ways of its own.
  const isSelectable = !peer.has(LBS.NOSEL) && kindOf(peer.window) === 'listbox';
  const itemAt = (index: number): Part => {
    const rect = Buffer.alloc(16);
    peer.send(LB.GETITEMRECT, index, rect);
    const select = (): void => {
      if (peer.has(LBS.MULTIPLESEL | LBS.EXTENDEDSEL)) {
        peer.send(LB.SETSEL, 0, -1);
        peer.send(LB.SETSEL, 1, index);
      } else peer.send(LB.SETCURSEL, index);
      peer.notify(LBN_SELCHANGE);
    };
    return {
      role: 'listitem',
      name: itemText(peer, LB, index),
      path: [index],
      box: peer.onDesktop(rect),
      states: { selected: peer.send(LB.GETSEL, index) > 0 },
      actions: { select: isSelectable && select, reveal: () => peer.send(LB.SETTOPINDEX, index) },
    };
  };
  const shown = (): Iterable<Part> => whileInView(peer, peer.send(LB.GETTOPINDEX), count, itemAt);
  return { role: 'list', count, shown, ...numbered(count, itemAt) };
}

/** A ComboBoxEx passes the same messages on to the combo box inside it. */
export function comboBox(peer: Peer): Widget {
  const field = fieldIn(peer.window);
  const typed = field === undefined ? undefined : edit(peer.other(field));
  const hasStrings = !peer.has(CBS.OWNERDRAW) || hasWords(peer, CB, CBS.HASSTRINGS);
  const current = peer.send(CB.GETCURSEL);
  const itemAt = (index: number): Part => ({
    role: 'listitem',
    name: itemText(peer, CB, index),
    path: [index],
    states: { selected: index === current },
    actions: {
      select: () => {
        peer.send(CB.SETCURSEL, index);
        peer.notify(CBN_SELENDOK);
        peer.notify(CBN_SELCHANGE);
      },
    },
  });
  if (!typed && !hasStrings) return PANE;
  return {
    role: 'combobox',
    value: typed ? typed.value : itemText(peer, CB, current),
    states: { ...typed?.states, expanded: peer.send(CB_GETDROPPEDSTATE) !== 0 },
    actions: typed?.actions,
    ...(hasStrings && numbered(peer.send(CB.GETCOUNT), itemAt)),
  };
}

/** The items from `first` on, up to the one that lies past the control's edge. */
export function* whileInView(peer: Peer, first: number, end: number, itemAt: (index: number) => Part): Iterable<Part> {
  for (let index = first; index < end; index++) {
    const item = itemAt(index);
    if (!item.box || item.box.y >= bottom(peer.client) || item.box.x >= right(peer.client)) return;
    yield item;
  }
}

function fieldIn(combo: number): number | undefined {
  return childrenOf(combo)
    .flatMap((child) => [child, ...childrenOf(child)])
    .find((inner) => kindOf(inner) === 'edit');
}

/** Of a list that its program draws, which may keep no strings, or only empty ones. */
function hasWords(peer: Peer, messages: TextMessages, hasStringsStyle: number): boolean {
  return peer.has(hasStringsStyle) && itemText(peer, messages, 0) !== '';
}

function itemText(peer: Peer, messages: TextMessages, index: number): string {
  const length = index < 0 ? 0 : peer.send(messages.GETTEXTLEN, index);
  if (length <= 0) return '';
  const text = Buffer.alloc(2 * (length + SPARE_CHARACTERS));
  return text.toString('utf16le', 0, 2 * Math.max(0, peer.send(messages.GETTEXT, index, text)));
}
