import type { Frame } from '../../core/frame.js';
import { bottom, boxFromEdges, centre, intersection, right, type Box } from '../../core/geometry.js';
import { colourIn, difference, inkIn, type Rgb } from '../../layout/colours.js';
import { linesIn } from '../../layout/field.js';
import { boxAround, groupRows, keeping, quantile, textHeight, textOf, type Boxed } from '../../layout/lines.js';
import type { Sight } from '../../layout/view.js';
import type { Line, Word } from '../../ocr/reading.js';
import { daysOf, moment, orderOf, UNKNOWN_ORDER } from '../dates/calendar.js';
import { Period } from '../dates/period.js';
import { hasDay, parseStamp } from '../dates/stamp.js';
import { wordsShowing } from '../phrases.js';
import type { RegionRules } from '../profile.js';
import { doubtsIn, fieldsOf, isInitials, isWhole, marked } from './fields.js';
import type { Contents, Piece, Reader, Setting } from './reader.js';

interface ListRow extends Piece {
  readonly words: readonly Word[];
  /** At its right end. */
  readonly time: readonly Word[];
  /** Of its strokes, in text heights. */
  readonly weight: number;
  /** A coloured bar or dot stands at its left. */
  readonly isFlagged: boolean;
  readonly isHighlighted: boolean;
  /** Less than a line's room is left between it and that edge of the region. */
  readonly touches: readonly ('top' | 'bottom')[];
}

/** In text heights: the lines of one entry are closer than this, from top to top. */
const WIDEST_PITCH = 1.85;
const BOLD = 1.22;
const WIDEST_LIST = 60;

/** Entries of one to four lines, such as mails or chats. The profile names their lines. */
export const list: Reader<ListRow> = {
  origin: 'up',

  find(sight, area, rules) {
    const lists = sight.screen.panes.flatMap((pane) => {
      const part = intersection(pane.box, area);
      const lines = part ? linesIn(sight.screen, part) : [];
      const unit = textHeight(lines);
      if (!part || part.width < 12 * unit || part.width > WIDEST_LIST * unit || lines.length === 0) return [];
      const head = wordsShowing(lines, rules.under).find(({ box }) => box.y < part.y + 8 * unit);
      const box = head ? boxFromEdges(part.x, bottom(head.box) + (unit >> 1), right(part), bottom(part)) : part;
      const timed = scanList(sight, box, rules).filter(({ time }) => time.length > 0).length;
      return timed > 0 || head ? [{ box, score: timed + (head ? 0.5 : 0) }] : [];
    });
    return lists.sort((a, b) => b.score - a.score).map(({ box }) => box);
  },

  scan: (sight, box, { rules }) => scanList(sight, box, rules),
  assemble,

  span(from, to, setting) {
    const period = new Period(from, to, setting);
    return {
      // Pinned entries and other sort orders leave no place after which all is older.
      endsIn: () => false,
      keep: (contents) => ({
        ...contents,
        items: contents.items.filter(({ item }) => !period.isBefore(item.at) && !period.isAfter(item.at)),
      }),
    };
  },

  tell: (items) =>
    items.map((item) => {
      const texts = Object.keys(item).filter((field) => typeof item[field] === 'string' && field !== 'at');
      const states = ['unread', 'selected'].filter((state) => item[state]);
      return [...texts.map((field) => marked(item, field)), ...states.map((state) => `(${state})`)].join(' | ');
    }),
};

function scanList({ frame, screen }: Sight, box: Box, rules: RegionRules): ListRow[] {
  const lines = linesIn(screen, box).filter((line) => isWhole(line.box, box));
  const unit = fontSize(lines);
  const start = textStart(lines, unit);
  const ground = colourIn(frame, box);
  const furniture = new Set(wordsShowing(lines, rules.ignore));
  // Initials, tick boxes and the titles of sections begin further left.
  const isText = ({ box: { x } }: Word): boolean => x > start - unit / 2;
  const kept = lines
    .filter(({ words: [first] }) => isText(first) || isInitials(first))
    .flatMap((line) => keeping(line, (word) => isText(word) && !furniture.has(word)));
  return groupRows(kept).flatMap((row): ListRow[] => {
    const [words, time] = splitOffTime(
      row.flatMap((line) => line.words),
      box,
      unit,
    );
    if (words.length === 0 || words[0].box.x > start + 3 * unit) return [];
    const extent = boxAround([...words, ...time]);
    const fill = colourIn(frame, boxFromEdges(start, extent.y - 2, right(box) - 2 * unit, bottom(extent) + 2));
    return [
      {
        box: extent,
        doubts: doubtsIn([...words, ...time]),
        words,
        time,
        weight: inkIn(frame, boxAround(words), fill).weight,
        isFlagged: hasFlag(
          frame,
          boxFromEdges(box.x - 2, extent.y, start - unit / 2, bottom(extent) + (unit >> 1)),
          unit,
          fill,
        ),
        isHighlighted: difference(fill, ground) >= 3.5,
        touches: [
          ...(extent.y - box.y < unit ? (['top'] as const) : []),
          ...(bottom(box) - bottom(extent) < 1.6 * unit ? (['bottom'] as const) : []),
        ],
      },
    ];
  });
}

/** The height of a line with hanging letters. */
const fontSize = (lines: readonly Boxed[]): number =>
  quantile(
    lines.map(({ box }) => box.height),
    0.8,
  );

