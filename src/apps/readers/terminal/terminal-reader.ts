import type { Contents, Item, Reader } from '../reader.js';
import { readByGlyphs } from './by-glyphs.js';
import { loadFonts } from './font-file.js';
import { scanRows, type TerminalRow } from './rows.js';
import { findTextAreas } from './text-area.js';

/** An item for each row, with the blank rows between them. */
function assemble(rows: readonly TerminalRow[]): Contents {
  const items = rows.flatMap(({ box, cell, text, doubts }, index) => {
    const blanks = index === 0 ? 0 : Math.round((box.y - rows[index - 1].box.y) / cell.height) - 1;
    const item: Item = { text, ...(doubts > 0 && { doubtful: ['text'] }) };
    const above = Array.from({ length: blanks }, (_, blank) => ({
      item: { text: '' },
      box: { ...box, y: Math.round(box.y - (blanks - blank) * cell.height) },
    }));
    return [...above, { item, box }];
  });
  return { items };
}

export const terminalReader: Reader<TerminalRow> = {
  origin: 'down',
  find: findTextAreas,
  scan: scanRows,
  refine: async (rows, { frame }) => readByGlyphs(rows, frame, await loadFonts()),
  assemble,
  tell: (items) => items.map(({ text, doubtful }) => `${String(text)}${doubtful ? ' [?]' : ''}`),
};
