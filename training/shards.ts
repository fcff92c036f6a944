import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { FreeTypeError } from './draw/freetype.js';
import { ROW_FORMAT, RowPacker } from './samples.js';
import type { LabelledScreen } from './truth.js';
import { workPath } from './work-folder.js';

const SCREENS_PER_SHARD = 50;

/** Writes one file of training rows from its own range of seeds, unless an earlier run already has. */
export async function writeShard(
  source: string,
  shard: number,
  screenFor: (seed: number) => Promise<LabelledScreen>,
): Promise<void> {
  const path = workPath('shards', `${source}-${String(shard).padStart(5, '0')}.rows`);
  if (existsSync(path)) return;
  const packer = new RowPacker();
  for (let index = 0; index < SCREENS_PER_SHARD; index++) {
    const seed = shard * SCREENS_PER_SHARD + index;
    try {
      packer.add(await screenFor(seed));
    } catch (error) {
      // FreeType gives up on the odd distorted glyph.
      if (!(error instanceof FreeTypeError)) throw error;
      console.warn(`Screen ${seed} is left out: ${error.message}`);
    }
  }
  mkdirSync(workPath('shards'), { recursive: true });
  writeFileSync(workPath('shards', 'format.json'), JSON.stringify(ROW_FORMAT));
  writeFileSync(`${path}.partial`, Buffer.concat(packer.rows));
  renameSync(`${path}.partial`, path);
}
