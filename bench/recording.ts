/** Usage: recording.ts [ROUNDS]. What recording costs a scrolling read through RemoteFX at 1080p, and what its replay takes. */
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { createPanewright, type PanewrightOptions } from '../src/index.js';
import { startChromium } from '../test/lab/chromium.js';
import { Lab } from '../test/lab/lab.js';
import { startRdpLink } from '../test/lab/rdp-link.js';
import { chatsFor } from '../test/lab/stand-ins/data.js';
import { showStandIn } from '../test/lab/stand-ins/show.js';
import { median, timed } from './timing.js';

async function msToRead(options: PanewrightOptions): Promise<number> {
  const session = createPanewright({ allowInput: true, ...options });
  const { ms } = await timed(() => session.do({ action: 'teams.messages' })).finally(() => session.close());
  return ms;
}

async function megabytesIn(folder: string): Promise<number> {
  const files = await Promise.all((await readdir(folder, { recursive: true })).map((name) => stat(join(folder, name))));
  return files.reduce((sum, { size }) => sum + size, 0) / 1e6;
}

const lab = new Lab();
try {
  const { inner, outer } = await startRdpLink(lab, { codec: 'rfx', size: { width: 1920, height: 1080 } });
  Object.assign(process.env, { DISPLAY: outer.env.DISPLAY, PANEWRIGHT_HOME: lab.folder('home') });
  const [page, reader] = [await startChromium(inner), createPanewright()];
  lab.onStop(() => reader.close());
  const live = async (options: PanewrightOptions): Promise<number> => {
    await showStandIn(page, 'chat', { chats: chatsFor(1, { days: 2, perDay: 25 }) });
    await reader.wait({ target: 'Type a message', timeout: 60 });
    await reader.wait({ until: 'still' });
    return msToRead(options);
  };
  const rounds: Record<string, number>[] = [];
  for (let round = 0; round < Number(process.argv.at(2) ?? 3); round++) {
    const capture = lab.folder('recording');
    const [plain, recorded, replayed] = [await live({}), await live({ capture }), await msToRead({ replay: capture })];
    rounds.push({ plain, recorded: recorded / plain, replayed: replayed / plain, size: await megabytesIn(capture) });
  }
  const [plain, recorded, replayed, size] = (['plain', 'recorded', 'replayed', 'size'] as const).map((key) =>
    median(rounds.map((round) => round[key])),
  );
  console.log(
    `50 messages: ${(plain / 1000).toFixed(1)} s; recorded, ${recorded.toFixed(2)} times that and ${size.toFixed(0)} MB;`,
    `replayed, ${replayed.toFixed(2)} times that`,
  );
} finally {
  await lab.stop();
}
