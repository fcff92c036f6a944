import { brightness, packedPixels, type Frame } from '../core/frame.js';
import { bottom, boundsOf, intersection, right, type Box } from '../core/geometry.js';

/** A straight rule, or a change of background. A vertical one lies at x = `at`, from y = `start` to y = `end`. */
export interface Edge {
  readonly at: number;
  readonly start: number;
  readonly end: number;
}

/** Both lists are sorted by `at`. */
export interface Edges {
  readonly vertical: readonly Edge[];
  readonly horizontal: readonly Edge[];
}

/** Half the faintest step between panes (10 grey levels), and over the noise that a codec adds to a flat colour. */
const MIN_STEP = 5;
/** An edge is long, so looking at every fourth pixel along it loses nothing. */
const SAMPLE = 4;
const MIN_SAMPLES = 3;
/** The two sides of a thin rule, and an edge that a codec has smeared, lie this close together. */
export const THICKNESS = 3;
/** An edge goes on across a break this long, as where another rule crosses it. */
const MAX_BREAK = 2 * SAMPLE;

/** `ink` is left out, since the stems and baselines of letters are straight too. */
export function findEdges(frame: Frame, ink: readonly Box[]): Edges {
  const { width, height } = frame;
  const pixels = packedPixels(frame);
  const masked = new Uint8Array(width * height);
  for (const box of ink) {
    const inside = intersection(box, boundsOf(frame));
    if (!inside) continue;
    for (let y = inside.y; y < bottom(inside); y++) masked.fill(1, y * width + inside.x, y * width + right(inside));
  }
  const [xAxis, yAxis] = [
    { length: width, stride: 1 },
    { length: height, stride: width },
  ];
  return {
    vertical: join(steadySteps(pixels, masked, xAxis, yAxis)),
    horizontal: join(steadySteps(pixels, masked, yAxis, xAxis)),
  };
}

/** How much of the stretch from `start` to `end` the edge covers; when negative, how far away it is. */
export function cover(edge: Edge, start: number, end: number): number {
  return Math.min(edge.end, end) - Math.max(edge.start, start);
}

/** The edges, sorted by `at`, that lie from `low` to `high`. */
export function edgesBetween(edges: readonly Edge[], low: number, high: number): Edge[] {
  let [first, last] = [0, edges.length];
  while (first < last) {
    const middle = (first + last) >> 1;
    if (edges[middle].at < low) first = middle + 1;
    else last = middle;
  }
  while (last < edges.length && edges[last].at <= high) last++;
  return edges.slice(first, last);
}

/** Whether the edge runs on past `position` on both sides, and does not just end there. */
export function passes(edge: Edge, position: number): boolean {
  return edge.start < position - MAX_BREAK && edge.end > position + MAX_BREAK;
}

/** Puts broken edges together, and keeps those that run along `share` of the stretch from `start` to `end`. */
export function dividers(edges: readonly Edge[], start: number, end: number, share: number): Edge[] {
  const candidates = edges.filter((edge) => cover(edge, start, end) > 0);
  const found: Edge[] = [];
  for (const edge of candidates) {
    if (cover(edge, start, end) < (end - start) / 8 || edge.at - (found.at(-1)?.at ?? -Infinity) <= THICKNESS) continue;
    const pieces = edgesBetween(candidates, edge.at - THICKNESS, edge.at + THICKNESS).sort((a, b) => a.start - b.start);
    let [covered, reached] = [0, start];
    for (const piece of pieces) {
      covered += Math.max(0, cover(piece, reached, end));
      reached = Math.max(reached, piece.end);
    }
    if (covered >= share * (end - start)) found.push({ at: edge.at, start: pieces[0].start, end: reached });
  }
  return found;
}

interface Axis {
  readonly length: number;
  readonly stride: number;
}

/** Runs over which brightness steps by about the same amount. Pictures and noise step too, but never steadily. */
function steadySteps(pixels: Int32Array, masked: Uint8Array, across: Axis, along: Axis): Edge[] {
  const runs: Edge[] = [];
  const [starts, ends, steps, samples] = Array.from({ length: 4 }, () => new Int32Array(across.length));
  const close = (at: number): void => {
    if (samples[at] >= MIN_SAMPLES) runs.push({ at, start: starts[at], end: ends[at] + 1 });
  };
  const { length, stride } = across;
  for (let position = 1; position < along.length; position += SAMPLE) {
    for (let at = 1, index = position * along.stride + stride; at < length - 2; at++, index += stride) {
      // Three pixels apart, since H.264 spreads a faint step over as many.
      const before = pixels[index - stride];
      const after = pixels[index + 2 * stride];
      if (before === after) continue;
      const step = brightness(after) - brightness(before);
      if (Math.abs(step) < MIN_STEP) continue;
      const steady = Math.abs(step - steps[at]) <= MIN_STEP + (Math.abs(step) >> 3);
      // Only a run that has proved itself may miss a sample, or go on where text touches it.
      const isProved = samples[at] >= MIN_SAMPLES;
      const continues = samples[at] > 0 && steady && position - ends[at] <= (isProved ? MAX_BREAK : SAMPLE);
      if (!(isProved && continues) && masked[index - stride] + masked[index + 2 * stride] > 0) continue;
      if (!continues) {
        close(at);
        starts[at] = position;
        samples[at] = 0;
      }
      ends[at] = position;
      steps[at] = step;
      samples[at]++;
    }
  }
  for (let at = 0; at < length; at++) close(at);
  return runs;
}

/** Joins runs that lie side by side or end to end. Each joined edge lies at its runs' mean, weighted by length. */
function join(runs: Edge[]): Edge[] {
  const joined: { start: number; end: number; weight: number; moment: number }[] = [];
  const latestNear: ((typeof joined)[number] | undefined)[] = [];
  for (const { at, start, end } of runs.sort((a, b) => a.start - b.start)) {
    let edge = latestNear[at];
    if (!edge || start - edge.end > MAX_BREAK) {
      edge = { start, end, weight: 0, moment: 0 };
      joined.push(edge);
      for (let near = Math.max(0, at - THICKNESS); near <= at + THICKNESS; near++) {
        if (start - (latestNear[near]?.end ?? -Infinity) > MAX_BREAK) latestNear[near] = edge;
      }
    }
    edge.end = Math.max(edge.end, end);
    edge.weight += end - start;
    edge.moment += (end - start) * at;
  }
  return joined
    .map(({ start, end, weight, moment }) => ({ at: Math.round(moment / weight + 0.5), start, end }))
    .sort((a, b) => a.at - b.at);
}
