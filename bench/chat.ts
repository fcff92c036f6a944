/** Usage: chat.ts [CODEC:SCALE:THEME...]. A week of 350 messages from a fresh seed, in one call over MCP and RDP. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Collection } from '../src/index.js';
import { startChromium } from '../test/lab/chromium.js';
import { Lab } from '../test/lab/lab.js';
import { BUILT_CLI, connectTo } from '../test/lab/mcp-client.js';
import { startRdpLink, type Codec } from '../test/lab/rdp-link.js';
import { chatsFor, daysAgo } from '../test/lab/stand-ins/data.js';
import { scoreMessages } from '../test/lab/stand-ins/score.js';
import { showStandIn } from '../test/lab/stand-ins/show.js';
import { timed } from './timing.js';

const ALL = ['rfx', 'avc420'].flatMap((codec) =>
  [1, 1.5].flatMap((scale) => ['light', 'dark'].map((theme) => `${codec}:${scale}:${theme}`)),
);

for (const name of process.argv.length > 2 ? process.argv.slice(2) : ALL) {
  const [codec, scale, theme] = name.split(':');
  const seed = Number(process.env.SEED ?? Date.now() % 1e6);
  const lab = new Lab();
  try {
    const { inner, outer } = await startRdpLink(lab, { codec: codec as Codec, size: { width: 1920, height: 1080 } });
    const chats = chatsFor(seed);
    const setup = { chats, dark: theme === 'dark', namesAbove: seed % 2 === 0 };
    await showStandIn(await startChromium(inner, { scale: Number(scale) }), 'chat', setup);
    const env = { ...outer.env, PANEWRIGHT_HOME: lab.folder('home') };
    const call = await connectTo(lab, { command: process.execPath, args: [BUILT_CLI, '--allow-input'], env });
    await call('wait', { target: 'Type a message', timeout: 60 });
    const file = join(lab.folder('export'), 'week.json');
    const { ms } = await timed(async () => {
      let reply = await call('do', { action: 'teams.messages', args: { chat: chats[0].name, file } });
      while (reply.startsWith('Still running')) reply = await call('wait', { job: 'j1', timeout: 40 });
    });
    const { items, complete, gaps } = JSON.parse(await readFile(file, 'utf8')) as Collection;
    const truth = chats[0].messages.filter(({ at }) => at >= daysAgo(7));
    const { faults, exactWords } = scoreMessages(items, truth);
    console.log(
      `${name}, seed ${seed}: ${items.length} of ${truth.length} messages, ${faults.length} wrong,`,
      `${(100 * exactWords).toFixed(2)}% of words exact, ${((1000 * items.length) / ms).toFixed(1)} a second,`,
      complete ? 'complete' : gaps.join(' '),
    );
    for (const fault of faults.slice(0, 3)) console.log(`  ${fault}`);
  } finally {
    await lab.stop();
  }
}
