import { GENERIC, type Recognition } from '../../apps/recognise.js';
import { regionsOf } from '../../apps/regions.js';
import { assembled, piecesIn, Scene, type Place } from '../../apps/scene.js';
import { encodePng } from '../../capture/image-file.js';
import { area } from '../../core/geometry.js';
import { textOf } from '../../layout/lines.js';
import { textElements, type Element } from '../../layout/screen.js';
import { look, type View } from '../../layout/view.js';
import { counted } from '../reply.js';
import type { Layer, Sheet, Thing } from './report.js';
import { targetOfElement, targetOfItem } from './targets.js';

/** Reads the view's frame, and names all that is on it. */
export async function sheetOf(view: View): Promise<Sheet> {
  const scene = Scene.of(await look(view));
  const { frame, screen, recognition } = scene;
  const names = recognition.applying
    .filter(({ name }) => name !== GENERIC)
    .flatMap(regionsOf)
    .map(({ name }) => name);
  const missing = names.filter((name) => !scene.place(name));
  const regions = await Promise.all(
    names.flatMap((name) => scene.place(name) ?? []).map((place) => regionThings(place, scene, view)),
  );
  const controls = (screen.native?.nodes ?? []).map(({ control }): Element => ({
    role: control.role,
    box: control.box,
    words: [],
    confidence: 1,
    source: control.source,
    control,
  }));
  const elements = [...controls, ...screen.elements.filter(({ control }) => !control)].filter(
    ({ box }) => area(box) > 0,
  );
  return {
    width: frame.width,
    height: frame.height,
    picture: `data:image/png;base64,${(await encodePng(frame)).toString('base64')}`,
    app: appText(recognition),
    notes: [
      ...resemblances(recognition),
      ...(missing.length > 0 ? [`Not found on this frame: ${missing.join(', ')}.`] : []),
    ],
    things: [
      ...screen.panes.map(({ name, box }): Thing => ({
        layer: 'panes',
        box,
        name,
        target: name,
        isFleeting: true,
        facts: [],
      })),
      ...regions.flat(),
      ...elements.map((element) => ({ ...described(element), ...targetOfElement(element, view, scene) })),
    ],
    doubts: textElements(screen)
      .flatMap(({ words }) => words)
      .flatMap(({ text, box, uncertain }) => (uncertain ? { text, box } : [])),
  };
}

function appText({ app, view, confidence }: Recognition): string {
  return app === GENERIC ? app : `${app}${view === null ? '' : `, ${view}`} (${confidence})`;
}

function resemblances({ applying, recognised }: Recognition): string[] {
  return applying
    .filter((profile) => profile.name !== GENERIC && !recognised.includes(profile))
    .map(
      ({ name }) => `It resembles ${name}, whose rules for input hold, but too few of its cues show to recognise it.`,
    );
}

/** The region, and then its items. */
async function regionThings(place: Place, scene: Scene, view: View): Promise<Thing[]> {
  const { name, box, setting } = place;
  const { reader } = setting.rules;
  const { items } = reader === 'text' ? { items: [] } : assembled(place, await piecesIn(place, scene, view));
  const facts: Thing['facts'] = [
    ['reader', reader === 'text' ? reader : `${reader}, ${counted(items.length, 'item')}`],
  ];
  return [
    { layer: 'regions', box, name, target: name, isFleeting: false, facts },
    ...items.map(({ item, box: itemBox }): Thing => ({
      layer: 'items',
      box: itemBox,
      name: place.reader.tell([item]).at(-1) ?? '',
      ...targetOfItem(item, itemBox, place, scene),
      facts: Object.entries(item).flatMap(([field, value]) =>
        value === undefined || value === null ? [] : [[field, [value].flat().join(' | ')] as const],
      ),
    })),
  ];
}

function described({ role, box, words, confidence, control }: Element): Omit<Thing, 'target' | 'isFleeting'> {
  const layer: Layer = control ? 'controls' : role === 'icon' || role === 'box' ? 'shapes' : 'lines';
  const facts = control
    ? {
        role,
        id: control.id,
        value: control.value,
        states: control.states.join(', '),
        can: control.can.join(', '),
        source: control.source,
      }
    : { role, confidence: words.length > 0 ? confidence.toFixed(2) : undefined };
  return {
    layer,
    box,
    name: (control?.name ?? textOf(words)) || role,
    facts: Object.entries(facts).flatMap(([name, value]) => (value ? [[name, value] as const] : [])),
  };
}
