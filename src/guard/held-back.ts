import { bearsLabel } from '../apps/phrases.js';
import { isMessenger, type Profile } from '../apps/profile.js';
import { chordText, type Chord } from '../core/chord.js';
import type { ControlRole } from '../core/control.js';
import { boxFromEdges, bottom, containsPoint, grow, right, type Box, type Point } from '../core/geometry.js';
import { pointsOf, type Input } from '../core/gesture.js';
import { smallestAt, textOf } from '../layout/lines.js';
import { matchesOf } from '../layout/locate.js';
import { COMMANDS } from '../layout/native/tree.js';
import { textElements, type Element } from '../layout/screen.js';
import type { Sight } from '../layout/view.js';
import { isFlat } from './caret.js';

/** What a click would land on, as far as pixels and controls tell. */
interface Pressed {
  readonly kind: 'blank' | 'text' | 'button' | 'icon';
  /** Every text that may be its label. */
  readonly labels: readonly string[];
  /** Of a native command. However long it is, it is no mere sentence. */
  readonly name?: string;
}

/** Pixels round a point in which anything drawn counts as an icon. */
const ICON_REACH = 10;
const BUTTONS: readonly ControlRole[] = ['button', 'checkbox', 'radio', 'menuitem'];
const OPENS: readonly ControlRole[] = ['tab', 'listitem', 'treeitem', 'row', 'cell'];

function controlAt({ frame, screen }: Sight, point: Point): Pressed {
  const isAt = (box: Box): boolean => containsPoint(box, point);
  const lines = textElements(screen).filter(({ words }) => /[\p{L}\p{N}]{2}/u.test(textOf(words)));
  const boxes = screen.elements.filter(({ role, box }) => role === 'box' && isAt(box));
  const on = lines.filter(({ box }) => isAt(grow(box, 3)));
  const isBlank =
    on.length === 0 &&
    isFlat(frame, grow({ ...point, width: 1, height: 1 }, ICON_REACH, boxes.length > 0 ? 4 : ICON_REACH));
  // Off its words a control goes on: padding, an icon beside them, or in a ribbon an icon above.
  const reachOf = ({ box }: Element): Box =>
    boxFromEdges(
      box.x - 3 * box.height,
      box.y - (isBlank ? 1 : 4) * box.height,
      right(box) + 3 * box.height,
      bottom(box) + box.height,
    );
  const near = on.length > 0 ? on : lines.filter((line) => isAt(reachOf(line)));
  // Buttons that stand close are read as one long line.
  const words = on.flatMap((line) => line.words).filter(({ box, text }) => isAt(grow(box, 3)) && /^\p{Lu}/u.test(text));
  const isButton = boxes.some(({ box, words }) => words.length > 0 && box.width < 8 * box.height);
  const control = smallestAt(screen.native?.nodes.map((node) => node.control) ?? [], point);
  const isNativeButton = control !== undefined && BUTTONS.includes(control.role);
  return {
    kind:
      isButton || (on.length > 0 && isNativeButton) ? 'button' : on.length > 0 ? 'text' : isBlank ? 'blank' : 'icon',
    labels: [...near, ...boxes].map((element) => textOf(element.words)).concat(words.map(({ text }) => text)),
    name: control && COMMANDS.includes(control.role) ? control.name : undefined,
  };
}

/** What a gesture presses. Hovering and the wheel press nothing. */
export function controlsOf(gesture: Input, sight: Sight): Pressed[] {
  if (gesture.kind === 'operate') {
    const { control, operation, under = [] } = gesture;
    if (!/^(invoke|toggle|select)$/.test(operation.kind)) return [];
    // A name need not be what is drawn, and an icon's may be in a language that no profile knows.
    const drawn = pointsOf(gesture)
      .map((point) => controlAt(sight, point))
      .at(0);
    const isIcon = drawn?.kind === 'icon' || control.name === '';
    return [
      {
        kind: isIcon ? 'icon' : 'button',
        labels: [control.name, ...under, ...(drawn?.kind === 'icon' ? [] : (drawn?.labels ?? []))],
        name: COMMANDS.includes(control.role) ? control.name : undefined,
      },
    ];
  }
  return gesture.kind === 'hover' || gesture.kind === 'wheel'
    ? []
    : pointsOf(gesture).map((point) => controlAt(sight, point));
}

/** Whether the gesture could do what cannot be undone, by the rules of any of these profiles. */
export function isHeldBack(gesture: Input, sight: Sight, profiles: readonly Profile[]): boolean {
  if (gesture.kind === 'press') return profiles.some((profile) => holdsKey(profile, gesture.chord));
  // On Linux, here or in the remote desktop, the middle button pastes.
  if ('button' in gesture && gesture.button === 'middle') return true;
  const controls = controlsOf(gesture, sight);
  return profiles.some((profile) => {
    const { held_labels, held_targets } = profile.input;
    // Where a message can be sent, an icon may be the one that sends it.
    const isHeld = ({ kind, labels, name = '' }: Pressed): boolean =>
      (kind === 'icon' && isMessenger(profile)) ||
      bearsLabel(name, held_labels, Infinity) ||
      labels.some((label) => bearsLabel(label, held_labels));
    // An icon that only looks disabled may still act.
    const targets = held_targets.flatMap((target) =>
      target.term?.kind === 'image' ? [target, { ...target, is: 'disabled' }] : target,
    );
    const places = controls.length > 0 ? targets.flatMap((target) => matchesOf(sight.screen, target)) : [];
    return (
      controls.some(isHeld) ||
      places.some(({ box }) => pointsOf(gesture).some((point) => containsPoint(grow(box, ICON_REACH), point)))
    );
  });
}

export function holdsKey({ input }: Profile, chord: Chord): boolean {
  const name = chordText(chord);
  return chord.key === 'Enter' || input.held_keys.includes(name) || input.harmless_keys?.includes(name) === false;
}

const NAVIGATING_KEYS = /^(Up|Down|Left|Right|(Ctrl\+)?(Home|End|PageUp|PageDown)|(Shift\+)?Tab|Escape)$/;

/** Scrolling, and opening what is listed by its name. A button or an icon may do anything. */
export function onlyNavigates(gesture: Input, sight: Sight): boolean {
  if (gesture.kind === 'press') return NAVIGATING_KEYS.test(chordText(gesture.chord));
  if (gesture.kind === 'operate') {
    const { control, operation } = gesture;
    if (control.role === 'link') return pointsOf(gesture).some((point) => controlAt(sight, point).kind === 'text');
    return (
      /^(expand|collapse|reveal)$/.test(operation.kind) ||
      (/^(select|invoke)$/.test(operation.kind) && OPENS.includes(control.role))
    );
  }
  if (gesture.kind !== 'click') return gesture.kind === 'hover' || gesture.kind === 'wheel';
  return gesture.button === 'left' && gesture.modifiers.length === 0 && controlAt(sight, gesture.at).kind === 'text';
}

const SYSTEM_KEYS =
  /Win\b|^Alt\+(Shift\+)?(Tab|Escape)$|^Ctrl\+(Shift\+)?Escape$|^Ctrl\+Alt\+(Shift\+)?(Delete|Backspace|Tab|T|L|F\d+|Left|Right|Up|Down)$|^Alt\+F2$/;

/** Chords that the owner's own desktop takes, whichever window has the focus. */
export const isSystemChord = (chord: Chord): boolean => SYSTEM_KEYS.test(chordText(chord));
