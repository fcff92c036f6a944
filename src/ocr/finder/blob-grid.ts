import { bottom, overlapX, overlapY, right, type Box, type Size } from '../../core/geometry.js';
import type { Blob } from './blobs.js';

const CELL_BITS = 5;

/** Finds the blobs near a place without looking at the rest. */
export class BlobGrid {
  readonly #columns: number;
  readonly #cells: (Blob[] | undefined)[];

  constructor(
    blobs: readonly Blob[],
    private readonly frame: Size,
  ) {
    this.#columns = (frame.width >> CELL_BITS) + 1;
    this.#cells = new Array<Blob[] | undefined>(this.#columns * ((frame.height >> CELL_BITS) + 1)).fill(undefined);
    for (const blob of blobs) this.#eachCell(blob, (cell) => (this.#cells[cell] ??= []).push(blob));
  }

  /** A blob that spans several cells may come more than once. */
  touching(box: Box): Blob[] {
    const found: Blob[] = [];
    this.#eachCell(box, (cell) => {
      for (const blob of this.#cells[cell] ?? [])
        if (overlapX(blob, box) > 0 && overlapY(blob, box) > 0) found.push(blob);
    });
    return found;
  }

  #eachCell(box: Box, visit: (cell: number) => void): void {
    const lastRow = Math.min(bottom(box), this.frame.height) >> CELL_BITS;
    const lastColumn = Math.min(right(box), this.frame.width) >> CELL_BITS;
    for (let row = Math.max(0, box.y) >> CELL_BITS; row <= lastRow; row++) {
      for (let column = Math.max(0, box.x) >> CELL_BITS; column <= lastColumn; column++)
        visit(row * this.#columns + column);
    }
  }
}
