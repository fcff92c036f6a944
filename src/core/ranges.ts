import { PanewrightError } from './errors.js';

/** The numbers that `2-5,7` stands for. `what` names them, and all must lie from `first` to `last`. */
export function parseRanges(source: string, what: string, first: number, last: number): number[] {
  const ranges = source.split(',').map((part) => {
    const [, from = NaN, to = from] = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/.exec(part) ?? [];
    return [Number(from), Number(to)];
  });
  if (ranges.every(([from, to]) => first <= from && from <= to && to <= last))
    return [...new Set(ranges.flatMap(([from, to]) => Array.from({ length: to - from + 1 }, (_, at) => from + at)))];
  throw new PanewrightError(
    'bad_argument',
    last < first ? `There are no ${what}.` : `"${source}" does not name ${what} from ${first} to ${last}.`,
    'Give numbers and ranges, such as 2-5,7.',
  );
}

/** The other way round, for numbers in rising order. */
export function rangesText(numbers: readonly number[]): string {
  const ranges: [from: number, to: number][] = [];
  for (const number of numbers) {
    const range = ranges.at(-1);
    if (range?.[1] === number - 1) range[1] = number;
    else ranges.push([number, number]);
  }
  return ranges.map(([from, to]) => (from === to ? from : `${from}-${to}`)).join(',');
}
