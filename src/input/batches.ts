import type { Modifier } from '../core/chord.js';
import type { Point } from '../core/geometry.js';
import type { Button, Gesture } from '../core/gesture.js';
import type { Keyboard, RawEvent } from './device.js';
import { KEYS } from './keys.js';
import { Layout, type Stroke } from './layout.js';

/** Events that are sent in one piece. Only a drag, and a button's own step, leave anything down after one. */
export interface Batch {
  readonly events: readonly RawEvent[];
  /** It goes on from the batch before, so stopping between the two would leave an accent waiting for its letter. */
  readonly isSequel?: boolean;
  /** The least pause before it, whatever the pace. */
  readonly afterMs?: number;
}

/** The place, from 0, of a character that no keys can type. */
export interface Untypable {
  readonly untypable: number;
}

/** Programs miss a click that comes in the same instant as the pointer. */
const QUICKEST_POINTER_MS = 10;
/**
 * A busy link bunches what comes close together, and Chromium takes two clicks of one millisecond for single ones.
 * Windows can be set to want the second within 200 ms.
 */
const BETWEEN_CLICKS_MS = 180;
/** Programs take a jump for no drag at all, so each leg has this many moves. */
const MOVES_PER_LEG = 8;
/** As many as a flick of a free-spinning wheel sends between two frames. */
const NOTCHES_AT_ONCE = 10;

const keys = (stroke: Stroke, down: boolean): RawEvent[] =>
  (down ? stroke : stroke.toReversed()).map((key) => ({ kind: 'key', key, down }));
const modifierKeys = (modifiers: readonly Modifier[], down: boolean): RawEvent[] =>
  keys(
    modifiers.map((modifier) => KEYS[modifier]),
    down,
  );
const mouse = (button: Button, down: boolean): RawEvent => ({ kind: 'button', button, down });
const times = <T>(count: number, item: T): T[] => Array<T>(count).fill(item);

export const tap = (stroke: Stroke): Batch => ({ events: [...keys(stroke, true), ...keys(stroke, false)] });

/** `origin` is the corner of the window's client area on the desktop. */
export function pointerBatches(gesture: Exclude<Gesture, { kind: 'type' | 'press' }>, origin: Point): Batch[] {
  const move = ({ x, y }: Point): RawEvent => ({
    kind: 'move',
    to: { x: origin.x + Math.round(x), y: origin.y + Math.round(y) },
  });
  const start = move(gesture.kind === 'drag' ? gesture.path[0] : gesture.at);
  const after = (...rest: RawEvent[][]): Batch[] =>
    [[start], ...rest].map((events) => ({ events, afterMs: QUICKEST_POINTER_MS }));
  switch (gesture.kind) {
    case 'hover':
      return after();
    case 'down':
    case 'up':
      return after([mouse(gesture.button, gesture.kind === 'down')]);
    case 'wheel': {
      const { direction, notches, modifiers = [] } = gesture;
      return after(
        ...Array.from({ length: Math.ceil(notches / NOTCHES_AT_ONCE) }, (_, index) => [
          ...modifierKeys(modifiers, true),
          ...times<RawEvent>(Math.min(NOTCHES_AT_ONCE, notches - index * NOTCHES_AT_ONCE), {
            kind: 'wheel',
            direction,
          }),
          ...modifierKeys(modifiers, false),
        ]),
      );
    }
    case 'click': {
      const { button, modifiers, count } = gesture;
      const click = [mouse(button, true), mouse(button, false)];
      const events = [...modifierKeys(modifiers, true), ...click, ...modifierKeys(modifiers, false)];
      return [...after(events), ...times(count - 1, { events, afterMs: BETWEEN_CLICKS_MS })];
    }
    case 'drag': {
      const { button, modifiers, path } = gesture;
      const moves = path.slice(1).flatMap((to, leg) =>
        Array.from({ length: MOVES_PER_LEG }, (_, index) => {
          const [from, share] = [path[leg], (index + 1) / MOVES_PER_LEG];
          return [move({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) })];
        }),
      );
      const [grip, release] = [modifierKeys(modifiers, true), modifierKeys(modifiers, false)];
      return after([...grip, mouse(button, true)], ...moves, [mouse(button, false), ...release]);
    }
  }
}

/** One batch for each character or press, and a sequel for the letter after a dead key. */
export function keyBatches(
  gesture: Extract<Gesture, { kind: 'type' | 'press' }>,
  { levels, characterRoom }: Keyboard,
  typing: 'keys' | 'unicode',
): Batch[] | Untypable {
  const layout = new Layout(levels);
  if (gesture.kind === 'press') {
    const stroke = layout.strokeOf(gesture.chord);
    return stroke ? times(gesture.count, tap(stroke)) : { untypable: 0 };
  }
  const room = typing === 'unicode' ? characterRoom : 0;
  const newline = gesture.newline && layout.strokeOf(gesture.newline);
  const keyless = new Set<string>();
  const batches: Batch[] = [];
  for (const [index, character] of Array.from(gesture.text).entries()) {
    const isControl = /[\p{Cc}\p{Cs}]/u.test(character);
    const strokes = character === '\n' && newline ? [newline] : room < Infinity && layout.strokesFor(character);
    if (strokes) batches.push(...strokes.map((stroke, place) => ({ ...tap(stroke), isSequel: place > 0 })));
    else if (isControl || keyless.add(character).size > room) return { untypable: index };
    else batches.push({ events: [{ kind: 'character', character }] });
  }
  return batches;
}
