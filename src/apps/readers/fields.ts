/** What readers share. */
import { bottom, type Box } from '../../core/geometry.js';
import { textOf } from '../../layout/lines.js';
import { DOUBT_MARK } from '../../layout/text.js';
import type { Word } from '../../ocr/reading.js';
import type { Item } from './reader.js';

export const doubtsIn = (words: readonly Word[]): number => words.filter(({ uncertain }) => uncertain).length;

/** Text that touches the top or the bottom of its region may go on beyond it. */
export const isWhole = (text: Box, region: Box): boolean => text.y > region.y + 1 && bottom(text) < bottom(region);

/** An item of these fields. Those without words are left out. */
export function fieldsOf(fields: Readonly<Record<string, readonly Word[] | undefined>>): Item {
  const shown = Object.entries(fields).flatMap(([name, words]) => (words?.length ? [{ name, words }] : []));
  const doubtful = shown.filter(({ words }) => doubtsIn(words) > 0).map(({ name }) => name);
  return {
    ...Object.fromEntries(shown.map(({ name, words }) => [name, textOf(words)])),
    ...(doubtful.length > 0 && { doubtful }),
  };
}

/** A field as a reply shows it; empty when the item has none. */
export function marked(item: Item, field: string): string {
  return `${String(item[field] ?? '')}${item.doubtful?.includes(field) ? DOUBT_MARK : ''}`;
}

/** What an avatar without a picture reads as, with its badge. */
export const isInitials = ({ text }: { readonly text: string }): boolean => /^\P{Ll}{1,4}$/u.test(text);
