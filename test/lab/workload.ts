/** What an agent does all day, to a remote desktop at 1080p that keeps changing. */
import { pathToFileURL } from 'node:url';
import { en, Faker } from '@faker-js/faker';
import { packageFile } from '../../src/core/package-file.js';
import { startChromium } from './chromium.js';
import type { Lab } from './lab.js';
import { BUILT_CLI } from './mcp-client.js';
import { startRdpLink, type RdpLink } from './rdp-link.js';
import { watchServer, type WatchedServer } from './watched-server.js';

type Call = readonly [name: string, args?: Record<string, unknown>];

async function showOrders(lab: Lab, size = { width: 1920, height: 1080 }): Promise<RdpLink> {
  const link = await startRdpLink(lab, { codec: 'rfx', size });
  await (await startChromium(link.inner)).goto(pathToFileURL(packageFile('test/lab/pages/orders.html')).href);
  return link;
}

export class Workload {
  /** How many calls ended with each code. */
  readonly outcomes = new Map<string, number>();
  calls = 0;
  private readonly random = new Faker({ locale: en, seed: 1 });

  private constructor(readonly server: WatchedServer) {}

  static async start(lab: Lab): Promise<Workload> {
    const { outer } = await showOrders(lab);
    const env = { ...outer.env, PANEWRIGHT_HOME: lab.folder('state') };
    const server = await watchServer(lab, { command: process.execPath, args: [BUILT_CLI, '--allow-input'], env });
    const { text } = await server.ask('wait', { target: 'Turn over', timeout: 50 });
    if (!text.startsWith('The target appeared')) throw new Error(text);
    return new Workload(server);
  }

  /** Makes every kind of call once, in a new order: one to three at a time, and an eighth of them cancelled. */
  async round(): Promise<void> {
    const { helpers, number } = this.random;
    const calls = helpers.shuffle(this.everyKind());
    while (calls.length > 0) await Promise.all(calls.splice(0, number.int({ min: 1, max: 3 })).map(this.make));
  }

  private readonly make = async ([name, args]: Call): Promise<void> => {
    const cancel = new AbortController();
    const isCancelled = this.random.number.int(7) === 0;
    const timer = isCancelled ? setTimeout(() => cancel.abort(), this.random.number.int(150)) : undefined;
    const { code } = await this.server.ask(name, args, cancel.signal).finally(() => clearTimeout(timer));
    this.outcomes.set(code, (this.outcomes.get(code) ?? 0) + 1);
    this.calls++;
  };

  private everyKind(): Call[] {
    return [
      ['status'],
      ['apps'],
      ['history'],
      ['read'],
      ['read', { changed: true }],
      ['read', { region: '0,0,900,500' }],
      ['read', { region: 'screen' }],
      ['read', { colour: 'no such argument' }],
      ['find', { target: 'Turn over' }],
      ['find', { target: String.raw`re:Order \d+` }],
      ['find', { target: 'role:box right-of:Customer' }],
      ['find', { target: this.random.commerce.productName() }],
      ['wait', { target: 'Customer' }],
      ['wait', { until: 'change', timeout: 0.3 }],
      ['screenshot'],
      ['screenshot', { region: '0,0,800,300', marks: true }],
      ['do', { action: 'browser.goto', args: { url: 'https://example.com' }, plan: true }],
      ['act', { steps: [{ click: 'Turn over' }] }],
      ['act', { steps: [{ fill: this.random.person.lastName(), into: 'Customer' }] }],
      ['act', { steps: [{ read: String.raw`re:^Sheet \d+` }] }],
    ];
  }
}