/** The column at which most lines begin; with a tie, the further right. */
function textStart(lines: readonly Line[], unit: number): number {
  const starts = lines
    .filter(({ text }) => !parseStamp(text))
    .flatMap(({ words }) => words.find((word) => !isInitials(word))?.box.x ?? []);
  const support = (x: number): number => starts.filter((other) => Math.abs(other - x) <= unit / 4).length;
  return starts.toSorted((a, b) => support(b) - support(a) || b - a).at(0) ?? 0;
}

/** Whatever stands far off at the right and is no time is an icon or a badge. */
function splitOffTime(words: readonly Word[], box: Box, unit: number): [readonly Word[], readonly Word[]] {
  const isApart = (index: number, heights: number): boolean =>
    index > 0 &&
    words[index].box.x - right(words[index - 1].box) > heights * unit &&
    words[index].box.x > centre(box).x;
  const at = words.findIndex((_, index) => isApart(index, 0.6) && parseStamp(textOf(words.slice(index))));
  const before = at < 0 ? words : words.slice(0, at);
  const end = before.findIndex((_, index) => isApart(index, 2.5));
  const rest = end < 0 ? [] : before.slice(end);
  const time = at < 0 ? (/\d\W?\d/.test(textOf(rest)) ? rest : []) : words.slice(at);
  return [end < 0 ? before : before.slice(0, end), time];
}

/** The first thing drawn from the left is narrow and strongly coloured. An avatar is wide. */
function hasFlag(frame: Frame, margin: Box, unit: number, fill: Rgb): boolean {
  const isColoured = (x: number): boolean => inkIn(frame, { ...margin, x, width: 1 }, fill).coloured > 0.12;
  const columns = Array.from({ length: Math.min(margin.width, 3 * unit) }, (_, index) =>
    Number(isColoured(margin.x + index)),
  );
  const [, before = '', flag = ''] = /^(0*)(1+)00/.exec(columns.join('')) ?? [];
  return flag.length >= 2 && flag.length <= 0.7 * unit && before.length <= 1.6 * unit;
}

function intoEntries(rows: readonly ListRow[]): ListRow[][] {
  const pitches = rows.map(({ box }, index) => (index > 0 ? box.y - rows[index - 1].box.y : Infinity));
  const widest = WIDEST_PITCH * fontSize(rows);
  const limit = Math.min(
    widest,
    1.25 *
      quantile(
        pitches.filter((pitch) => pitch < widest),
        0.5,
      ),
  );
  const entries: ListRow[][] = [];
  rows.forEach((row, index) => (pitches[index] < limit ? entries[entries.length - 1].push(row) : entries.push([row])));
  return entries;
}

function assemble(rows: readonly ListRow[], setting: Setting): Contents {
  const { fields } = setting.rules;
  const names = fields.length > 0 ? fields : ['text'];
  const entries = intoEntries(rows);
  const usualLength = quantile(
    entries.map(({ length }) => length),
    0.6,
  );
  const lineOfTime = (entry: readonly ListRow[]): number => entry.findIndex(({ time }) => time.length > 0);
  const usualLineOfTime = quantile(entries.map(lineOfTime), 0.6);
  // With three lines to an entry, fewer and no time is a banner or a group's title.
  const real = entries.filter((entry) => {
    const isCutOff =
      entry.length < usualLength &&
      (lineOfTime(entry) < 0 || lineOfTime(entry) !== usualLineOfTime) &&
      ((entry === entries[0] && entry[0].touches.includes('top')) ||
        (entry === entries.at(-1) && entry[entry.length - 1].touches.includes('bottom')));
    return !isCutOff && (names.length < 3 || lineOfTime(entry) >= 0 || entry.length >= names.length);
  });
  const regular = quantile(
    real.map(([first]) => first.weight),
    0.3,
  );
  const stamps = real.map((entry) => parseStamp(textOf(entry.flatMap(({ time }) => time))));
  const order = orderOf(
    stamps.flatMap((stamp) => stamp ?? []),
    setting,
  );
  const days = stamps.map((stamp) => (stamp ? daysOf(hasDay(stamp) ? stamp : { daysAgo: 0 }, setting.now, order) : []));

  const items = real.map((entry, index) => {
    const lines = names.map(
      (name, line) =>
        [
          name,
          (line === names.length - 1 ? entry.slice(line) : entry.slice(line, line + 1)).flatMap(({ words }) => words),
        ] as const,
    );
    const cut = lines.filter(([, words]) => /\.{2,3}$/.test(textOf(words))).map(([name]) => name);
    const item = {
      ...fieldsOf({ ...Object.fromEntries(lines), time: entry.flatMap(({ time }) => time) }),
      ...(days[index].length === 1 && { at: moment(days[index][0], stamps[index]?.minutes) }),
      unread: entry.some(({ isFlagged }) => isFlagged) || (real.length > 2 && entry[0].weight > BOLD * regular),
      selected: entry.every(({ isHighlighted }) => isHighlighted),
      ...(cut.length > 0 && { cut }),
    };
    return { item, box: boxAround(entry[0].words.map(({ box }) => ({ box: { ...box, y: entry[0].box.y } }))) };
  });
  return { items, notes: days.some(({ length }) => length > 1) ? [UNKNOWN_ORDER] : [] };
}
