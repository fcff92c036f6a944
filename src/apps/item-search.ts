import type { ItemQuery } from '../layout/names.js';
import type { Element } from '../layout/screen.js';
import { fold } from '../layout/search.js';
import type { Contents, Item } from './readers/reader.js';

/** OCR leaves emoji out, and many fonts draw I like l, and O like 0. */
function spellings(text: string): string[] {
  const bare = text.replace(/\p{Extended_Pictographic}|\uFE0F/gu, '');
  return [bare, bare.replace(/[I|]/g, 'l').replaceAll('O', '0')].map(fold);
}

interface Field {
  readonly name: string;
  readonly text: string;
  readonly isCut: boolean;
}

function fieldsIn(item: Item): Field[] {
  return Object.entries(item).flatMap(([name, value]) => {
    if (typeof value === 'string') return [{ name, text: value, isCut: item.cut?.includes(name) ?? false }];
    return name === 'cells' ? (value as string[]).map((text) => ({ name, text, isCut: false })) : [];
  });
}

function holds({ text, isCut }: Field, value: string, mayBeCut: boolean): boolean {
  const wanted = spellings(value);
  return spellings(text).some((shown, index) => {
    const start = shown.replace(/ ?\.{1,3}$/, '');
    return start !== '' && (shown === wanted[index] || (mayBeCut && isCut && wanted[index].startsWith(start)));
  });
}

/** `key` is the field that an item goes by. One that is cut short matches what begins so, if no item matches whole. */
export function elementsFor({ items }: Contents, { value, also, state }: ItemQuery, key?: string): Element[] {
  const matching = (mayBeCut: boolean): Contents['items'] =>
    items.filter(({ item }) => {
      const fields = fieldsIn(item);
      return (
        (value === '' || fields.some((field) => field.name === (key ?? field.name) && holds(field, value, mayBeCut))) &&
        (!also || fields.some((field) => holds(field, also, mayBeCut)))
      );
    });
  const whole = matching(false);
  return (whole.length > 0 ? whole : matching(true))
    .filter(({ item }) => state === undefined || item[state] === true)
    .map(({ item, box }) => ({
      role: 'item',
      box,
      confidence: 1,
      words: fieldsIn(item).map(({ text }) => ({ text, box, uncertain: item.doubtful !== undefined })),
    }));
}
