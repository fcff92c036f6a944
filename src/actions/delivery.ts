/** The way from a control to input: its own pattern or message first, and then the pointer. */
import type { Control, Operation } from '../core/control.js';
import { clickAt, type Gesture } from '../core/gesture.js';
import type { Aim } from '../guard/chain.js';
import type { Terms } from '../guard/judge.js';
import { direct, tryToSend } from '../guard/operating.js';
import { has } from '../layout/native/tree.js';
import type { Element } from '../layout/screen.js';
import type { Sight, View } from '../layout/view.js';
import { placeOf } from './aim.js';
import type { Stage } from './stage.js';

type Kind = Exclude<Operation['kind'], 'set'>;

const PRESSES: readonly Kind[] = ['invoke', 'toggle', 'expand', 'select'];
/** What a click does to each kind of control, likeliest first. */
const CLICKS: Partial<Record<Control['role'], readonly Kind[]>> = {
  button: PRESSES,
  link: PRESSES,
  menuitem: PRESSES,
  checkbox: ['toggle'],
  radio: ['select', 'invoke'],
  tab: ['select', 'invoke'],
};
/** Keys that follow a click on one of these are meant for it, and only the pointer gives it the keyboard. */
const TAKES_KEYS: readonly Control['role'][] = ['listitem', 'treeitem', 'row', 'cell'];

function meaningOfClick(control: Control, background: boolean): Kind | undefined {
  const kinds = background && TAKES_KEYS.includes(control.role) ? ['select' as const] : CLICKS[control.role];
  return kinds?.find((kind) => control.can.includes(kind) || has(control, 'disabled'));
}

/** A plain click on the element. Gives the screen as it was just before. */
export async function clickOn(
  stage: Stage,
  view: View,
  element: Aim<Element>,
  terms: Terms,
  wanted?: Kind,
): Promise<Sight> {
  const { chain } = stage;
  const all = { expect: stage.expect, ...terms };
  const byPointer: Aim<Gesture> = (...sights) => clickAt(placeOf(element(...sights)));
  const sent = await tryToSend(
    chain,
    view,
    (...sights) => {
      const found = element(...sights);
      const { control } = found;
      const kind =
        control &&
        (wanted && control.can.includes(wanted) ? wanted : meaningOfClick(control, chain.permissions.background));
      return control && kind ? direct(control, { kind }) : clickAt(placeOf(found));
    },
    all,
  );
  return sent ?? chain.send(view, byPointer, all);
}

/** For a control that may have no place on the screen, so that no click can stand in. */
export function operate(stage: Stage, view: View, control: Control, kind: Kind, terms: Terms): Promise<Sight> {
  return stage.chain.send(view, () => direct(control, { kind }), { expect: stage.expect, ...terms });
}
