import { PanewrightError } from '../core/errors.js';
import { boundsOf, intersection, type Box, type Size } from '../core/geometry.js';
import type { Screen } from './screen.js';

/** A part of a window. Finding a pane or a named one takes a read; the other two are known from the frame's size. */
export type Region =
  | { readonly kind: 'screen' }
  | { readonly kind: 'pane' | 'named'; readonly name: string }
  | { readonly kind: 'box'; readonly box: Box };

/** The region that the app in front is mostly read for. */
export const MAIN = 'main';

export function parseRegion(source = 'screen'): Region {
  const name = source.toLowerCase();
  if (name === 'screen') return { kind: 'screen' };
  if (/^pane[1-9]\d*$/.test(name)) return { kind: 'pane', name };
  if (/^[a-z][\w-]*(\.[a-z][\w-]*)?$/.test(name)) return { kind: 'named', name };
  if (!/^\d{1,6}(, ?\d{1,6}){3}$/.test(source)) throw badRegion(`"${source}" is not a region.`);
  const [x, y, width, height] = source.split(',').map(Number);
  if (width === 0 || height === 0) throw badRegion(`The region ${source} is empty.`);
  return { kind: 'box', box: { x, y, width, height } };
}

type Surface = Size & Partial<Pick<Screen, 'panes' | 'names'>>;

/** A box that sticks out of the window is cut to it. */
export function regionBox(region: Region, surface: Surface): Box {
  if (region.kind === 'screen') return boundsOf(surface);
  if (region.kind === 'box') {
    const box = intersection(region.box, boundsOf(surface));
    if (box) return box;
    const size = `${surface.width}x${surface.height}`;
    throw badRegion(`The region ${boxText(region.box)} lies outside the window, which is ${size}.`);
  }
  const { panes = [], names } = surface;
  const box =
    region.kind === 'named' ? names?.region(region.name) : panes.find(({ name }) => name === region.name)?.box;
  if (box) return box;
  if (region.kind === 'named') throw notShown(region.name);
  throw badRegion(`There is no region ${region.name}: the window's panes number ${panes.length}.`);
}

export function notShown(name: string): PanewrightError {
  return new PanewrightError('not_found', `The region ${name} is not on the screen.`, 'Read the region screen.');
}

/** As a region is typed. */
export function boxText({ x, y, width, height }: Box): string {
  return `${x},${y},${width},${height}`;
}

export function badRegion(cause: string): PanewrightError {
  return new PanewrightError(
    'bad_argument',
    cause,
    'Give screen, a region that apps lists, a pane that read lists, or x,y,width,height.',
  );
}
