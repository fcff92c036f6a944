import { plainRules, type ReaderName } from '../../src/apps/profile.js';
import type { Contents, Piece } from '../../src/apps/readers/reader.js';
import { READERS } from '../../src/apps/readers/readers.js';
import type { Frame } from '../../src/core/frame.js';
import { boundsOf } from '../../src/core/geometry.js';
import { layOut } from '../../src/layout/lay-out.js';
import type { Sight } from '../../src/layout/view.js';
import { newReader } from '../ocr/reader.js';

const read = newReader();

export const sightOf = async (frame: Frame): Promise<Sight> => ({ frame, screen: layOut(frame, await read(frame)) });

/** What a reader sees in the likeliest of its places. */
export async function piecesOf(name: ReaderName, sight: Sight): Promise<Piece[]> {
  const [reader, rules] = [READERS[name], plainRules(name)];
  const [box] = reader.find(sight, boundsOf(sight.frame), rules);
  const pieces = reader.scan(sight, box, { rules });
  return (await reader.refine?.(pieces, sight, read)) ?? pieces;
}

export const contentsOf = (name: ReaderName, pieces: readonly Piece[]): Contents =>
  READERS[name].assemble(
    pieces.toSorted((a, b) => a.box.y - b.box.y || a.box.x - b.box.x),
    { rules: plainRules(name) },
  );

export const itemsOf = ({ items }: Contents) => items.map(({ item }) => item);
