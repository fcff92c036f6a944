import { readFile } from 'node:fs/promises';
import type { Rows } from './calc.js';

export interface Accuracy {
  readonly rows: number;
  readonly cells: number;
  /** Each as its place, the truth and what was exported. */
  readonly wrong: readonly string[];
  /** Of the wrong cells, those that the file of doubts does not list. */
  readonly unflagged: readonly string[];
  readonly flagged: number;
}

async function readCsv(path: string): Promise<string[][]> {
  const lines = (await readFile(path, 'utf8')).replace('\uFEFF', '').split('\r\n').slice(0, -1);
  return lines.map((line) =>
    [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/g)].map(
      (field) => field.at(2) ?? field[1].replaceAll('""', '"'),
    ),
  );
}

/** Compares an exported CSV file with the truth place by place, so a lost or doubled row spoils all that follow. */
export async function accuracyOf(file: string, truth: Rows): Promise<Accuracy> {
  const rows = await readCsv(file);
  const doubts = await readCsv(file.replace(/csv$/, 'doubts.csv'));
  const flagged = new Set(doubts.slice(1).map(([row, column]) => `${row},${column}`));
  const misses = truth.flatMap((cells, row) =>
    cells.flatMap((cell, column) => {
      const [place, exported] = [`${row + 1},${column + 1}`, rows.at(row)?.at(column)];
      return exported === cell ? [] : [{ place, text: `${place}: "${cell}" as "${exported ?? ''}"` }];
    }),
  );
  return {
    rows: rows.length,
    cells: truth.flat().length,
    wrong: misses.map(({ text }) => text),
    unflagged: misses.filter(({ place }) => !flagged.has(place)).map(({ text }) => text),
    flagged: flagged.size,
  };
}
