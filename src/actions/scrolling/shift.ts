/** How far a region's content moved between two frames, from its pixels alone. */
import { brightness, packedPixels, type Frame } from '../../core/frame.js';
import type { Box } from '../../core/geometry.js';

export type Axis = 'x' | 'y';

/** Pixels across that are averaged: enough to quiet a codec, few enough to tell two digits apart. */
const BIN = 8;
/** Grey levels, over what H.264 leaves in such a mean. */
const NOISE = 14;
/** A scroll bar moves in its own way. */
export const SCROLL_BAR = 24;
const FURTHEST_BAR = 200;
/** Of the lines that show anything, the share that must agree. The rest may be a toast, or history that just came. */
const AGREEMENT = 0.7;
const LEAST_OVERLAP = 0.12;
const SURE_OVERLAP = 0.15;
const LEAST_EVIDENCE = 10;
/** Of the same lines, the share that must lie in one exact stretch. Rows that differ by a digit agree, but not exactly. */
const EXACT_SHARE = 0.4;

/** A region boiled down to a few numbers for each row of pixels, or for each column. */
export class Profile {
  readonly length: number;
  /** The lines that differ from the one before. Only they can show a movement. */
  readonly marked: Uint8Array;
  /** For each line, by how much in all. Comparing these rules out most shifts cheaply. */
  readonly energy: Int32Array;
  private readonly bins: number;
  private readonly means: Uint8Array;
  /** The bins before any scroll bar that lies further in than the region's edge. */
  private readonly usable: number;

  constructor(frame: Frame, box: Box, axis: Axis) {
    const pixels = packedPixels(frame);
    const [along, across] = axis === 'y' ? [frame.width, 1] : [1, frame.width];
    this.length = axis === 'y' ? box.height : box.width;
    const bins = (this.bins = Math.max(1, Math.floor(((axis === 'y' ? box.width : box.height) - SCROLL_BAR) / BIN)));
    const means = (this.means = new Uint8Array(this.length * bins));
    this.marked = new Uint8Array(this.length);
    this.energy = new Int32Array(this.length);
    for (let line = 0, out = 0; line < this.length; line++) {
      for (let bin = 0, at = box.y * frame.width + box.x + line * along; bin < bins; bin++, out++) {
        let sum = 0;
        for (let step = 0; step < BIN; step++, at += across) sum += brightness(pixels[at]);
        means[out] = sum / BIN;
        const step = line > 0 ? Math.abs(means[out] - means[out - bins]) : 0;
        if (step > NOISE / 2) this.energy[line] += step - NOISE / 2;
        if (step > 1.5 * NOISE) this.marked[line] = 1;
      }
    }
    this.usable = this.binsBeforeBar();
  }

  /** A thumb is the outermost thing drawn: a long, strong stretch of one tone, at most three bins wide. */
  private binsBeforeBar(): number {
    const { bins, length, means } = this;
    const tonesOf = (bin: number): number[] => Array.from({ length }, (_, line) => means[line * bins + bin]);
    const holdsThumb = (tones: readonly number[]): boolean => {
      let since = 0;
      const steady = tones.filter(
        (tone, line) => line - (since = Math.abs(tone - tones[since]) < 6 ? since : line) >= 24,
      );
      return Math.max(...steady) - Math.min(...steady) > 3 * NOISE;
    };
    for (let bin = bins - 1; bin >= Math.max(3, bins - FURTHEST_BAR / BIN); bin--) {
      const tones = tonesOf(bin);
      if (holdsThumb(tones)) return holdsThumb(tonesOf(bin - 3)) ? bins : bin - 2;
      // Text has been reached.
      if (tones.filter((tone, line) => Math.abs(tone - tones[line - 1]) > 1.5 * NOISE).length > 16) break;
    }
    return bins;
  }

  /** In how many places one of its lines differs from one of another's. Stops counting past `most`. */
  misfit(line: number, other: Profile, otherLine: number, most: number): number {
    const usable = Math.min(this.usable, other.usable);
    let count = 0;
    for (let bin = 0, a = line * this.bins, b = otherLine * this.bins; bin < usable && count <= most; bin++)
      if (Math.abs(this.means[a + bin] - other.means[b + bin]) > NOISE) count++;
    return count;
  }

  /** The longest run of lines from `from` to `to` that show nothing. */
  longestBlank(from = 0, to = this.length): number {
    let longest = 0;
    for (let line = Math.max(0, from), run = 0; line < Math.min(this.length, to); line++)
      longest = Math.max(longest, (run = this.marked[line] ? 0 : run + 1));
    return longest;
  }
}

export interface Shift {
  /** How far the view moved on through the content: line `n` now shows what line `n + by` did. */
  readonly by: number;
  /** A line of the new frame, inside what both frames show alike. */
  readonly seam: number;
  /** The lines that are not part of a sticky header or footer. */
  readonly room: number;
  /** What the frames share is long, and shows nowhere else in them. Otherwise only the wheel can vouch for the shift. */
  readonly isSure: boolean;
}

interface Fit extends Omit<Shift, 'seam' | 'isSure'> {
  /** The longest stretch of the new frame that agrees in every place. */
  readonly exact: { readonly from: number; readonly to: number };
  readonly evidence: number;
  /** Differing places for each line of evidence. */
  readonly cost: number;
}

