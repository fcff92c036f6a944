import { parseChord } from '../../core/chord.js';
import { PanewrightError } from '../../core/errors.js';
import { area, boundsOf, centre, type Point } from '../../core/geometry.js';
import type { Gesture } from '../../core/gesture.js';
import { world } from '../../core/world.js';
import type { Aim } from '../../guard/chain.js';
import { parseTarget } from '../../layout/target.js';
import { look, type Sight, type View } from '../../layout/view.js';
import { elementFor, pointFor } from '../aim.js';
import { clickOn } from '../delivery.js';
import { Effect, holdsOn, settle, type Expectation } from '../effect.js';
import { modifiersOf } from '../parse-steps.js';
import type { Performer, Stage } from '../stage.js';

const USUAL_NOTCHES = 3;
const SCROLL_TIMEOUT = 30;

/** Gives the place of a target on the screen that is being aimed at. */
type Place = (source: string) => Point;

function aimed(stage: Stage, view: View, gestureAt: (place: Place, sight: Sight) => Gesture): Aim<Gesture> {
  return (sight, earlier) =>
    gestureAt((source) => pointFor(parseTarget(source, stage.fill), view, sight, earlier), sight);
}

/** Locate, guard, deliver, settle, verify, report; and then the pointer is put away, unless it is still at work. */
async function perform(
  step: Expectation & { readonly commit?: boolean },
  stage: Stage,
  pointer: 'park' | 'leave',
  gestureAt: (place: Place, sight: Sight) => Gesture,
): Promise<void> {
  const effect = await Effect.begin(stage);
  const { view } = effect;
  const before = await stage.chain.send(view, aimed(stage, view, gestureAt), {
    expect: stage.expect,
    commit: step.commit,
  });
  await effect.observe(before, step);
  if (pointer === 'park') await stage.chain.park(view.window, before.frame);
}

export const click: Performer<'click'> = async (step, stage) => {
  const { button = 'left', count = 1 } = step;
  const modifiers = modifiersOf(step.with);
  if (button !== 'left' || count > 1 || modifiers.length > 0)
    return perform(step, stage, 'park', (place) => ({
      kind: 'click',
      at: place(step.click),
      button,
      count,
      modifiers,
    }));
  const target = parseTarget(step.click, stage.fill);
  const effect = await Effect.begin(stage);
  const { view } = effect;
  const before = await clickOn(stage, view, (...sights) => elementFor(target, view, ...sights), {
    commit: step.commit,
  });
  await effect.observe(before, step);
  await stage.chain.park(view.window, before.frame);
};

export const hover: Performer<'hover'> = async (step, stage) => {
  const effect = await Effect.begin(stage);
  const aim = aimed(stage, effect.view, (place) => ({ kind: 'hover', at: place(step.hover) }));
  const before = await stage.chain.send(effect.view, aim, { expect: stage.expect });
  await stage.chain.keepPointer();
  await effect.observe(before, step);
};

export const down: Performer<'down'> = (step, stage) =>
  perform(step, stage, 'leave', (place) => ({ kind: 'down', at: place(step.down), button: step.button ?? 'left' }));

export const up: Performer<'up'> = (step, stage) =>
  perform(step, stage, 'park', (place) => ({ kind: 'up', at: place(step.up), button: step.button ?? 'left' }));

export const drag: Performer<'drag'> = (step, stage) =>
  perform(step, stage, 'park', (place) => ({
    kind: 'drag',
    path: step.drag.map(place),
    button: step.button ?? 'left',
    modifiers: modifiersOf(step.with),
  }));

export const press: Performer<'press'> = (step, stage) =>
  perform(step, stage, 'leave', () => ({
    kind: 'press',
    chord: parseChord(step.press, stage.fill),
    count: step.count ?? 1,
  }));

/** With `until`, goes on until the target shows or the picture stops moving. */
export const scroll: Performer<'scroll'> = async (step, stage) => {
  const { chain, signal } = stage;
  // What was pointed at scrolls away, and the wheel stays where it was.
  let at: Point | undefined;
  const wheelAt = (place: Place, sight: Sight): Gesture => {
    at ??= step.at === undefined ? middleOfLargestPane(sight) : place(step.at);
    return { kind: 'wheel', at, direction: step.scroll, notches: step.count ?? USUAL_NOTCHES };
  };
  if (step.until === undefined) return perform(step, stage, 'park', wheelAt);

  const target = parseTarget(step.until, stage.fill);
  const effect = await Effect.begin(stage);
  const { view } = effect;
  const first = await look(view);
  const end = world().now() + (step.timeout ?? SCROLL_TIMEOUT) * 1000;
  let sight = first;
  while (!holdsOn(sight.screen, view, target, step.gone ?? false)) {
    if (world().now() > end) throw notReached('Time ran out');
    const before = await chain.send(view, aimed(stage, view, wheelAt), { expect: stage.expect });
    await settle(view, before.frame, signal);
    sight = await look(view);
    if (!hasMoved(before, sight)) throw notReached('Scrolling reached the end');
  }
  stage.notes.verified = true;
  if (sight === first) return;
  await effect.observe(first, {});
  await chain.park(view.window, first.frame);
};

function middleOfLargestPane({ screen }: Sight): Point {
  return centre(
    screen.panes
      .map(({ box }) => box)
      .sort((a, b) => area(b) - area(a))
      .at(0) ?? boundsOf(screen),
  );
}

function hasMoved(before: Sight, after: Sight): boolean {
  const [old, fresh] = [before, after].map(({ screen }) =>
    screen.elements.map(({ box }) => `${box.x},${box.y},${box.width}`).join(' '),
  );
  return old !== fresh;
}

function notReached(why: string): PanewrightError {
  return new PanewrightError(
    'not_found',
    `${why} before the target showed.`,
    'Scroll the other way, or at another place.',
  );
}
