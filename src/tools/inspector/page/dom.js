/** @import { Box } from '../../../core/geometry.js' */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} id */
export const dataIn = (id) => JSON.parse(byId(id).textContent);

/**
 * Strings become text nodes, and so never markup.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const isDrawn = ['rect', 'circle', 'text', 'polyline'].includes(tag);
  const element = isDrawn ? document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {() => void} onClick
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function button(onClick, attributes, ...children) {
  const element = make('button', { type: 'button', ...attributes }, ...children);
  element.addEventListener('click', onClick);
  return element;
}

/**
 * Marks one of a list's buttons, which is then the list's only stop for Tab.
 * @param {Element} list
 * @param {number} index
 */
export function markCurrent(list, index) {
  const hadFocus = list.contains(document.activeElement);
  const buttons = [...list.querySelectorAll('button')];
  buttons.forEach((each, place) => {
    each.ariaCurrent = place === index ? 'true' : null;
    each.tabIndex = place === Math.max(index, 0) ? 0 : -1;
  });
  buttons[index]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  if (hadFocus) buttons[index]?.focus();
}

/** @param {Box} box */
export const boxText = ({ x, y, width, height }) => `${x},${y},${width},${height}`;
