/**
 * The prompt of a prepared tab, which the shells print and `Footer` reads:
 *
 *     a page of the last command's output, percent-encoded, one column short of the tab
 *
 *      ruler          the first half of the specimen
 *     panewright tab  the second half
 *     turn runs exit size from page columns rows, and the sums of the output, the page and this row
 *     bash>
 */
import { PRINTABLE } from '../../apps/readers/terminal/font.js';

/** Runs of cells, in reverse video and plain by turns, from the second column. They give the cells' size to the pixel. */
export const RULER = [3, 1, 1, 2, 6];
export const LABEL = 'panewright tab  ';

/** In steps of this through ASCII, no neighbours form a ligature. */
export const SPECIMEN_STRIDE = 37;
export const SPECIMEN = Array.from(PRINTABLE, (_, at) => PRINTABLE[(at * SPECIMEN_STRIDE) % PRINTABLE.length]).join('');
export const SPECIMEN_WIDTH = SPECIMEN.length / 2;

/** Rows that a page leaves for the prompt and a short line. */
export const RESERVED_ROWS = 6;
/** Hex digits. */
export const SUM_LENGTH = { output: 12, page: 6, status: 8 };
/** How a page is shown, as the cells that each of its characters takes. */
export const PAGE = { none: 0, text: 1, hex: 2 } as const;
/** A shell keeps one byte more, which tells that the output was cut. */
export const MOST_OUTPUT = 100_000;

/** The ruler's row up to the specimen, given what starts and ends reverse video. */
export function rulerRow(reverse: string, plain: string): string {
  const runs = RULER.map((cells, index) => (index % 2 ? ' '.repeat(cells) : reverse + ' '.repeat(cells) + plain));
  return ` ${runs.join('')}${' '.repeat(LABEL.length - 1 - RULER.reduce((a, b) => a + b))}`;
}
