import { distance } from 'fastest-levenshtein';
import { intersection, right } from '../../../core/geometry.js';
import { quantile, textOf } from '../../../layout/lines.js';
import type { Word } from '../../../ocr/reading.js';
import { UNKNOWN_ORDER } from '../../dates/calendar.js';
import { doubtsIn, marked } from '../fields.js';
import type { Contents, Item, Reader, Setting } from '../reader.js';
import { groundOf } from './bubbles.js';
import { groupThread, type Entry } from './group.js';
import { parseHeader } from './header.js';
import { scanThread, type ThreadPiece, type ThreadRow } from './scan.js';
import { spanOfThread } from './span.js';
import { threadIn, wholeHeightOf, wholeWidthOf } from './thread-box.js';
import { timesOf } from './times.js';

const NARROWEST_THREAD = 280;
const NOBODY: { name: string | null; isDoubtful: boolean } = { name: null, isDoubtful: false };

/** A conversation in bubbles or cards, oldest first. */
export const messages: Reader<ThreadPiece> = {
  origin: 'down',

  find(sight, area, rules) {
    const parts = sight.screen.panes.flatMap(({ box }) => intersection(box, area) ?? []);
    const threads = parts.flatMap((part) => {
      if (Math.min(part.width, 2 * part.height) < NARROWEST_THREAD) return [];
      const ground = groundOf(sight.frame, part);
      const band = wholeWidthOf(sight.frame, part, ground, area);
      if (band.width < NARROWEST_THREAD) return [];
      const whole = wholeHeightOf(sight.frame, band, parts, ground.colour);
      const { box, hasHint } = threadIn(sight, whole, ground.colour, rules);
      const entries = groupThread(scanThread(sight, box, ground.colour, rules), rules);
      const heads = entries.flatMap((entry) => (entry.kind === 'divider' || !entry.header ? [] : [entry.header]));
      // A list's title over its selected row looks like a name over a bubble.
      const isSure = heads.length > 1 || heads.some(({ stamp }) => stamp) || entries.some(({ kind }) => kind === 'own');
      const score = isSure ? entries.filter(({ kind }) => kind !== 'event').length : 0;
      return score > 0 || hasHint ? [{ box, score: (score + 1) * box.width }] : [];
    });
    return threads.sort((a, b) => b.score - a.score).map(({ box }) => box);
  },

  scan: (sight, box, { rules }) => scanThread(sight, box, groundOf(sight.frame, box).colour, rules),
  assemble,

  span: spanOfThread,

  tell: (items) =>
    items.flatMap((item) => {
      const when = typeof item.at === 'string' ? marked(item, 'at').replace('T', ' ') : marked(item, 'time');
      const marks = [
        item.edited && 'edited',
        item.reactions && `${String(item.reactions)} reactions`,
        item.cut && 'partly out of view',
      ].filter(Boolean);
      const who = item.event ? '(notice)' : marked(item, 'sender') || '(sender out of view)';
      const [first, ...rest] = marked(item, 'text').split('\n');
      return [
        `${[when, who, marks.length > 0 && `(${marks.join(', ')})`].filter(Boolean).join(' ')}: ${first}`,
        // Indented, so that no line of a message can pose as another message.
        ...rest.map((line) => `  ${line}`),
        ...['quote', 'attachment'].flatMap((field) => (item[field] ? [`  [${field}] ${marked(item, field)}`] : [])),
      ];
    }),
};

function assemble(pieces: readonly ThreadPiece[], setting: Setting): Contents {
  const entries = groupThread(pieces, setting.rules);
  const times = timesOf(entries, setting);
  const rows = pieces.filter((piece) => piece.kind === 'row');
  const [spell, textOfRows] = [
    speller(entries.flatMap((entry) => ('header' in entry && entry.header ? [entry.header.name] : []))),
    joiner(rows),
  ];
  let sender = NOBODY;

  const items = entries.flatMap((entry, index) => {
    if (entry.kind === 'divider') {
      sender = NOBODY;
      return [];
    }
    const { kind, header, box, reactions, isCut } = entry;
    if (kind !== 'other') sender = { name: kind === 'own' ? 'me' : null, isDoubtful: false };
    else if (header?.name.length) sender = spell(header.name);
    else if (sender.name === 'me' || header?.time.length) sender = NOBODY;
    const { at, isDoubtful } = times[index];
    const inset = insetOf(entry, setting);
    const doubtful = Object.entries({
      sender: sender.isDoubtful,
      time: header !== undefined && header.time.length > 0 && (!header.stamp || doubtsIn(header.time) > 0),
      at: isDoubtful,
      // A bubble in which nothing was read holds a picture, an emoji, or text that was missed.
      text: entry.rows.length + entry.inset.length === 0 || entry.rows.some(({ words }) => doubtsIn(words) > 0),
      ...Object.fromEntries(Object.keys(inset).map((field) => [field, doubtsIn(entry.inset.flat()) > 0])),
    }).flatMap(([field, is]) => (is ? [field] : []));
    const item: Item = {
      sender: sender.name,
      time: header?.time.length ? textOf(header.time) : null,
      ...(at !== undefined && { at }),
      text: textOfRows(entry.rows),
      own: kind === 'own',
      ...inset,
      ...(kind === 'event' && { event: true }),
      ...(header?.edited && { edited: true }),
      ...(reactions > 0 && { reactions }),
      ...(doubtful.length > 0 && { doubtful }),
      ...(isCut && { cut: ['text'] }),
    };
    return [{ item, box }];
  });
  return { items, notes: times.some(({ isAmbiguous }) => isAmbiguous) ? [UNKNOWN_ORDER] : [] };
}

/** A box with a header of its own is a quote. */
function insetOf({ inset }: Entry, { rules }: Setting): Partial<Record<'quote' | 'attachment', string>> {
  if (inset.length === 0) return {};
  const { name, time, stamp } = parseHeader(inset[0], false, rules.edited);
  if (!stamp) return { attachment: textOf(inset.flat()) };
  return { quote: `${textOf(name)}, ${textOf(time)}: ${textOf(inset.slice(1).flat())}` };
}

/** A name stands over many messages. Where one sighting is doubtful, the sure ones that it nearly matches settle it. */
function speller(
  names: readonly (readonly Word[])[],
): (name: readonly Word[]) => { name: string; isDoubtful: boolean } {
  const sure = [...new Set(names.filter((name) => doubtsIn(name) === 0).map(textOf))];
  return (words) => {
    const name = textOf(words);
    const near = doubtsIn(words) === 0 ? [name] : sure.filter((other) => distance(other, name) <= name.length / 6);
    return near.length === 1 ? { name: near[0], isDoubtful: false } : { name, isDoubtful: true };
  };
}

/** A line was wrapped when the next one's first word would not have fitted in the widest line of the thread. */
function joiner(all: readonly ThreadRow[]): (rows: readonly ThreadRow[]) => string {
  const unit = quantile(
    all.map(({ box }) => box.height),
    0.5,
  );
  const widest = all.reduce((most, { box }) => Math.max(most, box.width), 25 * unit);
  return (rows) => {
    const left = rows.reduce((least, { box }) => Math.min(least, box.x), Infinity);
    return rows
      .map((row, index) => {
        const before = index > 0 ? rows[index - 1].box : undefined;
        if (!before) return textOf(row.words);
        const isFull = right(before) - left + 3 * unit + row.words[0].box.width > widest;
        return (isFull && row.box.y - before.y < 2 * unit ? ' ' : '\n') + textOf(row.words);
      })
      .join('');
  };
}
