/** Usage: capture-shards.ts SHARD... Needs the lab. */
import { Lab } from '../test/lab/lab.js';
import type { Codec } from '../test/lab/rdp-link.js';
import { loadAssets } from './assets/assets.js';
import { startRemoteScreens } from './browser/remote-screen.js';
import { writeShard } from './shards.js';

/** H.264 does the most harm, so it gets the most shards. */
const CODECS: readonly Codec[] = ['avc420', 'rfx', 'avc420', 'lossless', 'avc420'];

const assets = loadAssets();
for (const shard of process.argv.slice(2).map(Number)) {
  const lab = new Lab();
  try {
    await writeShard('captured', shard, await startRemoteScreens(lab, CODECS[shard % CODECS.length], assets));
  } finally {
    await lab.stop();
  }
}
