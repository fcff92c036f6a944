import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { packageFile } from '../../src/core/package-file.js';
import { createPanewright, type Panewright, type PanewrightOptions, type RunError } from '../../src/index.js';
import { startChromium } from './chromium.js';
import { openWindow, xdotool, type Display, type ProgramWindow } from './display.js';
import { until, type Lab } from './lab.js';
import { seatPerson, type Person } from './person.js';
import { startRdpLink, type RdpLink } from './rdp-link.js';

export interface LoggedInput {
  readonly type: string;
  readonly key?: string;
  readonly code?: string;
  readonly at: number;
}

/** Shows one of the lab's pages, and waits until `reader` sees the words on it. */
export async function showPage(page: Page, name: string, reader: Panewright, words: string): Promise<void> {
  // The page before may hold the same words.
  await page.goto('data:text/html,<h1 style="margin: 99px; font-family: sans-serif">Between pages</h1>');
  await reader.wait({ target: 'Between pages', timeout: 60 });
  await page.goto(pathToFileURL(packageFile(`test/lab/pages/${name}.html`)).href);
  if (!(await reader.wait({ target: words, timeout: 60 })).met) throw new Error(`"${words}" never showed.`);
}

export const failureOf = (work: Promise<unknown>): Promise<RunError | undefined> =>
  work.then(
    () => undefined,
    (error: unknown) => error as RunError,
  );

const inputsOf = (page: Page): Promise<LoggedInput[]> => page.evaluate('inputs');

/**
 * A person at a desktop that holds their own terminal and a remote desktop, in which Chromium logs all that it gets.
 * Panewright runs in this process, and in any that it starts, with that desktop as its own.
 */
export class Workplace {
  private readonly sessions: Panewright[] = [];
  /** Only reads, and so disturbs nothing. */
  readonly reader = createPanewright();

  private constructor(
    readonly link: RdpLink,
    readonly page: Page,
    readonly person: Person,
    readonly terminal: ProgramWindow,
    /** Holds all that was typed into the terminal. */
    readonly terminalLog: string,
    readonly home: string,
  ) {}

  static async start(lab: Lab): Promise<Workplace> {
    const link = await startRdpLink(lab, { codec: 'rfx', vnc: true });
    const page = await startChromium(link.inner);
    await xdotool(link.outer, 'windowmove', link.client.id, 20, 20);
    const log = join(lab.folder('terminal'), 'typed');
    const script = ['sh', '-c', 'stty -icanon; exec cat >"$0"', log];
    const terminal = await openWindow(link.outer, 'Own', 'xterm', [
      '-T',
      'Own',
      '-geometry',
      '60x6+100+880',
      '-e',
      ...script,
    ]);
    process.env.DISPLAY = link.outer.env.DISPLAY;
    const home = (process.env.PANEWRIGHT_HOME ??= lab.folder('state'));
    const place = new Workplace(link, page, await seatPerson(link.outer), terminal, log, home);
    lab.onStop(() => place.reset().then(() => place.reader.close()));
    return place;
  }

  get outer(): Display {
    return this.link.outer;
  }

  open(options: PanewrightOptions = {}): Panewright {
    const session = createPanewright({ allowInput: true, ...options });
    this.sessions.push(session);
    return session;
  }

  async show(name: string, words: string): Promise<void> {
    await showPage(this.page, name, this.reader, words);
    await this.focus(this.terminal.id);
  }

  async focus(id: string): Promise<void> {
    await xdotool(this.outer, 'windowactivate', id);
    await until('the focus', async () => (await this.focused()) === id);
  }

  focused(): Promise<string> {
    return xdotool(this.outer, 'getactivewindow');
  }

  setPolicy(toml: string): Promise<void> {
    return writeFile(join(this.home, 'policy.toml'), toml);
  }

  /** All that has reached the page, once anything still on its way has had time to. */
  async received(): Promise<LoggedInput[]> {
    await sleep(300);
    return inputsOf(this.page);
  }

  /** Ends the sessions, and forgets the policy, the log and any stop. */
  async reset(): Promise<void> {
    await Promise.all(this.sessions.splice(0).map((session) => session.close()));
    await mkdir(this.home, { recursive: true });
    for (const name of [
      'policy.toml',
      'audit',
      'stop.json',
      'failures.json',
      'unconfirmed.json',
      'calibration.toml',
      'apps',
    ])
      await rm(join(this.home, name), { recursive: true, force: true });
  }
}
