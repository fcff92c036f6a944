import type { ItemQuery } from '../layout/names.js';
import type { Element } from '../layout/screen.js';
import { fold } from '../layout/search.js';
import type { Contents, Item } from './readers/reader.js';

/** Many fonts draw these alike, and OCR leaves emoji out. */
const plain = (text: string): string =>
  fold(text.replace(/[\p{Extended_Pictographic}\uFE0F]/gu, ''))
    .replace(/[i|]/g, 'l')
    .replaceAll('o', '0');

function textsOf(item: Item): { text: string; isCut: boolean }[] {
  return Object.entries(item).flatMap(([field, value]) => {
    if (typeof value === 'string') return [{ text: value, isCut: item.cut?.includes(field) ?? false }];
    return field === 'cells' ? (value as string[]).map((text) => ({ text, isCut: false })) : [];
  });
}

/** A field that is cut short matches whatever begins as it does, but only if no item matches whole. */
export function elementsFor({ items }: Contents, { values, state }: ItemQuery): Element[] {
  const wanted = values.map(plain).filter(Boolean);
  const matching = (mayBeCut: boolean): Contents['items'] =>
    items.filter(({ item }) =>
      wanted.every((value) =>
        textsOf(item).some(({ text, isCut }) => {
          const start = plain(text).replace(/ ?\.{1,3}$/, '');
          return plain(text) === value || (mayBeCut && isCut && start !== '' && value.startsWith(start));
        }),
      ),
    );
  const whole = matching(false);
  return (whole.length > 0 ? whole : matching(true))
    .filter(({ item }) => state === undefined || item[state] === true)
    .map(({ item, box }) => ({
      role: 'item',
      box,
      confidence: 1,
      words: textsOf(item).map(({ text }) => ({ text, box, uncertain: item.doubtful !== undefined })),
    }));
}
