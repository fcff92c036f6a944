import { backgroundAround } from '../../apps/readers/terminal/background.js';
import { inkIn, type Ink } from '../../apps/readers/terminal/cursor.js';
import { Font, PRINTABLE } from '../../apps/readers/terminal/font.js';
import { SHELL_NAMES, type ShellName } from '../../apps/readers/terminal/prompts.js';
import type { Frame } from '../../core/frame.js';
import { bottom, boundsOf, grow, intersection, type Box, type Point } from '../../core/geometry.js';
import { hasSum } from './encoding.js';
import { LABEL, PAGE, RESERVED_ROWS, SPECIMEN, SPECIMEN_WIDTH, SUM_LENGTH } from './format.js';
import { findRulers } from './ruler.js';
import type { Shell } from './shell.js';
import { SHELLS } from './shells.js';

/** Rows from the ruler's. */
const ROW = { page: -1, status: 2, input: 3 };
const HEX = '0123456789abcdef';
const WIDEST_STATUS = 79;
const STATUS = new RegExp(
  `^((?:-?\\d+ ){8})(\\w{${SUM_LENGTH.output}}) (\\w{${SUM_LENGTH.page}}) (\\w{${SUM_LENGTH.status}})`,
);
/** An echoed character that is less like its glyph is covered, or is another. */
const LEAST_LIKENESS = 0.7;
/** The cells after an echo that must be empty. */
const TAIL = 12;

export interface Status {
  /** Counts prompts. */
  readonly turn: number;
  /** Counts commands. The exit code, size and sum are the last one's. */
  readonly runs: number;
  readonly exitCode: number;
  /** Of the encoded output, as `from` is. */
  readonly size: number;
  readonly from: number;
  /** One of `PAGE`. */
  readonly page: number;
  readonly columns: number;
  readonly rows: number;
  readonly outputSum: string;
  readonly pageSum: string;
}

/** The cells of one frame, counted from a ruler's row and read by the specimen beside it. */
class Cells {
  constructor(
    readonly frame: Frame,
    readonly first: Box,
    readonly font: Font,
  ) {}

  static at(frame: Frame, first: Box): Cells | undefined {
    const font = Font.learn(frame, { width: first.width, height: first.height }, (character) => {
      const index = SPECIMEN.indexOf(character);
      return cornerOf(first, Math.floor(index / SPECIMEN_WIDTH), LABEL.length + (index % SPECIMEN_WIDTH));
    });
    return font && new Cells(frame, first, font);
  }

  /** `count` cells from the start of `row`, going on in the next row after each `width`. */
  text(row: number, count: number, width: number, among: string): string {
    return Array.from({ length: count }, (_, at) => {
      const corner = cornerOf(this.first, row + Math.floor(at / width), at % width);
      return this.font.match(this.frame, corner, among).character;
    }).join('');
  }

  shows(row: number, column: number, wanted: string): boolean {
    const among = wanted + PRINTABLE;
    const { character, likeness } = this.font.match(this.frame, cornerOf(this.first, row, column), among);
    return character === wanted && likeness >= LEAST_LIKENESS;
  }

  box(row: number, column: number, count: number): Box {
    return { ...cornerOf(this.first, row, column), width: count * this.first.width, height: this.first.height };
  }
}

function cornerOf({ x, y, width, height }: Box, row: number, column: number): Point {
  return { x: x + column * width, y: y + row * height };
}

function statusIn(cells: Cells): Status | undefined {
  const match = STATUS.exec(cells.text(ROW.status, WIDEST_STATUS, WIDEST_STATUS, `${HEX}-`));
  if (!match) return undefined;
  const [, numbers, outputSum, pageSum, sum] = match;
  if (!hasSum(`${numbers}${outputSum} ${pageSum}`, sum)) return undefined;
  const [turn, runs, exitCode, size, from, page, columns, rows] = numbers.split(' ').map(Number);
  return { turn, runs, exitCode, size, from, page, columns, rows, outputSum, pageSum };
}

/** A prompt of a prepared tab, in one frame. format.ts shows its form. */
export class Footer {
  private constructor(
    private readonly cells: Cells,
    readonly status: Status,
    readonly shellName: ShellName,
  ) {}

  /** From the top down. */
  static allIn(frame: Frame): Footer[] {
    return findRulers(frame).flatMap((first) => {
      const cells = Cells.at(frame, first);
      const status = cells && statusIn(cells);
      if (!status) return [];
      const shell = SHELL_NAMES.find((name) =>
        Array.from(SHELLS[name].prompt).every((character, column) => cells.shows(ROW.input, column, character)),
      );
      return shell ? [new Footer(cells, status, shell)] : [];
    });
  }

  get shell(): Shell {
    return SHELLS[this.shellName];
  }

  get frame(): Frame {
    return this.cells.frame;
  }

  get font(): Font {
    return this.cells.font;
  }

  /** The row on which a line is typed. */
  get inputRow(): Box {
    return this.cells.box(ROW.input, 0, this.status.columns);
  }

  /** Never more than the tab's rows and columns could cover. */
  get textArea(): Box {
    const { inputRow, frame, font, status } = this;
    const furthest = grow(inputRow, font.cell.width, status.rows * font.cell.height);
    const row = intersection(inputRow, boundsOf(frame));
    return (row && intersection(backgroundAround(frame, row, []), furthest)) ?? inputRow;
  }

  /** A longer line would push the ruler off the screen. */
  get longestLine(): number {
    return this.status.columns * (this.status.rows - RESERVED_ROWS) - this.shell.prompt.length;
  }

  /** What stands after the prompt. Under one that is stale, there is text. */
  get input(): Ink {
    const { cells, shell, status, font } = this;
    const isWritten = (row: number): boolean => {
      const strip = cells.box(ROW.input + row, 0, TAIL);
      return inkIn(this.frame, strip, font.cell) !== 'none' && bottom(strip) <= bottom(this.textArea);
    };
    return isWritten(1) || isWritten(2) || isWritten(3)
      ? 'text'
      : this.inkAfter(shell.prompt.length, status.columns - shell.prompt.length);
  }

  /** Whether the prompt is followed by exactly this line. */
  echoes(line: string): boolean {
    const { columns } = this.status;
    const start = this.shell.prompt.length;
    // From the end, where a line that is still arriving differs.
    for (let at = start + line.length - 1; at >= start; at--)
      if (!this.cells.shows(ROW.input + Math.floor(at / columns), at % columns, line[at - start])) return false;
    const room = Math.min(TAIL, columns - ((start + line.length) % columns));
    return room < 3 || this.inkAfter(start + line.length, room) !== 'text';
  }

  /** The part of the encoded output that shows, and whether it has the sum that the shell gave. */
  readPage(): { readonly text: string; readonly isProved: boolean } {
    const { page, size, from, columns, rows, pageSum } = this.status;
    if (page === PAGE.none) return { text: '', isProved: false };
    const width = columns - 1;
    const count = page * Math.min(size - from, Math.floor((width * (rows - RESERVED_ROWS)) / page));
    const shown = this.cells.text(
      ROW.page - Math.ceil(count / width),
      count,
      width,
      page === PAGE.hex ? HEX : PRINTABLE,
    );
    const text = page === PAGE.hex ? Buffer.from(shown.replaceAll(' ', '0'), 'hex').toString('latin1') : shown;
    return { text, isProved: hasSum(text, pageSum) };
  }

  private inkAfter(cells: number, count: number): Ink {
    const { columns } = this.status;
    const strip = this.cells.box(ROW.input + Math.floor(cells / columns), cells % columns, count);
    return inkIn(this.cells.frame, strip, this.font.cell);
  }
}
