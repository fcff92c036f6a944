import { z } from 'zod';
import { elementFor } from '../actions/aim.js';
import { fitsWindow, saveCalibration, typingHabits, type Calibration } from '../apps/calibration.js';
import { regionsOf } from '../apps/regions.js';
import type { Shelf } from '../apps/shelf.js';
import { PanewrightError } from '../core/errors.js';
import { centre, grow } from '../core/geometry.js';
import { partition } from '../layout/lines.js';
import { parseRegion, regionBox } from '../layout/region.js';
import { parseTarget } from '../layout/target.js';
import { look, type Sight, type View } from '../layout/view.js';
import { pairOf } from './cli/words.js';
import { planCut, storeCut } from './cut-picture.js';
import { Sketch, type Colour } from './sketch.js';
import { defineTool, windowArg } from './tool.js';

const MAGENTA: Colour = [200, 0, 120];
const GREEN: Colour = [0, 150, 60];
const IMAGE = 'image:';

/** For the owner at the command line; no agent may move the places that guards and actions rely on. */
export const calibrate = defineTool({
  name: 'calibrate',
  description:
    'Store spots, regions, reference pictures and how to type for this window, and draw them onto a picture of it.',
  effect: 'observes',
  args: z.strictObject({
    places: z.record(z.string(), z.string().trim()).default({}).meta({ type: 'object' }),
    typing: typingHabits.typing.describe('keys or unicode'),
    pace: typingHabits.pace_ms.describe('milliseconds for each key'),
    replace: z.boolean().optional().describe('overwrite or forget a reference picture'),
    window: windowArg,
  }),
  verb: {
    positional: 'places',
    fromWords: (words) => ({ places: Object.fromEntries(words.map(pairOf)) }),
    usage: 'such as: outlook=412,1056 teams.thread=400,150,1400,800 image:attach=1630,1002; an empty value forgets one',
    writesPng: true,
  },

  async run(
    session,
    { places: given, typing, pace, replace, window },
    signal,
  ): Promise<{ legend: string[]; png: Uint8Array }> {
    const [shelf, view] = await Promise.all([session.shelf(), session.view(window, signal)]);
    const sight = await look(view);
    const [pictures, places] = partition(
      Object.entries(given).map(([name, value]) => [name.toLowerCase(), value]),
      ([name]) => name.startsWith(IMAGE),
    );
    // Nothing is written until all that was given has proved good.
    const cuts = pictures.map(([name, value]) => planCut(name.slice(IMAGE.length), value, view, sight, shelf, replace));
    const calibration = places.reduce(
      (soFar, [name, value]) => withPlace(soFar, name, value, shelf, view, sight),
      structuredClone(shelf.calibration),
    );
    const client = view.window.client?.toLowerCase() ?? 'local';
    const habits = { ...(typing && { typing }), ...(pace !== undefined && { pace_ms: pace }) };
    if (Object.keys(habits).length > 0) calibration.clients[client] = { ...calibration.clients[client], ...habits };
    const isChanged = places.length + Object.keys(habits).length > 0;
    const saved = isChanged ? [`Saved in ${await saveCalibration(calibration)}.`] : [];

    const sketch = new Sketch(sight.frame);
    for (const cut of cuts) {
      saved.push(await storeCut(cut));
      for (const { box } of cut.matches) sketch.outline(grow(box, 3), GREEN, 2);
    }
    const drawn = [
      ...Object.entries(calibration.spots).map(([name, spot]) => {
        const [x, y] = spot.at;
        return { ...spot, told: `spot:${name} at ${x},${y}`, box: grow({ x, y, width: 1, height: 1 }, 8) };
      }),
      ...Object.entries(calibration.regions).map(([name, region]) => {
        const [x, y, width, height] = region.box;
        return { ...region, told: `${name} in ${region.box.join(',')}`, box: { x, y, width, height } };
      }),
    ].map((place, index) => {
      if (!fitsWindow(place, sight.frame)) return `${place.told}, for a window of ${place.window.join('x')}`;
      sketch.outline(place.box, MAGENTA, 2);
      sketch.label(place.box, index + 1, MAGENTA);
      return `${index + 1}: ${place.told}`;
    });
    const typed = calibration.clients[client] ? [`${client}: ${JSON.stringify(calibration.clients[client])}`] : [];
    const { encodePng } = await import('../capture/image-file.js');
    return { legend: [...saved, ...drawn, ...typed], png: await encodePng(sketch) };
  },

  reply: ({ legend, png }) => ({ summary: legend.join('\n') || 'Nothing is calibrated.', png }),
});

/** A name with a dot is a profile's region, and any other a spot. */
function withPlace(old: Calibration, name: string, value: string, shelf: Shelf, view: View, sight: Sight): Calibration {
  const window: [number, number] = [sight.frame.width, sight.frame.height];
  const without = <T>(places: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(places).filter(([each]) => each !== name));
  if (value === '') return { ...old, spots: without(old.spots), regions: without(old.regions) };
  if (/^[a-z][\w-]*$/.test(name)) {
    const { x, y } = centre(elementFor(parseTarget(value), view, sight).box);
    return { ...old, spots: { ...old.spots, [name]: { at: [x, y], window } } };
  }
  if (!shelf.profiles.flatMap(regionsOf).some((region) => region.name === name))
    throw new PanewrightError('bad_argument', `"${name}" is neither a spot's name nor a region.`, 'See apps.');
  const { x, y, width, height } = regionBox(parseRegion(value), sight.screen);
  return { ...old, regions: { ...old.regions, [name]: { box: [x, y, width, height], window } } };
}
