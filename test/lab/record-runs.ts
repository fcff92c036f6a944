// Makes captures/chat and captures/terminal anew: npm run build && npx tsx test/lab/record-runs.ts
import { rm, writeFile } from 'node:fs/promises';
import { packageFile } from '../../src/core/package-file.js';
import { createPanewright, type Panewright } from '../../src/index.js';
import { startChromium } from './chromium.js';
import type { Display } from './display.js';
import { Lab } from './lab.js';
import { startRdpLink } from './rdp-link.js';
import { openShell } from './shell-window.js';
import { chatsFor } from './stand-ins/data.js';
import { localTime } from './stand-ins/score.js';
import { showStandIn } from './stand-ins/show.js';

type Call = Parameters<Panewright['do']>[0];

/** Each shows its program, and gives the call to record and what that must find, from the program's own side. */
const SCENES: Record<string, (inner: Display, reader: Panewright) => Promise<{ call: Call; truth: unknown }>> = {
  async chat(inner, reader) {
    const chats = chatsFor(7, { days: 2, perDay: 6 });
    await showStandIn(await startChromium(inner), 'chat', { chats });
    await reader.wait({ target: 'Type a message', timeout: 60 });
    const truth = chats[0].messages.map(({ sender, at, text }) => ({ sender, at: localTime(at), text }));
    return { call: { action: 'teams.messages', args: { from: '2 days ago' } }, truth };
  },
  async terminal(inner, reader) {
    await openShell(inner, reader, 'bash', { geometry: '90x20+4+4', size: 11 });
    const command = String.raw`printf '%s\t%s\n' Größe 1,204.50 'l1I|' 'O0 €'; (exit 3)`;
    return {
      call: { action: 'terminal.run', args: { command } },
      truth: { output: 'Größe\t1,204.50\nl1I|\tO0 €\n', exit_code: '3' },
    };
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES)) {
  const [lab, capture] = [new Lab(), packageFile(`captures/${name}`)];
  try {
    // The noise of RemoteFX would make the many frames of a scroll too large to keep.
    const codec = name === 'chat' ? 'lossless' : 'rfx';
    const { inner, outer } = await startRdpLink(lab, { codec, size: { width: 896, height: 512 } });
    Object.assign(process.env, { DISPLAY: outer.env.DISPLAY, PANEWRIGHT_HOME: lab.folder('home') });
    const [reader, recorder] = [createPanewright(), createPanewright({ allowInput: true, capture })];
    lab.onStop(() => Promise.all([reader.close(), recorder.close()]));
    const { call, truth } = await SCENES[name](inner, reader);
    await reader.wait({ until: 'still' });
    await rm(capture, { recursive: true, force: true });
    const result = await recorder.do(call);
    await writeFile(`${capture}/expected.json`, `${JSON.stringify({ call, truth, result }, undefined, 1)}\n`);
    console.log(name, result);
  } finally {
    await lab.stop();
  }
}
