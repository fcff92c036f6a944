import { rowsIn } from '../../layout/field.js';
import { boxAround } from '../../layout/lines.js';
import { doubtsIn, fieldsOf, isWhole, marked } from './fields.js';
import type { Word } from '../../ocr/reading.js';
import type { Piece, Reader } from './reader.js';

interface TextRow extends Piece {
  readonly words: readonly Word[];
}

/** Rows of text, as in a document. */
export const text: Reader<TextRow> = {
  origin: 'up',
  find: (_, area) => [area],
  scan: ({ screen }, box) =>
    rowsIn(screen, box)
      .map((row) => row.flatMap(({ words }) => words))
      .map((words) => ({ box: boxAround(words), words, doubts: doubtsIn(words) }))
      .filter((row) => isWhole(row.box, box)),
  assemble: (rows) => ({ items: rows.map(({ box, words }) => ({ box, item: fieldsOf({ text: words }) })) }),
  tell: (items) => items.map((item) => marked(item, 'text')),
};
