import { bottom, right, type Box } from '../../../core/geometry.js';
import { quantile } from '../../../layout/lines.js';
import type { Plane } from '../../../ocr/plane.js';

/** Pixels along one axis; `end` lies just outside. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
}

/** A line, or with no width a change of background. */
export interface Rule extends Stretch {
  /** In grey levels. */
  readonly strength: number;
}

export const lengthOf = ({ start, end }: Stretch): number => end - start;
export const midpoint = ({ start, end }: Stretch): number => (start + end) / 2;

/** Grey levels. */
const FAINTEST_RULE = 4;
const FAINTEST_LABEL = 40;
const MOST_SAMPLES = 48;

/**
 * Measures a picture along one of its axes. Unlike the layout's edges its rules are exact to the pixel, since a
 * sheet's text begins one pixel from them.
 */
export class Ruler {
  readonly length: number;
  private readonly stride: number;
  private readonly strideAcross: number;

  constructor(
    private readonly luma: Plane,
    private readonly axis: 'x' | 'y',
  ) {
    [this.length, this.stride, this.strideAcross] =
      axis === 'x' ? [luma.width, 1, luma.width] : [luma.height, luma.width, 1];
  }

  along(box: Box): Stretch {
    return this.axis === 'x' ? { start: box.x, end: right(box) } : { start: box.y, end: bottom(box) };
  }

  /** The rules that cross `share` of the band `across`. Steps within `thickness` of each other are one rule. */
  rules(along: Stretch, across: Stretch, share: number, thickness: number): Rule[] {
    const groups: { at: number; strength: number }[][] = [];
    for (let at = Math.max(1, along.start); at < Math.min(this.length, along.end); at++) {
      const strength = this.stepAt(at, across, share);
      if (strength < FAINTEST_RULE) continue;
      if (at - (groups.at(-1)?.at(-1)?.at ?? -Infinity) > thickness) groups.push([]);
      groups[groups.length - 1].push({ at, strength });
    }
    return groups.map((steps) => {
      const strength = Math.max(...steps.map((step) => step.strength));
      // The weaker ones are a codec's ringing.
      const strong = steps.filter((step) => step.strength >= 0.4 * strength);
      return { start: strong[0].at, end: strong[strong.length - 1].at, strength };
    });
  }

  /** From the first ink in a heading to the last. */
  inkIn(along: Stretch, across: Stretch): Stretch | undefined {
    const slices = Array.from({ length: Math.max(0, lengthOf(along)) }, (_, at) =>
      this.greysAt(along.start + at, across),
    );
    const background = quantile(slices.flat(), 0.5);
    const inked = slices.map((greys) => greys.some((grey) => Math.abs(grey - background) >= FAINTEST_LABEL));
    if (!inked.includes(true)) return undefined;
    return { start: along.start + inked.indexOf(true), end: along.start + inked.lastIndexOf(true) + 1 };
  }

  private stepAt(at: number, across: Stretch, share: number): number {
    const before = this.greysAt(at - 1, across);
    const steps = this.greysAt(at, across).map((grey, index) => grey - before[index]);
    return Math.max(
      quantile(steps, 1 - share),
      quantile(
        steps.map((step) => -step),
        1 - share,
      ),
    );
  }

  private greysAt(at: number, { start, end }: Stretch): number[] {
    const greys: number[] = [];
    const step = Math.ceil((end - start) / MOST_SAMPLES);
    for (let position = start; position < end; position += step)
      greys.push(this.luma.values[at * this.stride + position * this.strideAcross]);
    return greys;
  }
}
