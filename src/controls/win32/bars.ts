import { union } from '../../core/geometry.js';
import { MAKELONG } from '../../platform/win32/api.js';
import { parentOf } from '../../platform/win32/foreground.js';
import { numbered, PANE, withoutAccessKey, type Part, type Widget } from './part.js';
import { ITEM_CHARACTERS, struct, type Peer } from './peer.js';

const TCM = { GETITEMCOUNT: 0x1304, GETITEMRECT: 0x130a, GETCURSEL: 0x130b, SETCURFOCUS: 0x1330, GETITEMW: 0x133c };
const [TCIF_TEXT, TCS_BUTTONS, TCITEMW] = [1, 0x100, { pszText: 16 }];
const SB = { GETPARTS: 0x406, GETRECT: 0x40a, GETTEXTLENGTHW: 0x40c, GETTEXTW: 0x40d, ISSIMPLE: 0x40e };
const SBT_OWNERDRAW = 0x1000;
const TB = { CHECKBUTTON: 0x402, GETBUTTON: 0x417, BUTTONCOUNT: 0x418, GETITEMRECT: 0x41d, GETBUTTONTEXTW: 0x44b };
const TBBUTTON = { idCommand: 4, fsState: 8, fsStyle: 9 };
const TBSTATE = { CHECKED: 1, ENABLED: 4, HIDDEN: 8 };
const BTNS = { SEP: 1, CHECK: 2, GROUP: 4, DROPDOWN: 8, WHOLEDROPDOWN: 0x80 };
const TBM = { GETPOS: 0x400, GETRANGEMIN: 0x401, GETRANGEMAX: 0x402, SETPOS: 0x405 };
const [TBS_VERT, TB_THUMBPOSITION, TB_THUMBTRACK, TB_ENDTRACK] = [2, 4, 5, 8];
const [WM_HSCROLL, WM_VSCROLL] = [0x114, 0x115];
const [PBM_GETRANGE, PBM_GETPOS, PBS_MARQUEE] = [0x407, 0x408, 8];

export function tabControl(peer: Peer): Widget {
  const current = peer.send(TCM.GETCURSEL);
  const tabAt = (index: number): Part => ({
    role: 'tab',
    name: withoutAccessKey(peer.textIn(TCM.GETITEMW, index, struct(TCIF_TEXT), TCITEMW)),
    path: [index],
    box: peer.boxFrom(TCM.GETITEMRECT, index),
    states: { selected: index === current },
    // Unlike TCM_SETCURSEL this tells the parent, but it selects no tab that looks like a button.
    actions: { select: !peer.has(TCS_BUTTONS) && (() => peer.send(TCM.SETCURFOCUS, index)) },
  });
  const { items, partAt } = numbered(peer.send(TCM.GETITEMCOUNT), tabAt);
  const tabs = [...items()];
  const boxes = tabs.flatMap(({ box }) => box ?? []);
  if (boxes.length === 0) return PANE;
  // The window reaches round the page too.
  return { role: 'tablist', box: boxes.reduce(union), shown: () => tabs, items: () => tabs, partAt };
}

export function statusBar(peer: Peer): Widget {
  // In simple mode the parts keep their text, while another shows.
  if (peer.send(SB.ISSIMPLE)) return PANE;
  const { items, partAt } = numbered(peer.send(SB.GETPARTS), (index) => {
    const lengthAndType = peer.send(SB.GETTEXTLENGTHW, index);
    const place = { path: [index], box: peer.boxFrom(SB.GETRECT, index) };
    if ((lengthAndType >>> 16) & SBT_OWNERDRAW) return { role: 'pane', ...place };
    const length = peer.send(SB.GETTEXTW, index, peer.talk.textAddress) & 0xffff;
    return length ? { role: 'text', name: peer.talk.sharedText(length).trim(), ...place } : undefined;
  });
  return { role: 'statusbar', shown: items, partAt };
}

export function toolbar(peer: Peer): Widget {
  const { items, partAt } = numbered(peer.send(TB.BUTTONCOUNT), (index) => toolbarButton(peer, index));
  return { role: 'toolbar', shown: items, items, partAt };
}

function toolbarButton(peer: Peer, index: number): Part | undefined {
  const fields = struct();
  if (!peer.exchange(TB.GETBUTTON, index, fields)) return undefined;
  const command = fields.readInt32LE(TBBUTTON.idCommand);
  const [state, style] = [fields[TBBUTTON.fsState], fields[TBBUTTON.fsStyle]];
  if (style & BTNS.SEP || state & TBSTATE.HIDDEN) return undefined;
  const length = peer.send(TB.GETBUTTONTEXTW, command);
  if (length <= 0 || length > ITEM_CHARACTERS) return undefined;
  peer.send(TB.GETBUTTONTEXTW, command, peer.talk.textAddress);
  const name = withoutAccessKey(peer.talk.sharedText(length));
  const checked = (state & TBSTATE.CHECKED) !== 0;
  const press = (): void => {
    if (style & BTNS.CHECK) peer.send(TB.CHECKBUTTON, command, Number(!checked));
    peer.notify(0, command);
  };
  // These need a real click: no other process may send the WM_NOTIFY that opens a list, or knows a group's rules.
  const isPlain = !(style & (BTNS.GROUP | BTNS.DROPDOWN | BTNS.WHOLEDROPDOWN));
  return {
    role: style & BTNS.CHECK ? 'checkbox' : 'button',
    name,
    path: [index],
    identity: `${command} ${name}`,
    box: peer.boxFrom(TB.GETITEMRECT, index),
    states: { checked, disabled: !(state & TBSTATE.ENABLED) },
    actions: { [style & BTNS.CHECK ? 'toggle' : 'invoke']: isPlain && press },
  };
}

export function trackbar(peer: Peer): Widget {
  const set = (text: string): boolean => {
    const to = /^-?\d+$/.test(text) ? Number(text) : NaN;
    if (!(to >= (peer.send(TBM.GETRANGEMIN) | 0) && to <= (peer.send(TBM.GETRANGEMAX) | 0))) return false;
    peer.send(TBM.SETPOS, 1, to);
    const message = peer.has(TBS_VERT) ? WM_VSCROLL : WM_HSCROLL;
    for (const code of [TB_THUMBTRACK, TB_THUMBPOSITION, TB_ENDTRACK])
      peer.talk.post(parentOf(peer.window), message, MAKELONG(code, to), peer.window);
    return true;
  };
  return { role: 'slider', value: String(peer.send(TBM.GETPOS) | 0), actions: { set } };
}

export function progressBar(peer: Peer): Widget {
  const range = struct();
  peer.exchange(PBM_GETRANGE, 0, range);
  const [low, high] = [range.readInt32LE(0), range.readInt32LE(4)];
  if (peer.has(PBS_MARQUEE) || high <= low) return { role: 'progress' };
  return { role: 'progress', value: `${Math.round((100 * (peer.send(PBM_GETPOS) - low)) / (high - low))}%` };
}
