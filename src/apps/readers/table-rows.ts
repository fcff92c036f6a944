/** Rows of cells as items, for the readers of tables and of sheets. */
import { groupRows, textOf } from '../../layout/lines.js';
import { DOUBT_MARK } from '../../layout/text.js';
import type { Word } from '../../ocr/reading.js';
import { doubtsIn } from './fields.js';
import type { Item } from './reader.js';

export interface CellText {
  readonly text: string;
  readonly doubtful?: boolean;
  readonly cut?: boolean;
}

const CUT_MARK = '[cut]';

const fieldOf = (column: number): string => `cells.${column}`;

/** Of a cell that has ink in it, so no words at all are a doubt too. */
export function cellText(words: readonly Word[]): CellText {
  return { text: textOf(groupRows(words).flat()), doubtful: words.length === 0 || doubtsIn(words) > 0 };
}

export function rowItem(cells: readonly (CellText | undefined)[]): Item {
  const [doubtful, cut] = (['doubtful', 'cut'] as const).map((flag) =>
    cells.flatMap((cell, column) => (cell?.[flag] ? [fieldOf(column)] : [])),
  );
  return {
    cells: cells.map((cell) => cell?.text ?? ''),
    ...(doubtful.length > 0 && { doubtful }),
    ...(cut.length > 0 && { cut }),
  };
}

export function cellsOf({ cells, doubtful, cut }: Item): CellText[] {
  return (cells as readonly string[]).map((text, column) => ({
    text,
    doubtful: doubtful?.includes(fieldOf(column)),
    cut: cut?.includes(fieldOf(column)),
  }));
}

export function rowLine(cells: readonly CellText[]): string {
  const texts = cells.map(
    ({ text, doubtful, cut }) => text.replaceAll('|', '\\|') + (doubtful ? DOUBT_MARK : '') + (cut ? CUT_MARK : ''),
  );
  return `| ${texts.join(' | ')} |`;
}
