import {
  area,
  bottom,
  centre,
  containsPoint,
  grow,
  overlapX,
  overlapY,
  right,
  union,
  type Box,
  type Point,
} from '../core/geometry.js';
import type { Line, Word } from '../ocr/reading.js';
import { cover, edgesBetween, passes, THICKNESS, type Edge } from './edges.js';
import type { Row } from './screen.js';

export interface Boxed {
  readonly box: Box;
}

/** `items` must not be empty. */
export function boxAround(items: readonly Boxed[]): Box {
  return items.map(({ box }) => box).reduce(union);
}

export function within<T extends Boxed>(items: readonly T[], box: Box): T[] {
  return items.filter((item) => containsPoint(box, centre(item.box)));
}

export function smallestAt<T extends Boxed>(items: readonly T[], point: Point, margin = 0): T | undefined {
  return items
    .filter(({ box }) => containsPoint(grow(box, margin), point))
    .sort((a, b) => area(a.box) - area(b.box))
    .at(0);
}

export function partition<T>(items: readonly T[], isFirst: (item: T) => boolean): [T[], T[]] {
  const parts: [T[], T[]] = [[], []];
  for (const item of items) parts[isFirst(item) ? 0 : 1].push(item);
  return parts;
}

/** The value that `share` of the values lie below; 0 when there are none. */
export function quantile(values: readonly number[], share: number): number {
  return (
    Float64Array.from(values)
      .sort()
      .at(Math.floor(values.length * share)) ?? 0
  );
}

export function textHeight(lines: readonly Line[]): number {
  return quantile(
    lines.map(({ box }) => box.height),
    0.5,
  );
}

export function textOf(words: readonly Word[]): string {
  return words.map(({ text }) => text).join(' ');
}

export function lineOf(words: readonly Word[], confidence: number): Line {
  return { text: textOf(words), box: boxAround(words), confidence, words };
}

/** The line with only some of its words; none if no word is left. */
export function keeping(line: Pick<Line, 'words' | 'confidence'>, keeps: (word: Word) => boolean): Line[] {
  const words = line.words.filter(keeps);
  return words.length > 0 ? [lineOf(words, line.confidence)] : [];
}

export function sameRow(a: Box, b: Box): boolean {
  return overlapY(a, b) * 2 > Math.min(a.height, b.height);
}

/** From top to bottom. */
export function groupRows<T extends Boxed>(lines: readonly T[]): T[][] {
  const rows: T[][] = [];
  for (const line of lines.toSorted((a, b) => a.box.y + bottom(a.box) - b.box.y - bottom(b.box))) {
    const row = rows.at(-1);
    const fits =
      row && sameRow(row[0].box, line.box) && row.every(({ box }) => overlapX(box, line.box) < line.box.height);
    if (fits) row.push(line);
    else rows.push([line]);
  }
  return rows.map((row) => row.sort((a, b) => a.box.x - b.box.x));
}

export function splitLine(line: Line, isBreak: (before: Box, after: Box) => boolean): Line[] {
  const parts: Word[][] = [];
  line.words.forEach((word, index) => {
    if (index === 0 || isBreak(line.words[index - 1].box, word.box)) parts.push([]);
    parts[parts.length - 1].push(word);
  });
  return parts.length > 1 ? parts.map((words) => lineOf(words, line.confidence)) : [line];
}

/** OCR joins close neighbours into one line even with a rule between them, and may read a bit of the rule as a letter. */
export function splitAtRules(line: Line, vertical: readonly Edge[]): Line[] {
  const { y, height } = line.box;
  // A caret is too short to count as a rule.
  const hasRule = (from: number, to: number, minCover: number): boolean =>
    edgesBetween(vertical, from, to).some(
      (edge) => edge.end - edge.start > 3 * height && cover(edge, y, bottom(line.box)) >= minCover,
    );
  const words = line.words.filter(({ box }) => box.width > THICKNESS || !hasRule(box.x, right(box) - 1, -height));
  if (words.length === 0) return [];
  const rest = words.length < line.words.length ? lineOf(words, line.confidence) : line;
  return splitLine(rest, (before, after) => hasRule(right(before), after.x, 0));
}

/** Whether a rule or a change of background runs between the two rows, at `x`. */
export function isRuledOff(a: Row, b: Row, x: number, horizontal: readonly Edge[]): boolean {
  const [from, to] = [centre(a[0].box).y, centre(b[0].box).y];
  // A codec leaves a straight halo along a line of text, but never a longer one than the line.
  const minLength = Math.max(a[0].box.width, b[0].box.width) + 2 * THICKNESS;
  return edgesBetween(horizontal, Math.min(from, to), Math.max(from, to)).some(
    (edge) => passes(edge, x) && edge.end - edge.start > minLength,
  );
}
