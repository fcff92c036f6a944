import type { Box } from './geometry.js';

/** `tab` is one tab, and `tablist` their strip. A `pane` holds other controls, or draws something of its own. */
export const CONTROL_ROLES = [
  ...(['button', 'checkbox', 'radio', 'edit', 'combobox', 'link', 'slider', 'spinner', 'progress'] as const),
  ...(['list', 'listitem', 'tree', 'treeitem', 'tablist', 'tab', 'menubar', 'menu', 'menuitem'] as const),
  ...(['table', 'row', 'cell', 'header', 'text', 'image', 'document'] as const),
  ...(['dialog', 'group', 'toolbar', 'statusbar', 'scrollbar', 'pane'] as const),
];
export type ControlRole = (typeof CONTROL_ROLES)[number];

export const CONTROL_STATES = [
  ...(['disabled', 'focused', 'checked', 'mixed', 'selected', 'expanded', 'collapsed'] as const),
  ...(['readonly', 'password', 'multiline', 'modal', 'offscreen'] as const),
];
export type ControlState = (typeof CONTROL_STATES)[number];

/** A name or a value is cut to this length, which is one more than a step can write. */
export const MOST_CHARACTERS = 20_001;

/** What is asked of a control itself, with no key and no pointer. `reveal` scrolls it into view. */
export type Operation =
  | { readonly kind: 'invoke' | 'toggle' | 'select' | 'expand' | 'collapse' | 'reveal' }
  | { readonly kind: 'set'; readonly text: string };

/** A native control, as its program describes it. All of its text is untrusted. */
export interface Control {
  readonly source: 'uia' | 'win32';
  /** Finds it again in its window, from any process, for as long as it lives. Only its source can read it. */
  readonly key: string;
  /** 0 at the top of its tree. Its parent is the last control before it that lies less deep. */
  readonly depth: number;
  readonly role: ControlRole;
  /** Without the & of an access key, or a menu item's shortcut. A field goes by its label. */
  readonly name: string;
  /** The automation id, or a child window's control id; empty when it has none. */
  readonly id: string;
  /** Never there for a password field. */
  readonly value?: string;
  /** In the pixels of the window's client area. Empty when it has no place, as an item of a closed menu has none. */
  readonly box: Box;
  readonly states: readonly ControlState[];
  readonly can: readonly Operation['kind'][];
}

export interface ControlTree {
  /** Depth first. The window's dialogs and open menus come after its own controls, each at depth 0. */
  readonly controls: readonly Control[];
  /** How many were left out for being off the screen, or in a background tab. */
  readonly offscreen: number;
  /** What cut the tree short, if anything did. */
  readonly capped?: 'size' | 'time' | 'failure' | 'silence';
}

export type ControlAddress = Pick<Control, 'source' | 'key'>;

export type ControlQuery =
  /** All that shows of the window, and its menu bar's items. */
  | { readonly kind: 'window' }
  /** The direct items of a list, a combo box, a tab strip, a tree item or a menu item, whether they show or not. */
  | { readonly kind: 'items'; readonly of: ControlAddress }
  /** One cell of a table, whether it shows or not. Rows and columns count from 0. */
  | { readonly kind: 'cell'; readonly of: ControlAddress; readonly row: number; readonly column: number };

/** `gone` and `unsupported` mean that nothing was done. After `failed`, something may have been. */
export type Operated = 'done' | 'gone' | 'unsupported' | 'failed';
