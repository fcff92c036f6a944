/** Usage: draw-shards.ts [--lookalikes] SHARD... Run one process a core. */
import { parseArgs } from 'node:util';
import sharp from 'sharp';
import { loadAssets } from './assets/assets.js';
import { degradedScene } from './scenes/scene.js';
import { writeShard } from './shards.js';

const { values, positionals } = parseArgs({ options: { lookalikes: { type: 'boolean' } }, allowPositionals: true });
sharp.concurrency(1);
const loaded = loadAssets();
const assets = { ...loaded, corpus: { ...loaded.corpus, favoursLookalikes: values.lookalikes } };
for (const shard of positionals) await writeShard('drawn', Number(shard), (seed) => degradedScene(seed, assets));
