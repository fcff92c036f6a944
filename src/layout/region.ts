import { PanewrightError } from '../core/errors.js';
import { boundsOf, intersection, type Box, type Size } from '../core/geometry.js';
import type { Pane } from './screen.js';

/** A part of a window. Finding a pane takes a read; the other two are known from the frame's size. */
export type Region =
  | { readonly kind: 'screen' }
  | { readonly kind: 'pane'; readonly name: string }
  | { readonly kind: 'box'; readonly box: Box };

export function parseRegion(source = 'screen'): Region {
  if (source === 'screen') return { kind: 'screen' };
  if (/^pane[1-9]\d*$/.test(source)) return { kind: 'pane', name: source };
  if (!/^\d{1,6}(, ?\d{1,6}){3}$/.test(source)) throw badRegion(`"${source}" is not a region.`);
  const [x, y, width, height] = source.split(',').map(Number);
  if (width === 0 || height === 0) throw badRegion(`The region ${source} is empty.`);
  return { kind: 'box', box: { x, y, width, height } };
}

/** A box that sticks out of the window is cut to it. */
export function regionBox(region: Region, size: Size, panes: readonly Pane[]): Box {
  if (region.kind === 'screen') return boundsOf(size);
  const box =
    region.kind === 'box'
      ? intersection(region.box, boundsOf(size))
      : panes.find(({ name }) => name === region.name)?.box;
  if (box) return box;
  throw badRegion(
    region.kind === 'box'
      ? `The region ${boxText(region.box)} lies outside the window, which is ${size.width}x${size.height}.`
      : `There is no region ${region.name}: the window's panes number ${panes.length}.`,
  );
}

/** As a region is typed. */
export function boxText({ x, y, width, height }: Box): string {
  return `${x},${y},${width},${height}`;
}

function badRegion(cause: string): PanewrightError {
  return new PanewrightError('bad_argument', cause, 'Give screen, a pane that read lists, or x,y,width,height.');
}
