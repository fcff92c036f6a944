/** @import { Sheet, Thing } from '../report.js' */
import { boxText, button, byId, make } from './dom.js';
import { highlight } from './stage.js';

const CROP = { margin: 3, zoom: 2 };

/** @param {Thing | undefined} thing */
export function showThing(thing) {
  highlight('picked', thing?.box);
  byId('target').value = thing?.target ?? '';
  byId('copy').disabled = !thing;
  byId('status').textContent = caution(thing);
  const facts = thing ? [...thing.facts, ['box', boxText(thing.box)]] : [];
  byId('facts').replaceChildren(...facts.flatMap(([name, value]) => [make('dt', {}, name), make('dd', {}, value)]));
}

/** @param {Thing | undefined} thing */
const caution = (thing) =>
  thing?.isFleeting ? 'It goes by place or count, so it may not hold on another screen.' : '';

/** @param {Thing} thing */
export async function copyTarget(thing) {
  try {
    await navigator.clipboard.writeText(thing.target);
    byId('status').textContent = `Copied. ${caution(thing)}`;
  } catch {
    byId('target').select();
    byId('status').textContent = 'The browser did not allow copying. Press Ctrl+C.';
  }
}

/**
 * @param {readonly Thing[]} things
 * @param {(thing: Thing) => void} onPick
 */
export function listThings(things, onPick) {
  const rows = things.map((thing) => {
    const row = button(() => onPick(thing), { 'data-hue': thing.layer }, thing.name);
    row.addEventListener('pointerenter', () => highlight('hovered', thing.box));
    return make('li', {}, row);
  });
  byId('things').replaceChildren(...rows);
}

/**
 * Each word as it was read, beside its own pixels.
 * @param {Sheet | undefined} sheet
 */
export function listDoubts(sheet) {
  const { doubts = [], picture = '' } = sheet ?? {};
  const image = new Image();
  const rows = doubts.map(({ text, box }) => {
    const [width, height] = [box.width + 2 * CROP.margin, box.height + 2 * CROP.margin];
    const crop = Object.assign(document.createElement('canvas'), { width, height });
    crop.style.width = `${width * CROP.zoom}px`;
    image.addEventListener('load', () =>
      crop.getContext('2d')?.drawImage(image, CROP.margin - box.x, CROP.margin - box.y),
    );
    return make(
      'li',
      {},
      button(() => highlight('picked', box), {}, crop, make('code', {}, text)),
    );
  });
  if (rows.length > 0) image.src = picture;
  byId('doubts').replaceChildren(...rows);
  byId('doubt-section').hidden = rows.length === 0;
}
