import { PanewrightError } from '../../../core/errors.js';

/** Both count from 1. */
export interface Address {
  readonly column: number;
  readonly row: number;
}

export const columnNumber = (letters: string): number =>
  [...Buffer.from(letters.toUpperCase())].reduce((number, code) => number * 26 + code - 64, 0);

export function columnLetters(column: number): string {
  if (column === 0) return '';
  return columnLetters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));
}

export const addressText = ({ column, row }: Address): string => `${columnLetters(column)}${row}`;

function parseAddress(source: string): Address {
  const parts = /^\$?([a-z]{1,3})\$?([1-9]\d{0,7})$/i.exec(source.trim());
  if (parts) return { column: columnNumber(parts[1]), row: Number(parts[2]) };
  throw new PanewrightError('bad_argument', 'A bound is not the address of a cell.', 'Give one such as B2, or B2:F40.');
}

/** Either bound may itself be a range. Without `from` it begins at A1, and without `to` it has no end. */
export function parseRange(from?: string, to?: string): { first: Address; last?: Address } {
  const corners = [from?.trim() ? from : 'A1', to]
    .flatMap((bound) => (bound ? bound.split(':') : []))
    .map(parseAddress);
  if (corners.length === 1) return { first: corners[0] };
  const [columns, rows] = [corners.map(({ column }) => column), corners.map(({ row }) => row)];
  return {
    first: { column: Math.min(...columns), row: Math.min(...rows) },
    last: { column: Math.max(...columns), row: Math.max(...rows) },
  };
}
