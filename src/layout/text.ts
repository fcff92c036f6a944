import type { Box } from '../core/geometry.js';
import type { Word } from '../ocr/reading.js';
import { boxAround, lineOf, within } from './lines.js';
import type { Block, Pane, Row } from './screen.js';

/** Follows a word that may be misread. */
export const DOUBT_MARK = '[?]';

type Spelling = (words: readonly Word[]) => string;

export const withDoubts: Spelling = (words) =>
  words.map(({ text, uncertain }) => (uncertain ? text + DOUBT_MARK : text)).join(' ');

export function rowText(kind: Block['kind'], row: Row, spell: Spelling): string {
  const texts = row.map(({ words }) => spell(words));
  return kind === 'table' ? `| ${texts.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |` : texts.join('  ');
}

/** One row to a line, with an empty line between blocks. */
export function blocksText(blocks: readonly Block[], spell: Spelling): string {
  return blocks.map(({ kind, rows }) => rows.map((row) => rowText(kind, row, spell)).join('\n')).join('\n\n');
}

/** The panes with only the words in `region`. Rows, columns and panes with nothing in it are left out. */
export function clipPanes(panes: readonly Pane[], region: Box): Pane[] {
  return panes
    .map((pane) => ({ ...pane, blocks: pane.blocks.flatMap((block) => clipBlock(block, region)) }))
    .filter(({ blocks }) => blocks.length > 0);
}

function clipBlock({ kind, rows }: Block, region: Box): Block[] {
  const clipped = rows
    .map((row) =>
      row.map((line) => {
        const words = within(line.words, region);
        return words.length > 0 ? lineOf(words, line.confidence) : { ...line, text: '', words };
      }),
    )
    .filter((row) => row.some(({ text }) => text));
  if (clipped.length === 0) return [];
  const filled = clipped[0].map((_, column) => kind === 'table' && clipped.some((row) => row[column].text));
  const kept = clipped.map((row) => row.filter(({ text }, column) => text || filled[column]));
  return [{ kind, box: boxAround(kept.flat()), rows: kept }];
}
