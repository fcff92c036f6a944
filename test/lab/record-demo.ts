// Makes captures/demo anew: npm run build && npx tsx test/lab/record-demo.ts
import { rm } from 'node:fs/promises';
import { packageFile } from '../../src/core/package-file.js';
import { Lab } from './lab.js';
import { serveDisplay } from './mcp-client.js';
import { startRdpLink } from './rdp-link.js';
import { showThreePanes } from './three-panes.js';

const folder = packageFile('captures/demo');
const lab = new Lab();
try {
  const link = await startRdpLink(lab, { codec: 'rfx', size: { width: 1152, height: 448 } });
  await showThreePanes(link);
  await rm(folder, { recursive: true, force: true });
  const call = await serveDisplay(link.outer, '--capture', folder);
  await call('status');
  console.log(await call('read'));
} finally {
  await lab.stop();
}