/** The shifts that fit, best first. More than one means that the content repeats; none, that the frames share nothing. */
export function shiftsBetween(before: Profile, after: Profile): Shift[] {
  const { length } = after;
  const isFixed = (line: number): boolean => after.misfit(line, before, line, 0) === 0;
  let [start, end] = [0, length];
  while (start < length && isFixed(start)) start++;
  while (end > start && isFixed(end - 1)) end--;
  // Blank lines that stay blank are no header.
  while (start > 0 && !after.marked[start - 1]) start--;
  while (end < length && !after.marked[end]) end++;
  const still = fitOf(before, after, 0, 0, length);
  if (end - start < LEAST_OVERLAP * length) return [{ by: 0, seam: length >> 1, room: length, isSure: true }];
  const fits = [...(still ? [still] : []), ...movesWithin(before, after, start, end)];
  // At a fractional scale, rows round anew when content is added above them, and so move by a pixel more or less.
  return best(fits.length > 0 ? fits : movesWithin(before, after, start, end, true)).map(
    ({ by, room, exact: { from, to } }) => ({
      by,
      room,
      seam: (from + to) >> 1,
      isSure: to - from >= SURE_OVERLAP * room && !recurs(after, from, to) && !recurs(before, from + by, to + by),
    }),
  );
}

/** Whether a stretch, or most of it, shows a second time. */
function recurs(profile: Profile, from: number, to: number): boolean {
  const lines = Array.from({ length: to - from }, (_, index) => from + index).filter((line) => profile.marked[line]);
  for (let by = -to; by < profile.length - from; by++) {
    const isInside = (line: number): boolean => line + by >= 0 && line + by < profile.length;
    const differs = (line: number): boolean => isInside(line) && profile.misfit(line, profile, line + by, 0) > 0;
    // A codec's noise spoils the odd line, and a different letter several in a row.
    if (Math.abs(by) < 4 || lines.some((line) => differs(line) && differs(Math.min(to - 1, line + 1)))) continue;
    if (lines.filter(isInside).length >= 0.6 * lines.length) return true;
  }
  return false;
}

/** Whether the content is rows so alike that it would look the same after a scroll. */
export function repeats(profile: Profile): boolean {
  const { length } = profile;
  // Its middle, to leave out a header and a footer.
  const [start, end] = [Math.round(0.15 * length), Math.round(0.9 * length)];
  return movesWithin(profile, profile, start, end).some(({ by, cost }) => Math.abs(by) < length / 4 && cost < 0.02);
}

function movesWithin(before: Profile, after: Profile, start: number, end: number, mayWobble = false): Fit[] {
  const furthest = Math.floor((end - start) * (1 - LEAST_OVERLAP));
  const fits: Fit[] = [];
  for (let by = -furthest; by <= furthest; by++) {
    const fit = by === 0 ? undefined : fitOf(before, after, by, start, end, mayWobble);
    if (fit) fits.push(fit);
  }
  return fits;
}

/** A line agrees when it differs in at most this many places, so that a pointer's highlight or a badge does not matter. */
const MOST_MISFIT = 2;

const isLike = (a: number, b: number): boolean => Math.abs(a - b) <= 0.15 * (a + b) + 2 * NOISE;

function fitOf(
  before: Profile,
  after: Profile,
  by: number,
  start: number,
  end: number,
  mayWobble = false,
): Fit | undefined {
  const [from, to] = [Math.max(start, start - by), Math.min(end, end - by)];
  let [shown, unlike] = [0, 0];
  for (let line = from; line < to; line++) {
    if ((after.marked[line] | before.marked[line + by]) === 0) continue;
    shown++;
    const energy = after.energy[line];
    const at = line + by;
    if (isLike(energy, before.energy[at])) continue;
    if (!mayWobble || !(isLike(energy, before.energy[at - 1]) || isLike(energy, before.energy[at + 1]))) unlike++;
  }
  if (shown < LEAST_EVIDENCE || unlike > (1 - AGREEMENT) * shown) return undefined;
  let [misses, cost, wasOff] = [0, 0, false];
  let run = { from, to: from, evidence: 0 };
  let exact = run;
  for (let line = from; line < to; line++) {
    const isShown = after.marked[line] | before.marked[line + by];
    let misfit = isShown ? after.misfit(line, before, line + by, MOST_MISFIT) : 0;
    cost += misfit;
    if (mayWobble && misfit > 0 && line > from && line < to - 1)
      misfit = Math.min(misfit, ...[-1, 1].map((off) => after.misfit(line, before, line + by + off, MOST_MISFIT)));
    if (misfit > MOST_MISFIT && ++misses > (1 - AGREEMENT) * shown) return undefined;
    if (misfit > 0 && wasOff) run = { from: line + 1, to: line + 1, evidence: 0 };
    else Object.assign(run, { to: line + 1, evidence: run.evidence + isShown });
    if (run.evidence > exact.evidence) exact = run;
    wasOff = misfit > 0;
  }
  if (exact.evidence < Math.max(LEAST_EVIDENCE, EXACT_SHARE * shown)) return undefined;
  return { by, exact, room: end - start, evidence: shown - misses, cost: cost / shown };
}

/** A fit is out when another is much closer, or as close on far more evidence. */
function best(fits: readonly Fit[]): Fit[] {
  const beats = (a: Fit, b: Fit): boolean =>
    (b.cost > 2 * a.cost + 0.1 && 3 * a.evidence > b.evidence) ||
    (a.evidence > 3 * b.evidence && a.cost < 2 * b.cost + 0.5) ||
    (Math.abs(a.by - b.by) <= 2 && a.cost < b.cost);
  return fits.filter((fit) => !fits.some((other) => beats(other, fit))).sort((a, b) => a.cost - b.cost);
}

/** The one shift that can be relied on, if there is one. */
export function provedShift(shifts: readonly Shift[], expected?: number): Shift | undefined {
  const [only] = shifts;
  return shifts.length === 1 && (only.isSure || only.by === 0 || only.by === expected) ? only : undefined;
}
