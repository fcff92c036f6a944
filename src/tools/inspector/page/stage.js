/** @import { Box, Point } from '../../../core/geometry.js' */
/** @import { Sheet, Thing } from '../report.js' */
import { byId, make } from './dom.js';

/** Thin lines and icons would be hard to hit without it. */
const REACH = 2;

/** @param {Box} box */
const around = ({ x, y, width, height }, by = 1.5) => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/**
 * Draws the frame, with an outline for each thing and a mark wherever the pointer was sent.
 * @param {Sheet} sheet
 * @param {readonly Point[]} points
 */
export function draw({ width, height, picture, things, doubts }, points) {
  const stage = byId('stage');
  stage.setAttribute('viewBox', `0 0 ${width} ${height}`);
  stage.style.setProperty('--width', `${width}px`);
  stage.style.setProperty('--ratio', String(width / height));
  byId('picture').setAttribute('href', picture);
  const outlines = things.flatMap(({ layer, box, name }) => {
    const isArea = layer === 'panes' || layer === 'regions';
    const outline = make('rect', { 'data-layer': layer, ...around(box, isArea ? -1 : 1.5) });
    const y = layer === 'panes' ? box.y + box.height - 6 : box.y + 14;
    return isArea ? [outline, make('text', { 'data-layer': layer, x: box.x + box.width - 6, y }, name)] : [outline];
  });
  const doubtful = doubts.map(({ box }) => make('rect', { 'data-layer': 'lines', class: 'doubt', ...around(box) }));
  byId('outlines').replaceChildren(...outlines, ...doubtful);
  byId('points').replaceChildren(
    make('polyline', { points: points.map(({ x, y }) => `${x},${y}`).join(' ') }),
    ...points.flatMap(({ x, y }) => [12, 2].map((r) => make('circle', { cx: x, cy: y, r }))),
  );
}

/**
 * @param {'hovered' | 'picked'} id
 * @param {Box | undefined} box
 */
export function highlight(id, box) {
  const place = box ? around(box, 3) : { width: 0, height: 0 };
  for (const [name, value] of Object.entries(place)) byId(id).setAttribute(name, String(value));
  if (box && id === 'picked') byId(id).scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

/**
 * In the frame's own pixels.
 * @param {MouseEvent} event
 * @param {Sheet} sheet
 * @returns {Point}
 */
export function pointOf({ clientX, clientY }, { width }) {
  const shown = byId('stage').getBoundingClientRect();
  const scale = width / shown.width;
  return { x: Math.floor((clientX - shown.x) * scale), y: Math.floor((clientY - shown.y) * scale) };
}

/**
 * Smallest first.
 * @param {readonly Thing[]} things
 * @param {Point} point
 */
export function thingsAt(things, point) {
  const isUnder = (/** @type {Box} */ { x, y, width, height }) =>
    point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
  return things
    .filter(({ box }) => isUnder(around(box, REACH)))
    .sort((a, b) => a.box.width * a.box.height - b.box.width * b.box.height);
}
