import { centre, containsPoint, overlapX, overlapY, type Box } from '../core/geometry.js';
import type { Line } from '../ocr/reading.js';
import { boxAround, textOf } from './lines.js';
import type { Pane } from './screen.js';
import { rowText, withDoubts } from './text.js';

/** Rows of text in reading order, with their doubtful words marked. */
export interface TextChanges {
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

interface TouchedRow {
  /** The words alone, so that a row is the same whether or not it counts as part of a table. */
  readonly key: string;
  readonly text: string;
  readonly lines: readonly Line[];
}

/** Rows that came and went. A row whose pixels did not change is left out however it reads, and so is one that moved. */
export function textChanges(before: readonly Pane[], after: readonly Pane[], changed: readonly Box[]): TextChanges {
  const [old, fresh] = [before, after].map((panes) => touchedRows(panes, changed));
  return { added: without(fresh, old), removed: without(old, fresh) };
}

function touchedRows(panes: readonly Pane[], changed: readonly Box[]): TouchedRow[] {
  return panes.flatMap((pane) => {
    const inPane = changed.filter((box) => overlapX(box, pane.box) > 0);
    return pane.blocks.flatMap(({ kind, rows }) =>
      rows
        .filter((row) => {
          const rowBox = boxAround(row);
          return inPane.some((box) => overlapY(box, rowBox) > 0);
        })
        .map((row) => ({
          key: textOf(row.flatMap(({ words }) => words)),
          text: rowText(kind, row, withDoubts),
          lines: row,
        })),
    );
  });
}

/** Counts repeats, so a second "ok" under the first is new. */
function without(rows: readonly TouchedRow[], others: readonly TouchedRow[]): string[] {
  const counts = new Map<string, number>();
  for (const { key } of others) counts.set(key, (counts.get(key) ?? 0) + 1);
  // Layout may group the same lines into other rows.
  const otherLines = others.flatMap(({ lines }) => lines);
  const byText = Map.groupBy(otherLines, ({ text }) => text);
  const stands = ({ text, box }: Line): boolean =>
    byText
      .get(text)
      ?.some(({ box: other }) => containsPoint(other, centre(box)) || containsPoint(box, centre(other))) ?? false;
  return rows
    .filter(({ key, lines }) => {
      const count = counts.get(key) ?? 0;
      counts.set(key, count - 1);
      return count <= 0 && !lines.every(stands);
    })
    .map(({ text }) => text);
}
