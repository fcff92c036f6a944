import type { Point } from '../../core/geometry.js';
import { longerSide } from './figures.js';
import { BLUR, dot, peakOf, sample, type Lattice } from './ink.js';
import type { Reference } from './reference.js';

/** A reference at the points where it is compared. */
export interface Template {
  readonly lattice: Lattice;
  readonly wanted: Float32Array;
  /** How `wanted` changes with a shift across, a shift down, and growth. */
  readonly slopes: readonly Float32Array[];
  /** How it changes when one of its colours alone gets lighter. They share nothing with it or with each other. */
  readonly shades: readonly Float32Array[];
}

const MAX_POINTS_ACROSS = 32;
/** Steps are rounded, so that figures of about one size share a template. */
const STEPS_A_PIXEL = 16;
/** Levels. Less is a codec's noise, or what rounding leaves of an icon in one colour. */
const MIN_SHADE = 15;

const templates = new WeakMap<Reference, Map<number, Template>>();

/** As fine as the coarser of the reference and a figure `scale` times its size. */
export function templateFor(reference: Reference, scale: number): Template {
  const exact = Math.max(1, 1 / scale, longerSide(reference.box) / MAX_POINTS_ACROSS);
  const step = Math.round(exact * STEPS_A_PIXEL) / STEPS_A_PIXEL;
  const byStep = templates.getOrInsertComputed(reference, () => new Map());
  return byStep.getOrInsertComputed(step, () => sampled(reference, step));
}

function sampled({ clearing, centre, ink, paint }: Reference, step: number): Template {
  const origin = { x: clearing.x + 0.5, y: clearing.y + 0.5 };
  const lattice = { origin, step, columns: Math.ceil(clearing.width / step), rows: Math.ceil(clearing.height / step) };
  const wanted = sample(ink, lattice, BLUR);
  const shades: Float32Array[] = [];
  for (const dye of paint?.dyes ?? []) {
    const shade = [wanted, ...shades].reduce(without, sample(dye, lattice, BLUR));
    if (peakOf(shade) >= MIN_SHADE) shades.push(shade);
  }
  return { lattice, wanted, slopes: slopesOf(wanted, lattice, centre), shades };
}

function without(values: Float32Array, part: Float32Array): Float32Array {
  const share = dot(values, part) / dot(part, part);
  return values.map((value, at) => value - share * part[at]);
}

function slopesOf(wanted: Float32Array, { origin, step, columns, rows }: Lattice, centre: Point): Float32Array[] {
  const slopes = [0, 1, 2].map(() => new Float32Array(wanted.length));
  const [across, down, outward] = slopes;
  const [left, top] = [(origin.x - centre.x) / step, (origin.y - centre.y) / step];
  for (let row = 1; row < rows - 1; row++) {
    for (let column = 1, at = row * columns + 1; column < columns - 1; column++, at++) {
      across[at] = (wanted[at + 1] - wanted[at - 1]) / 2;
      down[at] = (wanted[at + columns] - wanted[at - columns]) / 2;
      outward[at] = across[at] * (left + column) + down[at] * (top + row);
    }
  }
  return slopes;
}
