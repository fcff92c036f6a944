/** @import { Report, Sheet, Thing } from '../report.js' */
import { button, byId, dataIn, make, markCurrent } from './dom.js';
import { copyTarget, listDoubts, listThings, showThing } from './panel.js';
import { draw, highlight, pointOf, thingsAt } from './stage.js';

const LAYERS = {
  lines: 'Lines',
  panes: 'Panes',
  regions: 'Regions',
  items: 'Items',
  controls: 'Controls',
  shapes: 'Shapes',
  points: 'Clicks',
};

/** @type {Report} */
const { title, note = '', entries } = dataIn('report');
const root = document.documentElement;
const hiddenLayers = new Set(['panes', 'shapes']);
const place = { entry: 0, shot: 0 };
/** @type {Sheet | undefined} */
let sheet;
/** @type {Thing | undefined} */
let picked;
/** @type {readonly Thing[]} */
let listed = [];

const shownThings = () => sheet?.things.filter(({ layer }) => !hiddenLayers.has(layer)) ?? [];

/** Only the frame that shows is parsed and drawn, however long the recording. */
function go(entry = place.entry, shot = 0) {
  if (!(entry in entries)) return;
  const { shots, details } = entries[entry];
  const moment = shots.at(shot);
  Object.assign(place, { entry, shot });
  sheet = moment && dataIn(`sheet-${moment.sheet}`);
  if (sheet && moment) draw(sheet, moment.points);
  root.classList.toggle('no-frame', !sheet);
  markCurrent(byId('timeline'), entry);
  Object.assign(byId('shots'), { max: shots.length - 1, value: shot, hidden: shots.length < 2 });
  byId('caption').textContent = `${shots.length > 1 ? `${shot + 1} of ${shots.length}: ` : ''}${moment?.caption ?? ''}`;
  byId('details').textContent = details.join('\n');
  byId('app').textContent = sheet?.app ?? '';
  byId('notes').textContent = sheet?.notes.join(' ') ?? '';
  highlight('hovered', undefined);
  listDoubts(sheet);
  showLayers();
  select(undefined);
}

/** @param {1 | -1} by */
function stepFrame(by) {
  const { entry, shot } = place;
  if (shot + by in entries[entry].shots) go(entry, shot + by);
  else if (entry + by in entries) go(entry + by, by > 0 ? 0 : Math.max(0, entries[entry + by].shots.length - 1));
}

function goToFailure() {
  const failures = entries.flatMap(({ tone }, index) => (tone === 'bad' ? index : []));
  const next = failures.find((index) => index > place.entry) ?? failures.at(0);
  if (next !== undefined) go(next, Math.max(0, entries[next].shots.length - 1));
}

/** @param {Thing | undefined} thing */
function select(thing) {
  showThing((picked = thing));
  markCurrent(byId('things'), thing ? listed.indexOf(thing) : -1);
}

/** @param {Thing | undefined} thing */
function pick(thing) {
  select(thing);
  if (thing) void copyTarget(thing);
}

/** A filter looks through the hidden layers too. */
function filterThings() {
  const wanted = byId('filter').value.trim().toLowerCase();
  const holds = (/** @type {Thing} */ { name, target }) => `${name} ${target}`.toLowerCase().includes(wanted);
  listed = wanted === '' ? shownThings() : (sheet?.things.filter(holds) ?? []);
  listThings(listed, pick);
  markCurrent(byId('things'), picked ? listed.indexOf(picked) : -1);
}

function showLayers() {
  byId('stage').dataset.hides = [...hiddenLayers].join(' ');
  Object.keys(LAYERS).forEach((layer, index) => {
    const things =
      layer === 'points'
        ? entries[place.entry].shots.at(place.shot)?.points
        : sheet?.things.filter((each) => each.layer === layer);
    const toggle = byId('layers').children[index];
    toggle.ariaPressed = String(!hiddenLayers.has(layer));
    toggle.lastElementChild?.replaceChildren(String(things?.length ?? 0));
  });
  filterThings();
}

