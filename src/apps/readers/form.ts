import { bottom, centre, containsPoint, grow, right, union, type Box } from '../../core/geometry.js';
import { fieldAround, rowsIn } from '../../layout/field.js';
import { boxAround, groupRows, lineOf, sameRow, within } from '../../layout/lines.js';
import type { Sight } from '../../layout/view.js';
import { lumaOf } from '../../ocr/plane.js';
import type { Line, Word } from '../../ocr/reading.js';
import { doubtsIn, fieldsOf, isWhole, marked } from './fields.js';
import { tickBefore } from './form-ticks.js';
import type { Item, Piece, Reader } from './reader.js';

interface Entry {
  /** The place to click for it. */
  readonly box: Box;
  readonly label: readonly Word[];
  readonly value?: readonly Word[];
  readonly checked?: boolean;
}

/** In heights of a label. */
const FURTHEST_ABOVE = 1.5;
const LOWEST_FIELD = 1.1;
const MOST_WORDS_IN_A_LABEL = 6;

/** Labels, each with its field's value or its tick. */
export const form: Reader<Entry & Piece> = {
  origin: 'up',
  find: (_, area) => [area],
  scan(sight, region) {
    const { ticks, rest } = ticksIn(sight, rowsIn(sight.screen, region).flat());
    const { fields, loose } = fieldsIn(sight, region, rest);
    return [...ticks, ...fields, ...groupRows(loose).flatMap((row) => pairsIn(sight, row))]
      .filter(({ box, label }) => isWhole(union(box, boxAround(label)), region))
      .map((entry) => ({ ...entry, doubts: doubtsIn([...entry.label, ...(entry.value ?? [])]) }));
  },
  assemble: (entries) => ({
    items: groupRows(entries)
      .flat()
      .map((entry) => ({ box: entry.box, item: itemOf(entry) })),
  }),
  tell: (items) =>
    items.map((item) =>
      'checked' in item
        ? `[${item.checked ? 'x' : ' '}] ${marked(item, 'label')}`
        : `${marked(item, 'label')}: ${marked(item, 'value')}`,
    ),
};

function itemOf({ label, value, checked }: Entry): Item {
  const fields = fieldsOf({ label, value });
  const plain = String(fields.label).replace(/[ :*]+$/, '');
  return {
    label: plain,
    ...(value ? { value: fields.value ?? '' } : { checked }),
    ...(fields.doubtful && { doubtful: fields.doubtful }),
  };
}

const isWords = ({ text }: Line): boolean => /\p{L}/u.test(text);

/** A row of choices can be read as one line, with a letter for each tick. */
function ticksIn({ frame }: Sight, lines: readonly Line[]): { ticks: Entry[]; rest: Line[] } {
  const luma = lumaOf(frame);
  const found = lines.flatMap(({ words, box: { y, height } }) =>
    words.flatMap((word, index) => {
      const tick = tickBefore(luma, { ...word.box, y, height });
      const before = index > 0 ? words[index - 1] : undefined;
      const isLetter =
        tick &&
        before &&
        within([tick], before.box).length > 0 &&
        (before.text.length > 1 || word.box.x - right(tick.box) < height / 3);
      return tick && !isLetter ? [{ ...tick, first: word }] : [];
    }),
  );
  const isTick = ({ box }: Word): boolean => found.some((tick) => containsPoint(grow(tick.box, 1), centre(box)));
  const ticks: (Entry & { label: Word[] })[] = [];
  const rest = lines.flatMap(({ words }) => {
    const own: Word[] = [];
    let label = own;
    for (const word of words.filter((each) => !isTick(each))) {
      const tick = found.find(({ first }) => first === word);
      if (tick) ticks.push({ box: tick.box, checked: tick.checked, label: (label = []) });
      label.push(word);
    }
    return own.length > 0 ? [lineOf(own, 1)] : [];
  });
  return { ticks, rest };
}

/** Outlined fields with the label before or over them. A button has its text in its middle. */
function fieldsIn({ screen }: Sight, region: Box, lines: readonly Line[]): { fields: Entry[]; loose: Line[] } {
  const boxes = within(screen.elements, region).filter(
    ({ role, box }) => role === 'box' && box.width > 1.5 * Math.min(box.height, 24),
  );
  const innermost = boxes.filter(
    (outer) => !boxes.some((other) => other.box.width < outer.box.width && within([other], outer.box).length > 0),
  );
  const loose = new Set(lines.filter(({ box }) => !innermost.some((field) => containsPoint(field.box, centre(box)))));
  const fields = innermost.flatMap(({ box, words }): Entry[] => {
    if (words.length > 0 && isCentred(boxAround(words), box)) return [];
    const labels = [...loose].filter((line) => isWords(line) && box.height >= LOWEST_FIELD * line.box.height);
    const isClear = (label: Box): boolean =>
      !innermost.some((other) => sameRow(other.box, label) && other.box.x >= right(label) && other.box.x < box.x);
    const before = labels.findLast((line) => sameRow(line.box, box) && right(line.box) <= box.x && isClear(line.box));
    const above = labels.findLast(({ box: label }) => {
      const gap = box.y - bottom(label);
      return gap >= 0 && gap <= FURTHEST_ABOVE * label.height && Math.abs(label.x - box.x) <= label.height;
    });
    const label = before ?? above;
    if (label) loose.delete(label);
    return label ? [{ box, label: label.words, value: valueOf(words, box) }] : [];
  });
  return { fields, loose: [...loose] };
}

function isCentred(text: Box, box: Box): boolean {
  return Math.abs(centre(text).x - centre(box).x) <= 2 && text.x - box.x > 0.6 * text.height;
}

/** Without the arrow of a list, which may be read as a letter. */
function valueOf(words: readonly Word[], field: Box): Word[] {
  return words.filter(
    ({ text, box }) => !(/^[^\p{L}\p{N}]$|^[vVY]$/u.test(text) && right(field) - box.x < 1.2 * field.height),
  );
}

/** Plain text: a label with a colon and what follows it, or the two halves of a row. */
function pairsIn({ frame, screen }: Sight, row: readonly Line[]): Entry[] {
  return row.flatMap(({ words, box }, index): Entry[] => {
    const colon = words.findIndex(({ text }) => /\D:$/.test(text));
    const label = colon < 0 ? words : words.slice(0, colon + 1);
    if (label.length > MOST_WORDS_IN_A_LABEL || !isWords(row[index])) return [];
    if (label.length < words.length)
      return [{ box: boxAround(words.slice(label.length)), label, value: words.slice(label.length) }];
    const next = row.at(index + 1);
    if (!next || next.text.endsWith(':') || (colon < 0 && row.length > 2)) return [];
    // A field with many lines of text is not listed among the screen's boxes.
    const field = fieldAround(frame, centre(next.box));
    if (field.x <= right(box)) return [{ box: next.box, label, value: next.words }];
    return [
      { box: field, label, value: rowsIn(screen, field).flatMap((lines) => lines.flatMap((line) => line.words)) },
    ];
  });
}
