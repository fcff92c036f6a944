import { Scene } from '../../apps/scene.js';
import { PanewrightError } from '../../core/errors.js';
import type { Frame } from '../../core/frame.js';
import { bottom, centre, containsPoint, type Box, type Point } from '../../core/geometry.js';
import { clickAt } from '../../core/gesture.js';
import { isFlat } from '../../guard/caret.js';
import { narrowedTo } from '../../layout/field.js';
import { textOf } from '../../layout/lines.js';
import { textElements, type Screen } from '../../layout/screen.js';
import { searchText } from '../../layout/search.js';
import { look, type View } from '../../layout/view.js';
import { DEFAULT_TIMEOUT, Effect } from '../effect.js';
import type { Performer, Stage } from '../stage.js';

const CLOCK = /\b\d{1,2}[:.]\d\d\b|\b\d{1,4}[./-]\d{1,2}[./-]\d{1,4}\b/;
/** Pixels at the edges of the bar that hold its border. */
const RIM = 5;
const TOOLTIP_LIMIT_MS = 1200;

/** The strip along the top or the bottom that has a clock at its right end. */
function taskbarOn(screen: Screen): Box | undefined {
  const clocks = textElements(screen).filter(
    ({ words, box }) => CLOCK.test(textOf(words)) && box.x > 0.75 * screen.width,
  );
  const strips = clocks.flatMap(({ box }): Box[] => {
    const [fromTop, fromBottom] = [bottom(box), screen.height - box.y];
    // The clock stands in the middle of the bar, or with the date under it a little off the middle.
    const height = 2 * Math.min(fromTop, fromBottom) - box.height;
    if (Math.min(fromTop, fromBottom) > 4 * box.height) return [];
    return [{ x: 0, y: fromTop < fromBottom ? 0 : screen.height - height, width: box.x, height }];
  });
  const [first] = strips.sort((a, b) => b.y - a.y);
  const alike = strips.filter(({ y }) => (y === 0) === (first.y === 0));
  if (alike.length === 0) return undefined;
  const height = Math.round(alike.reduce((sum, strip) => sum + strip.height, 0) / alike.length);
  return { ...first, y: first.y === 0 ? 0 : screen.height - height, height };
}

const mentions = (screen: Screen, name: string): Box[] =>
  searchText(
    textElements(screen).map((element) => [element]),
    name,
  ).map(({ box }) => box);

/** The middle of each thing that is drawn along the bar. Its icons are too solid for OCR to take them for marks. */
function buttonsOn(frame: Frame, bar: Box): Point[] {
  const { y } = centre(bar);
  const half = bar.height >> 2;
  const drawn = Array.from({ length: bar.width }, (_, x) =>
    isFlat(frame, { x, y: bar.y + RIM, width: 1, height: bar.height - 2 * RIM }) ? ' ' : '#',
  );
  return [...drawn.join('').matchAll(/#+( {1,5}#+)*/g)]
    .filter(([run]) => run.length >= half)
    .map(({ index, 0: run }) => ({ x: index + (run.length >> 1), y }));
}

/** Most buttons bear only an icon, and tell their name when the pointer rests on them. */
async function askTheIcons(
  name: string,
  frame: Frame,
  bar: Box,
  view: View,
  { chain, expect }: Stage,
): Promise<Point | undefined> {
  for (const at of buttonsOn(frame, bar)) {
    const before = await chain.send(view, () => ({ kind: 'hover', at }), { expect });
    const known = mentions(before.screen, name).length;
    const texts = new Set(textElements(before.screen).map(({ words }) => textOf(words)));
    let isNamed = false;
    await chain.watch(view, TOOLTIP_LIMIT_MS, (sight) => {
      isNamed = mentions(sight.screen, name).length > known;
      return (
        isNamed ||
        textElements(sight.screen).some(({ words }) => /\p{L}{3}/u.test(textOf(words)) && !texts.has(textOf(words)))
      );
    });
    if (isNamed as boolean) return at;
  }
  return undefined;
}

/** Alt+Tab and the Windows key stay on the local machine, so the remote desktop's own taskbar is the way. */
export const switchApp: Performer<'switch'> = async (step, stage) => {
  const { chain, notes } = stage;
  const name = stage.fill(step.switch);
  const effect = await Effect.begin(stage);
  const { view } = effect;
  const first = await look(view);
  const bar = taskbarOn(first.screen);
  const isKnown = chain.profiles.some((profile) => profile.name === name.toLowerCase());
  // An app without a profile is in front when its name stands at the top of the screen, as a title does.
  const isInFront = (screen: Screen): boolean =>
    isKnown
      ? Scene.of({ screen }).recognition.app === name.toLowerCase()
      : mentions(screen, name).some((box) => box.y < screen.height / 4 && !(bar && containsPoint(bar, centre(box))));
  // A click on the button of the app in front would minimise it.
  notes.verified = isInFront(first.screen);
  if (notes.verified) return;

  if (!bar)
    throw new PanewrightError('not_found', 'No taskbar with a clock shows.', 'Click the app by another target.');
  const labelled = mentions(narrowedTo(first.screen, bar), name).map(centre);
  if (labelled.length > 1)
    throw new PanewrightError('ambiguous', 'Several buttons of the taskbar bear that name.', 'Give more of it.');
  const scene = Scene.of(first);
  const spots = scene.hasSpot(name.toLowerCase()) ? [scene.spot(name.toLowerCase())] : [];
  const at =
    labelled.at(0) ??
    spots.find((spot) => containsPoint(bar, spot)) ??
    (await askTheIcons(name, first.frame, bar, view, stage));
  if (!at)
    throw new PanewrightError(
      'not_found',
      'No button of the taskbar has that name.',
      'Take a screenshot with marks, and click its ref.',
    );
  await chain.send(view, () => clickAt(at), { onTaskbar: true });
  notes.verified = await chain.watch(view, (step.timeout ?? DEFAULT_TIMEOUT) * 1000, ({ screen }) => isInFront(screen));
  await chain.park(view.window, first.frame);
  await effect.observe(first, {});
  if (!notes.verified)
    throw new PanewrightError(
      'unverified',
      'The button was clicked, but that app is not seen in front.',
      'Read the window.',
    );
};
