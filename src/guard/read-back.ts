import type { Box } from '../core/geometry.js';
import { plainPunctuation } from '../core/text.js';
import { rowsIn } from '../layout/field.js';
import type { Screen } from '../layout/screen.js';

/** What stands before a character. After a `break`, a space may or may not have been swallowed by the wrap. */
type Gap = 'none' | 'space' | 'break';

/** Text as its visible characters, each with the gap before it and the row that it is in. */
interface Spelling {
  readonly characters: string;
  readonly gaps: readonly Gap[];
  readonly rows: readonly number[];
}

/** Many fonts draw these alike. No lost Shift and no other layout turns one into the other. */
const alike = (text: string): string =>
  plainPunctuation(text.normalize('NFC')).replace(/[I|]/g, 'l').replaceAll('O', '0');

function spell(rows: readonly (readonly string[])[]): Spelling {
  const spelling = { characters: '', gaps: [] as Gap[], rows: [] as number[] };
  rows.forEach((lines, row) => {
    for (const line of lines) {
      (alike(line).match(/\S+/g) ?? []).forEach((word, index) => {
        spelling.characters += word;
        for (let at = 0; at < word.length; at++) {
          spelling.gaps.push(at > 0 ? 'none' : index > 0 ? 'space' : 'break');
          spelling.rows.push(row);
        }
      });
    }
  });
  return spelling;
}

const spellingIn = (screen: Screen, field: Box): Spelling =>
  spell(rowsIn(screen, field).map((row) => row.map(({ text }) => text)));

/** Where `wanted` starts in `shown`, with its spaces and line breaks in place. */
function placesOf(wanted: Spelling, shown: Spelling): number[] {
  const places: number[] = [];
  for (
    let at = shown.characters.indexOf(wanted.characters);
    at >= 0;
    at = shown.characters.indexOf(wanted.characters, at + 1)
  ) {
    if (wanted.gaps.every((gap, index) => index === 0 || [gap, 'break'].includes(shown.gaps[at + index])))
      places.push(at);
  }
  return places;
}

export interface FieldState {
  readonly screen: Screen;
  readonly field: Box;
}

/** Whether the field shows `text` once more than it did, with nothing stuck to it that was not there before. */
export function showsAdded(text: string, before: FieldState, after: FieldState): boolean {
  const wanted = spell(text.split('\n').map((line) => [line]));
  if (wanted.characters === '') return false;
  const [old, fresh] = [before, after].map(({ screen, field }) => spellingIn(screen, field));
  const cleanPlaces = (shown: Spelling): number[] =>
    placesOf(wanted, shown).filter((start) => {
      const end = start + wanted.characters.length;
      let [from, to] = [start, end];
      while (shown.gaps[from] === 'none') from--;
      while (shown.gaps[to] === 'none') to++;
      const stuck = shown.characters.slice(from, start) + shown.characters.slice(end, to);
      return shown === old || (old.characters.includes(stuck) && (stuck === '' || isWordOf(old, stuck)));
    });
  return cleanPlaces(fresh).length > cleanPlaces(old).length;
}

function isWordOf({ characters, gaps }: Spelling, word: string): boolean {
  return gaps.some((gap, at) => gap !== 'none' && characters.startsWith(word, at) && gaps[at + word.length] !== 'none');
}

/** Whether the field shows `text` and nothing else, but for icons and a unit that stand apart in its first row. */
export function showsOnly(text: string, before: FieldState, after: FieldState): boolean {
  const wanted = spell(text.split('\n').map((line) => [line]));
  const [old, fresh] = [before, after].map(({ screen, field }) => spellingIn(screen, field));
  if (wanted.characters === '') return !/[\p{L}\p{N}]/u.test(fresh.characters);
  const isFurniture = (from: number, to: number): boolean => {
    const rest = fresh.characters.slice(from, to);
    return (
      !/[\p{L}\p{N}]/u.test(rest) ||
      (fresh.rows[to - 1] === 0 && old.characters.includes(rest) && old.characters !== rest)
    );
  };
  return placesOf(wanted, fresh).some((start) => {
    const [end, all] = [start + wanted.characters.length, fresh.characters.length];
    return (
      fresh.rows[start] === 0 &&
      fresh.gaps[start] === 'break' &&
      (end === all || fresh.gaps[end] === 'break') &&
      isFurniture(0, start) &&
      isFurniture(end, all)
    );
  });
}