/** @param {string} layer */
function toggleLayer(layer) {
  if (!hiddenLayers.delete(layer)) hiddenLayers.add(layer);
  showLayers();
}

function toggleZoom() {
  byId('zoom').ariaPressed = String(root.classList.toggle('zoomed'));
}

function toggleTheme() {
  const isDark = root.style.colorScheme
    ? root.style.colorScheme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  root.style.colorScheme = isDark ? 'light' : 'dark';
}

/** @param {1 | -1} by */
const stepThing = (by) => select(listed[(picked ? listed.indexOf(picked) : -1) + by] ?? picked);

/** @type {Record<string, (() => unknown) | undefined>} */
const KEYS = {
  arrowleft: () => stepFrame(-1),
  arrowright: () => stepFrame(1),
  arrowup: () => go(place.entry - 1),
  arrowdown: () => go(place.entry + 1),
  home: () => go(0),
  end: () => go(entries.length - 1),
  f: goToFailure,
  c: () => pick(picked),
  z: toggleZoom,
  t: toggleTheme,
  '/': () => byId('filter').focus(),
  ...Object.fromEntries(Object.keys(LAYERS).map((layer, index) => [index + 1, () => toggleLayer(layer)])),
};
/** @type {typeof KEYS} */
const LIST_KEYS = { arrowup: () => stepThing(-1), arrowdown: () => stepThing(1) };
/** @type {typeof KEYS} */
const FILTER_KEYS = {
  ...LIST_KEYS,
  enter: () => pick(picked && listed.includes(picked) ? picked : listed.at(0)),
  escape: () => byId('filter').blur(),
};

function keysInForce() {
  const focus = document.activeElement;
  if (focus === byId('filter')) return FILTER_KEYS;
  if (focus === byId('target') || focus === byId('details')) return {};
  return byId('things').contains(focus) ? { ...KEYS, ...LIST_KEYS } : KEYS;
}

addEventListener('keydown', (event) => {
  const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : keysInForce()[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});

byId('stage').addEventListener('pointermove', (event) => {
  if (!sheet) return;
  const point = pointOf(event, sheet);
  byId('pointer').textContent = `${point.x},${point.y}`;
  highlight('hovered', thingsAt(shownThings(), point).at(0)?.box);
});
for (const id of ['stage', 'things']) byId(id).addEventListener('pointerleave', () => highlight('hovered', undefined));
// A second click takes what lies round the first pick: a line, then its item, then its region.
byId('stage').addEventListener('click', (event) => {
  const under = sheet ? thingsAt(shownThings(), pointOf(event, sheet)) : [];
  const isAgain = event.detail > 1 || event.shiftKey;
  pick(under[isAgain && picked ? (under.indexOf(picked) + 1) % under.length : 0]);
});
byId('shots').addEventListener('input', () => go(place.entry, byId('shots').valueAsNumber));
byId('filter').addEventListener('input', filterThings);
byId('copy').addEventListener('click', () => pick(picked));
byId('zoom').addEventListener('click', toggleZoom);
byId('theme').addEventListener('click', toggleTheme);

document.title = `${title} · ${document.title}`;
byId('title').textContent = title;
byId('note').textContent = note;
root.classList.toggle('one-frame', entries.length === 1 && entries[0].heading === undefined && note === '');
for (const [layer, name] of Object.entries(LAYERS))
  byId('layers').append(button(() => toggleLayer(layer), { 'data-hue': layer }, name, make('small')));
for (const [index, { number, heading, label, tone, verdict }] of entries.entries()) {
  const parts = [make('small', {}, String(number)), make('span', {}, label), make('em', {}, verdict)];
  const row = button(() => go(index), { 'data-hue': tone }, ...parts);
  byId('timeline').append(
    make('li', {}, ...(heading === undefined ? [] : [make('h2', { title: heading }, heading)]), row),
  );
}
go();
