import { isMessenger } from '../apps/profile.js';
import { Scene } from '../apps/scene.js';
import type { Control, Operation } from '../core/control.js';
import { PanewrightError } from '../core/errors.js';
import type { Direct } from '../core/gesture.js';
import { FIELDS, has, nodeOf } from '../layout/native/tree.js';
import type { Sight, View } from '../layout/view.js';
import type { Aim, Chain } from './chain.js';
import type { Terms } from './judge.js';
import { noteConfirmed, noteUnconfirmed } from './unconfirmed.js';

/** Nothing was done, so another way may be tried. */
export class UnsupportedError extends PanewrightError {
  constructor() {
    super('input_failed', 'The control does not take that.', 'Click it by its point.');
  }
}

export function direct(control: Control, operation: Operation): Direct {
  if (has(control, 'disabled'))
    throw new PanewrightError('check_failed', 'The control is disabled.', 'Read the window for what it waits for.');
  return { kind: 'operate', control, operation };
}

/** Gives nothing when the control turns out not to take it. */
export function tryToSend(chain: Chain, ...request: Parameters<Chain['send']>): Promise<Sight | undefined> {
  return chain.send(...request).catch((error: unknown) => {
    if (error instanceof UnsupportedError) return undefined;
    throw error;
  });
}

/** Drafts and command lines are followed key by key, so their text is never set at one stroke. */
export function maySetText(control: Control, text: string, sight: Sight): boolean {
  const needsKeys = Scene.of(sight).recognition.applying.some(
    (profile) => isMessenger(profile) || profile.input.select_all === false || profile.input.newline === false,
  );
  // An item of a list may take a value too, as its new name.
  const isField = FIELDS.includes(control.role) || control.role === 'cell';
  return isField && control.can.includes('set') && !needsKeys && (!text.includes('\n') || has(control, 'multiline'));
}

export interface Setting {
  readonly field: Aim<Control>;
  readonly text: string;
  readonly hidden: boolean;
  readonly limitMs: number;
}

/** Replaces a field's text, and reads it back from the control. Gives nothing when the control does not take it. */
export async function setText(
  chain: Chain,
  view: View,
  { field, text, hidden, limitMs }: Setting,
  terms: Terms,
): Promise<{ before: Sight; confirmed: boolean } | undefined> {
  let control: Control | undefined;
  const aim: Aim<Direct> = (...sights) => direct((control = field(...sights)), { kind: 'set', text });
  const before = await tryToSend(
    chain,
    view,
    aim,
    terms,
    async () => control && noteUnconfirmed(view.window, control.box),
  );
  if (!before || !control) return undefined;
  const written = control;
  const holdsText = ({ screen }: Sight): boolean =>
    nodeOf(screen.native, written)?.control.value?.replace(/\r\n?/g, '\n') === text;
  const confirmed = !hidden && (await chain.watch(view, limitMs, holdsText));
  if (confirmed || hidden) await noteConfirmed(view.window, written.box);
  return { before, confirmed };
}
