/** `read` of screens that are made up on the spot, from a dialog to 4K, through the library, MCP and the command line. */
import { join } from 'node:path';
import { faker } from '@faker-js/faker';
import { createPanewright } from '../src/index.js';
import { Page } from '../test/drawing/page.js';
import { Lab, run } from '../test/lab/lab.js';
import { BUILT_CLI, connectTo } from '../test/lab/mcp-client.js';
import { median, timed } from './timing.js';

const SCREENS = 9;
const SIZES = { dialog: [480, 240], '1080p': [1920, 1080], '4K': [3840, 2160] };

function madeUp(width: number, height: number): Page {
  const page = new Page(width, height);
  for (let x = 20; x + 440 < width; x += 620) {
    const rows = Array.from(
      { length: Math.floor(height / 30) - 1 },
      () => `${faker.commerce.productName()} ${faker.finance.amount()}`,
    );
    page.column(x, 30, rows, 30);
  }
  return page;
}

/** Each read gets the next screen, which shares no line with the one before. The first ones warm the engine up. */
async function medianOf(read: () => Promise<unknown>): Promise<string> {
  const times: number[] = [];
  for (let screen = 0; screen < SCREENS; screen++) times.push((await timed(read)).ms);
  return `${median(times.slice(4)).toFixed(0)} ms`;
}

const lab = new Lab();
try {
  for (const [name, [width, height]] of Object.entries(SIZES)) {
    const replay = lab.folder('screens');
    for (let screen = 0; screen < SCREENS; screen++) await madeUp(width, height).save(join(replay, `${screen}.png`));
    const panewright = createPanewright({ replay });
    const library = await medianOf(() => panewright.read()).finally(() => panewright.close());
    const call = await connectTo(lab, { command: process.execPath, args: [BUILT_CLI, '--replay', replay] });
    const mcp = await medianOf(() => call('read')).finally(() => call.close());
    const command = await medianOf(() => run(process.execPath, [BUILT_CLI, 'read', '--replay', replay]));
    console.log(`${name}: library ${library}, MCP ${mcp}, command from start to exit ${command}`);
  }
} finally {
  await lab.stop();
}
