/** Usage: draw-shards.ts SHARD... Run one process a core. */
import sharp from 'sharp';
import { loadAssets } from './assets/assets.js';
import { degradedScene } from './scenes/scene.js';
import { writeShard } from './shards.js';

sharp.concurrency(1);
const assets = loadAssets();
for (const shard of process.argv.slice(2))
  await writeShard('drawn', Number(shard), (seed) => degradedScene(seed, assets));
