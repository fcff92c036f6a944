import { createPanewright, type Panewright } from '../../src/index.js';
import type { Lab } from './lab.js';
import { startRdpLink, type RdpLink } from './rdp-link.js';

/** A RemoteFX link, and the library in this process with input allowed on it. */
export async function startRemoteSession(lab: Lab): Promise<{ link: RdpLink; session: Panewright }> {
  const link = await startRdpLink(lab, { codec: 'rfx' });
  process.env.DISPLAY = link.outer.env.DISPLAY;
  const session = createPanewright({ allowInput: true });
  lab.onStop(() => session.close());
  return { link, session };
}
