/** Exports seeded sheets from LibreOffice Calc through the lab's RDP link. Arguments: the seed, then numbers of rows. */
import { join } from 'node:path';
import { createPanewright } from '../src/index.js';
import { startCalc } from '../test/lab/calc.js';
import { accuracyOf } from '../test/lab/exported.js';
import { Lab } from '../test/lab/lab.js';
import { orders } from '../test/lab/orders.js';
import { startRdpLink } from '../test/lab/rdp-link.js';
import { timed } from './timing.js';

const [seed = 1, ...sizes] = process.argv.slice(2).map(Number);
const lab = new Lab();
try {
  const link = await startRdpLink(lab, { codec: 'rfx' });
  Object.assign(process.env, { DISPLAY: link.outer.env.DISPLAY, PANEWRIGHT_HOME: lab.folder('state') });
  const times: number[] = [];
  for (const size of sizes.length > 0 ? sizes : [200, 2000]) {
    const [truth, file] = [orders(size, seed), join(lab.folder('export'), 'orders.csv')];
    const calc = await startCalc(link.inner, truth);
    const session = createPanewright({ allowInput: true });
    lab.onStop(() => session.close());
    await session.wait({ target: `${truth[1][0]} in:excel.grid`, timeout: 60 });
    const { ms, result } = await timed(() => session.do({ action: 'table.export', args: { file }, timeout: 1800 }));
    const [{ complete, gaps }] = 'collections' in result ? result.collections : [];
    const { rows, cells, wrong, unflagged, flagged } = await accuracyOf(file, truth);
    console.log(
      `${rows} of ${size} rows in ${(ms / 1000).toFixed(1)} s, ${complete ? 'complete' : `incomplete (${gaps.join(' ')})`}; ` +
        `${(100 * (1 - wrong.length / cells)).toFixed(2)}% of ${cells} cells exact; ` +
        `${wrong.length - unflagged.length} of the ${wrong.length} others flagged, among ${flagged} flags`,
    );
    for (const miss of unflagged.slice(0, 20)) console.log(`  not flagged: ${miss}`);
    times.push(ms);
    await session.close();
    await calc.close();
  }
  console.log(`the last took ${(times[times.length - 1] / times[0]).toFixed(1)} times as long as the first`);
} finally {
  await lab.stop();
}
