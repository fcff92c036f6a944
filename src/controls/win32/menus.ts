import { DestroyMenu, GetMenu } from '../../platform/win32/controls-api.js';
import * as menus from '../../platform/win32/menus.js';
import { classOf, creatorOf, executableOf, visibleWindows } from '../../platform/win32/windows.js';
import { withoutAccessKey, type Part, type Widget } from './part.js';
import type { Peer } from './peer.js';

const WM = { COMMAND: 0x111, INITMENU: 0x116, INITMENUPOPUP: 0x117, MENUCOMMAND: 0x126 };
const MN_GETHMENU = 0x1e1;

interface Bar {
  readonly peer: Peer;
  readonly menu: number;
  /** Otherwise it is a copy from the program's file, which knows nothing of what was ticked or greyed since. */
  readonly isLive: boolean;
}

/** Its items' paths start with 0, which is the bar, and go on with their positions. */
export function menuBar(peer: Peer): Widget | undefined {
  const own = GetMenu(peer.window);
  if (!own) return undefined;
  const isLive = menus.canWalk(own);
  const menu = isLive ? own : barFromFile(peer);
  if (!menu) return undefined;
  const items = (): Part[] => itemsOf({ peer, menu, isLive }, menu, [0]);
  const bar: Part = { role: 'menubar', path: [0], shown: items, items };
  const itemAt = (parent: Part | undefined, position: number): Part | undefined =>
    [...(parent?.items?.() ?? [])].find(({ path }) => path?.at(-1) === position);
  return { ...bar, partAt: (path) => path.slice(1).reduce(itemAt, bar) };
}

/**
 * Only a click chooses from it, since its program may be waiting for the choice and not for a command. One that cannot
 * be walked has no items, and is left to OCR.
 */
export function openMenu(peer: Peer): Widget {
  const entries = menus.entriesOf(peer.send(MN_GETHMENU)).filter(({ text }) => text);
  const items = entries.map((entry) => ({ ...described(entry, [entry.position]), box: menus.entryBox(entry) }));
  const partAt: Widget['partAt'] = ([position]) => items.find(({ path }) => path?.[0] === position);
  return { role: 'menu', shown: () => items, items: () => items, partAt };
}

/**
 * A command taken from the file is the one that the program gave that name, whatever it has added or moved since.
 * But the file does not say which window a menu is for, so there must be one bar in it and one kind of window with a bar.
 */
function barFromFile({ window, talk }: Peer): number | undefined {
  const { pid } = creatorOf(window);
  const withBars = visibleWindows().filter((each) => creatorOf(each).pid === pid && GetMenu(each));
  if (withBars.some((each) => classOf(each) !== classOf(window))) return undefined;
  const all = menus.loadMenus(executableOf(window));
  talk.onEnd(() => all.map((menu) => DestroyMenu(menu)));
  // Context menus are stored under a single heading, or under headings with no name.
  const bars = all.filter((menu) => {
    const headings = menus.entriesOf(menu);
    return headings.length > 1 && headings.every(({ text }) => text);
  });
  return bars.length === 1 && menus.entriesOf(bars[0])[0].submenu ? bars[0] : undefined;
}

function itemsOf(bar: Bar, menu: number, path: readonly number[]): Part[] {
  return menus
    .entriesOf(menu)
    .filter(({ text }) => text)
    .map((entry) => item(bar, { ...entry, checked: bar.isLive && entry.checked }, [...path, entry.position]));
}

function item(bar: Bar, entry: menus.MenuEntry, path: readonly number[]): Part {
  const { peer, isLive } = bar;
  const part = described(entry, path);
  if (!entry.submenu) {
    const invoke = (): void =>
      menus.notifiesByPosition(bar.menu)
        ? peer.talk.post(peer.window, WM.MENUCOMMAND, entry.position, entry.menu)
        : peer.talk.post(peer.window, WM.COMMAND, entry.command & 0xffff, 0);
    return { ...part, actions: { invoke } };
  }
  const items = (): Part[] => {
    if (entry.disabled) return [];
    // Programs fill, tick and grey a menu when told that it is about to open, as they are for a shortcut too.
    if (isLive && entry.menu === bar.menu) peer.send(WM.INITMENU, bar.menu);
    if (isLive) peer.send(WM.INITMENUPOPUP, entry.submenu, entry.position);
    return itemsOf(bar, entry.submenu, path);
  };
  return { ...part, items };
}

function described({ text, command, submenu, disabled, checked }: menus.MenuEntry, path: readonly number[]): Part {
  // The shortcut follows a tab, or a backspace that aligns it to the right.
  const name = withoutAccessKey(text.replace(/(?<=.)[\t\b].*/s, ''));
  const states = { disabled, checked, collapsed: submenu !== 0 };
  return { role: 'menuitem', name, path, identity: `${submenu ? '' : command} ${name}`, states };
}
