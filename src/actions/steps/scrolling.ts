import { Scene } from '../../apps/scene.js';
import { PanewrightError } from '../../core/errors.js';
import { locate } from '../../layout/locate.js';
import { MAIN } from '../../layout/region.js';
import { parseTarget } from '../../layout/target.js';
import { look, type Sight } from '../../layout/view.js';
import { collectionOf } from '../scrolling/collection.js';
import { vetExport, writeExport } from '../scrolling/export-file.js';
import { Scroller } from '../scrolling/scroller.js';
import { Sweep } from '../scrolling/sweep.js';
import { hasStayed, OPPOSITE, Wheel } from '../scrolling/wheel.js';
import type { Performer } from '../stage.js';

const MOST_VIEWS_SEARCHED = 100;

export const collect: Performer<'collect'> = async (step, stage) => {
  const { chain, notes } = stage;
  // An action's optional argument is empty when it is not given.
  const [from, to, file, only, screens] = [step.from, step.to, step.file, step.only, step.screens].map(
    (value) => stage.fill(String(value ?? '')).trim() || undefined,
  );
  if (screens !== undefined && !/^[1-9]\d*$/.test(screens))
    throw new PanewrightError('bad_argument', 'screens is a whole number from 1.', 'Give another value.');
  const path = file && (await vetExport(file));
  const view = (await stage.view()).pixelsOnly();
  await chain.requireApp(view, stage.expect);
  const first = await look(view);
  const place = Scene.of(first).requirePlace(stage.fill(step.collect).toLowerCase());
  const isBounded = (from ?? to) !== undefined;
  if (isBounded && !place.reader.span)
    throw new PanewrightError('bad_argument', `${place.name} is read whole.`, 'Leave out from and to.');
  const span = isBounded ? place.reader.span?.(from, to, place.setting) : undefined;

  const sweep = new Sweep(new Wheel(stage, view, place.box), place, span, Number(screens ?? Infinity));
  try {
    await sweep.run();
  } finally {
    const name = stage.fill(step.as ?? place.name);
    notes.collection = collectionOf(sweep, { name, place, span, only, firstScreen: first.screen });
    notes.incomplete = !notes.collection.complete;
  }
  notes.verified = true;
  await chain.park(view.window, first.frame);
  if (!path) return;
  await writeExport(path, notes.collection);
  notes.collection = { ...notes.collection, items: [], file: path };
};

/** Scrolls a region until the target shows in it, looking from its start if it is not in view. */
export const reveal: Performer<'reveal'> = async (step, stage) => {
  const target = parseTarget(step.reveal, stage.fill);
  const view = await stage.view();
  await stage.chain.requireApp(view, stage.expect);
  const shows = ({ screen }: Sight): boolean => locate(screen, target, view.lookUp).matches.length > 0;
  const first = await look(view);
  if (shows(first)) return;
  const { box, reader } = Scene.of(first).requirePlace(target.region?.kind === 'named' ? target.region.name : MAIN);
  const scroller = new Scroller(new Wheel(stage, view, box));
  await scroller.rush(reader.origin);
  for (let views = 0; !shows(await look(view)); views++) {
    if (views < MOST_VIEWS_SEARCHED && !hasStayed(await scroller.step(OPPOSITE[reader.origin]))) continue;
    throw new PanewrightError(
      'not_found',
      'The target did not show while its region was scrolled.',
      'Read the region.',
    );
  }
  stage.notes.verified = true;
  await stage.chain.park(view.window, first.frame);
};
