import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { findWindow } from './display.js';
import { run, stopProcess, until } from './lab.js';
import { windowsPath, type Wine } from './wine.js';

export interface Program {
  /** The X window's id. */
  readonly id: string;
  readonly hasEnded: () => boolean;
  readonly stop: () => Promise<void>;
}

/** What the desktop has been like, one entry for each change. */
export interface DesktopLog {
  /** Titles of the foreground window, as Windows programs see it. */
  readonly front: string[];
  readonly pointer: string[];
  /** Ids of the X window that has the keyboard. */
  readonly active: string[];
}

export async function openProgram({ display, command, env }: Wine, title: string, ...args: string[]): Promise<Program> {
  const program = display.lab.start(command, args, { env, cwd: display.env.HOME });
  const id = await findWindow(display, title);
  return { id, hasEnded: () => program.exitCode !== null, stop: () => stopProcess(program) };
}

export const reg = ({ command, env }: Wine, ...args: string[]): Promise<string> =>
  run(command, ['reg', ...args], { env });

/** Watches from two processes of its own: one asks Wine every 2 ms, and one is told by X. */
export async function watchDesktop({ display, command, node, env }: Wine, checkout: string): Promise<DesktopLog> {
  const log: DesktopLog = { front: [], pointer: [], active: [] };
  const follow = (program: string, args: string[], listener: (line: string) => void): void => {
    const { stdout } = display.lab.start(program, args, { env, stdio: ['ignore', 'pipe', 'ignore'] });
    createInterface(stdout as Readable).on('line', listener);
  };
  const note = (changes: string[], now: string): unknown => changes.at(-1) === now || changes.push(now);
  follow(command, [...node, windowsPath(join(checkout, 'test/lab/wine-watch.js'))], (line) => {
    const { front, pointer } = JSON.parse(line);
    note(log.front, front);
    note(log.pointer, pointer);
  });
  follow('xprop', ['-root', '-spy', '_NET_ACTIVE_WINDOW'], (line) =>
    note(log.active, String(Number(line.split('# ')[1]))),
  );
  await until('the watchers', async () => log.front.length > 0 && log.active.length > 0);
  return log;
}
