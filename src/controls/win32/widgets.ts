import { IsWindowEnabled } from '../../platform/win32/input-api.js';
import { hasCaption, ownerOf, titleOf } from '../../platform/win32/windows.js';
import { progressBar, statusBar, tabControl, toolbar, trackbar } from './bars.js';
import { button } from './buttons.js';
import { kindOf } from './classes.js';
import { listView } from './list-view.js';
import { comboBox, listBox } from './lists.js';
import { menuBar, openMenu } from './menus.js';
import { PANE, type Widget } from './part.js';
import type { Peer } from './peer.js';
import { edit, staticControl } from './text.js';
import { treeView } from './tree-view.js';

const WS_CHILD = 0x40000000;

const BY_CLASS = new Map<string, (peer: Peer) => Widget>([
  ['button', button],
  ['static', staticControl],
  ['edit', edit],
  ['combobox', comboBox],
  ['comboboxex32', comboBox],
  ['listbox', listBox],
  ['combolbox', listBox],
  ['syslistview32', listView],
  ['systreeview32', treeView],
  ['systabcontrol32', tabControl],
  ['msctls_statusbar32', statusBar],
  ['toolbarwindow32', toolbar],
  ['msctls_trackbar32', trackbar],
  ['msctls_progress32', progressBar],
  ['msctls_updown32', () => ({ role: 'spinner' })],
  ['scrollbar', () => ({ role: 'scrollbar' })],
  ['#32768', openMenu],
]);

export function widgetOf(peer: Peer): Widget {
  const known = BY_CLASS.get(kindOf(peer.window));
  if (known) return known(peer);
  return peer.has(WS_CHILD) ? PANE : frame(peer);
}

function frame(peer: Peer): Widget {
  const [bar, owner] = [menuBar(peer), ownerOf(peer.window)];
  const modal = owner !== 0 && !IsWindowEnabled(owner);
  return {
    role: modal || hasCaption(peer.window) ? 'dialog' : 'pane',
    name: titleOf(peer.window),
    states: { modal },
    shown: () => (bar ? [bar] : []),
    partAt: bar?.partAt,
  };
}
