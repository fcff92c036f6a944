/** Reads many small pictures of text at once, laid out well apart on one page. */
import type { Frame } from '../../../core/frame.js';
import { bottom, centre, right, type Box } from '../../../core/geometry.js';
import { quantile } from '../../../layout/lines.js';
import type { Plane } from '../../../ocr/plane.js';
import type { Reading, Word } from '../../../ocr/reading.js';
import { cellText, type CellText } from '../table-rows.js';

export type Read = (picture: Frame) => Promise<Reading>;

interface Place {
  readonly picture: Plane;
  readonly box: Box;
  /** Its start, shown again after a space: the last letter of a line is misread more often than any other. */
  readonly echo: Box;
  readonly words: Word[];
}

const PAGE_WIDTH = 1600;
/** In heights of the text. */
const SPACE = 0.6;
const ECHO = 2;
const MARGIN = 3;

/** Each picture holds the contrast of a text. */
export async function readApart(pictures: readonly Plane[], read: Read): Promise<CellText[]> {
  if (pictures.length === 0) return [];
  const shelves = shelve(pictures);
  const { lines } = await read(compose(shelves));
  for (const word of lines.flatMap((line) => line.words)) {
    const { x, y } = centre(word.box);
    const place = shelves.find(({ foot }) => y < foot)?.places.find(({ echo }) => x < right(echo) + 2);
    if (!place || word.box.x >= right(place.box)) continue;
    place.words.push(right(word.box) > place.echo.x + 1 ? { ...word, uncertain: true } : word);
  }
  return shelves.flatMap(({ places }) => places.map(({ words }) => cellText(words)));
}

interface Shelf {
  readonly places: Place[];
  foot: number;
}

function shelve(pictures: readonly Plane[]): Shelf[] {
  const unit = quantile(
    pictures.map(({ height }) => height),
    0.5,
  );
  const shelves: Shelf[] = [{ places: [], foot: 0 }];
  let [x, y] = [unit, unit];
  for (const picture of pictures) {
    const { width, height } = picture;
    if (x > unit && x + width > PAGE_WIDTH) {
      [x, y] = [unit, shelves[shelves.length - 1].foot + (unit >> 1)];
      shelves.push({ places: [], foot: 0 });
    }
    const size = Math.max(unit, Math.min(height, 3 * unit));
    const box = { x, y: y + (Math.max(0, unit - height) >> 1), width, height };
    const echo = { ...box, x: right(box) + Math.round(SPACE * size), width: Math.min(width, ECHO * size) };
    const shelf = shelves[shelves.length - 1];
    shelf.places.push({ picture, box, echo, words: [] });
    shelf.foot = Math.max(shelf.foot, bottom(box) + (unit >> 1));
    x = right(echo) + MARGIN * size;
  }
  return shelves;
}

/** Dark on white, whatever the colours were. */
function compose(shelves: readonly Shelf[]): Frame {
  const places = shelves.flatMap((shelf) => shelf.places);
  const width = Math.max(...places.map(({ echo }) => right(echo) + echo.height));
  const height = shelves[shelves.length - 1].foot;
  const pixels = new Uint8Array(width * height * 4).fill(255);
  for (const { picture, box, echo } of places) {
    for (const copy of [box, echo]) {
      for (let y = 0; y < copy.height; y++)
        for (let x = 0, at = ((copy.y + y) * width + copy.x) * 4; x < copy.width; x++, at += 4)
          pixels[at] = pixels[at + 1] = pixels[at + 2] = 255 - picture.values[y * picture.width + x];
    }
  }
  return { width, height, pixels };
}
