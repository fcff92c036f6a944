import { distance } from 'fastest-levenshtein';
import { bindArguments, type Action, type Parameter } from '../../actions/action-book.js';
import { targetsOf } from '../../actions/saving/lasting-step.js';
import type { Scalar } from '../../actions/step-shape.js';
import { parseChord } from '../../core/chord.js';
import { badUse, PanewrightError } from '../../core/errors.js';
import { fillWith } from '../../core/template.js';
import { badFile } from '../../core/toml-file.js';
import { parseTarget } from '../../layout/target.js';
import { counted } from '../reply.js';
import { marksNeededBy, plainNumber, type DecimalMark } from './numbers.js';
import { columnKey, readSheet, type Sheet } from './sheet.js';

const MOST_FAULTS_TOLD = 5;
/** What a spreadsheet writes in place of a value that it has lost. */
const LOST = /^(#{3,}|#[A-ZÄÖÜ¡¿/0]+[!?]|#N\/?[ADV]|-?\d([.,]\d+)?E\+\d\d)$/;
const TRUTHS = {
  true: /^(true|wahr|vrai|verdadero|verdadeiro|vero|waar|sant|sand|prawda|pravda|истина)$/i,
  false: /^(false|falsch|faux|falso|onwaar|falskt?|fałsz|nepravda|ложь)$/i,
};

export interface RowSource {
  /** The path of a CSV file. */
  readonly each: string;
  /** Arguments that are the same for every row. */
  readonly args?: Readonly<Record<string, Scalar>>;
  readonly encoding?: string;
  readonly decimal?: DecimalMark;
}

export interface Row {
  readonly number: number;
  /** Without defaults. */
  readonly args: Readonly<Record<string, string>>;
}

/** Every row is checked here, so that a mistake in the last is found before the first is sent. */
export async function readRows(action: Action, source: RowSource): Promise<{ rows: Row[]; unusedColumns: string[] }> {
  const { each: path, args = {} } = source;
  const names = Object.keys(action.arguments);
  if (names.length === 0)
    throw badUse(`${action.name} takes no arguments, so rows would give it nothing.`, 'Leave out each.');
  const sheet = await readSheet(path, names, source.encoding);
  const columns = columnsOf(action, sheet, source);
  const numbers = sheet.rows.flatMap(({ cells }) =>
    columns.flatMap(({ name, at }) => (isNumeric(action.arguments[name]) ? [cells[at]] : [])),
  );
  const marks = source.decimal ? [source.decimal] : marksNeededBy(numbers);
  const shared = Object.entries(args).map(([name, value]) => [name, String(value)] as const);

  const faults: string[] = [];
  const rows = sheet.rows.map(({ number, cells }): Row => {
    try {
      const own = columns
        .filter(({ name, at }) => cells[at] !== '' || action.arguments[name].default === undefined)
        .map(({ name, at }) => [name, valueOf(cells[at], name, action.arguments[name], marks)] as const);
      const row = { number, args: Object.fromEntries([...shared, ...own]) };
      checkSteps(action, bindArguments(action, row.args));
      return row;
    } catch (error) {
      if (!(error instanceof PanewrightError)) throw error;
      faults.push(`Row ${number}: ${error.message} ${error.nextStep}`);
      return { number, args: {} };
    }
  });
  if (faults.length > 0)
    throw badFile(
      path,
      faults.slice(0, MOST_FAULTS_TOLD).join(' '),
      `Nothing was sent: correct ${counted(faults.length, 'row')}.`,
    );
  const isUnused = (heading: string, index: number): boolean =>
    heading !== '' && !columns.some(({ at }) => at === index);
  return { rows, unusedColumns: sheet.header.filter(isUnused) };
}

function columnsOf(
  action: Action,
  { header }: Sheet,
  { each: path, args = {} }: RowSource,
): { name: string; at: number }[] {
  const keys = header.map(columnKey);
  const spare = keys.filter(
    (key) => key !== '' && !Object.keys(action.arguments).some((name) => columnKey(name) === key),
  );
  const secret = action.secrets.find((name) => keys.includes(columnKey(name)));
  if (secret) throw badFile(path, `${secret} is a secret, which no column can give.`, 'Remove the column.');
  return Object.entries(action.arguments).flatMap(([name, parameter]) => {
    const [key, isGiven] = [columnKey(name), Object.hasOwn(args, name)];
    const at = keys.indexOf(key);
    if (at !== keys.lastIndexOf(key)) throw badFile(path, `Two columns are headed ${name}.`, 'Rename one of them.');
    if (at >= 0 && isGiven) throw badUse(`${name} is both a column and given for all rows.`, 'Leave out one of them.');
    if (at >= 0) return [{ name, at }];
    // A misspelt heading would give every row the default.
    const near = spare.find((other) => distance(other, key) <= Math.min(2, key.length / 2));
    if (isGiven || (parameter.default !== undefined && near === undefined)) return [];
    const hint = near === undefined ? 'Add it' : `Rename the column "${header[keys.indexOf(near)]}"`;
    throw badFile(path, `No column is headed ${name}.`, `${hint}, or give ${name} for all rows.`);
  });
}

const isNumeric = ({ type }: Parameter): boolean => type === 'number' || type === 'integer';

function valueOf(cell: string, name: string, parameter: Parameter, marks: readonly DecimalMark[]): string {
  const number = isNumeric(parameter) ? numberIn(cell, name, marks) : undefined;
  if (number !== undefined) return parameter.type === 'integer' ? number.replace(/\.0+$/, '') : number;
  const told = `${name} is "${cell.slice(0, 40)}", which`;
  if (LOST.test(cell))
    throw badUse(`${told} a spreadsheet writes for a value that it has lost.`, 'Put the value back.');
  if (isNumeric(parameter)) throw badUse(`${told} is no number.`, `Write it as 1234${marks.at(0) ?? '.'}50.`);
  if (/[^\P{Cc}\r\n]/u.test(cell)) throw badUse(`${name} holds a tab or another control character.`, 'Remove it.');
  if (parameter.type === 'boolean') return Object.entries(TRUTHS).find(([, words]) => words.test(cell))?.[0] ?? cell;
  // No key gives a no-break space, and no read-back tells it from another.
  return cell.replace(/[\u00a0\u202f]/g, ' ');
}

function numberIn(cell: string, name: string, marks: readonly DecimalMark[]): string | undefined {
  if (marks.length === 1) return plainNumber(cell, marks[0]);
  const withPoint = plainNumber(cell, '.');
  if (withPoint === plainNumber(cell, ',')) return withPoint;
  const why = marks.length === 0 ? 'no other number says which is the decimal mark' : 'the file has both decimal marks';
  throw badUse(`${name} is "${cell}", and ${why}.`, 'Name the mark with --decimal.');
}

/** A value that is empty, say, makes no target. Steps with a condition may never see it. */
function checkSteps({ steps }: Action, values: ReadonlyMap<string, string>): void {
  const fill = fillWith((name) => values.get(name) ?? '1');
  for (const step of steps.filter((each) => (each.if ?? each.unless) === undefined)) {
    for (const { source } of targetsOf(step)) if (source.includes('{{')) parseTarget(source, fill);
    if (step.verb === 'press') parseChord(step.press, fill);
  }
}
