import type { Frame } from '../core/frame.js';
import { bottom, boundsOf, intersection, right, type Box, type Point } from '../core/geometry.js';

export type Colour = readonly [red: number, green: number, blue: number];

/** The digits 0 to 9, three dots wide and five high, an octal digit to a row. Drawing them needs no font installed. */
const DIGITS = ['75557', '26227', '71747', '71717', '55711', '74717', '74757', '71111', '75757', '75717'];
const DOT = 2;
const LABEL_HEIGHT = 7 * DOT;
const WHITE: Colour = [255, 255, 255];

/** A copy of a frame to draw on. Whatever falls outside it is cut off. */
export class Sketch implements Frame {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;

  constructor(frame: Frame) {
    this.width = frame.width;
    this.height = frame.height;
    this.pixels = new Uint8Array(frame.pixels);
  }

  outline(box: Box, colour: Colour, thickness = 1): void {
    this.fill({ ...box, height: thickness }, colour);
    this.fill({ ...box, width: thickness }, colour);
    this.fill({ ...box, y: bottom(box) - thickness, height: thickness }, colour);
    this.fill({ ...box, x: right(box) - thickness, width: thickness }, colour);
  }

  /** Stands on the point, so that it does not hide what it names. */
  label({ x, y }: Point, number: number, colour: Colour): void {
    const digits = String(number).split('').map(Number);
    const width = (4 * digits.length + 1) * DOT;
    const left = Math.max(0, Math.min(x, this.width - width));
    const top = Math.max(0, y - LABEL_HEIGHT);
    this.fill({ x: left, y: top, width, height: LABEL_HEIGHT }, colour);
    digits.forEach((digit, place) => {
      for (let dot = 0; dot < 15; dot++) {
        const [row, column] = [Math.floor(dot / 3), dot % 3];
        if ((Number(DIGITS[digit][row]) & (4 >> column)) === 0) continue;
        this.fill(
          { x: left + (4 * place + column + 1) * DOT, y: top + (row + 1) * DOT, width: DOT, height: DOT },
          WHITE,
        );
      }
    });
  }

  private fill(box: Box, colour: Colour): void {
    const inside = intersection(box, boundsOf(this));
    if (!inside) return;
    for (let y = inside.y; y < bottom(inside); y++) {
      for (let x = inside.x; x < right(inside); x++) this.pixels.set(colour, (y * this.width + x) * 4);
    }
  }
}
