import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { Size } from '../../src/core/geometry.js';
import { run, until, type Lab } from './lab.js';

export interface Display {
  readonly lab: Lab;
  readonly size: Size;
  readonly server: ChildProcess;
  readonly windowManager: ChildProcess;
  /** What a program needs to appear on this display, with its settings kept inside the lab. */
  readonly env: { readonly DISPLAY: string; readonly HOME: string };
  /** Where a person can connect, if the display was started with `vnc`. */
  readonly vncSocket?: string;
}

export interface ProgramWindow {
  /** The X window's id, in decimal. */
  readonly id: string;
  readonly program: ChildProcess;
}

/** A virtual X display with a window manager, reachable only through its local socket. */
export async function startDisplay(
  lab: Lab,
  size: Size = { width: 1280, height: 800 },
  { vnc = false } = {},
): Promise<Display> {
  const geometry = `${size.width}x${size.height}`;
  const vncSocket = vnc ? join(lab.folder('vnc'), 'socket') : undefined;
  const [command, ...flags] = vncSocket
    ? [
        'Xtigervnc',
        '-geometry',
        geometry,
        '-depth',
        '24',
        '-SecurityTypes',
        'None',
        '-rfbport',
        '-1',
        '-rfbunixpath',
        vncSocket,
      ]
    : ['Xvfb', '-screen', '0', `${geometry}x24`];
  const server = lab.start(command, ['-displayfd', '3', '-nolisten', 'tcp', '-noreset', ...flags], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  const [number] = (await once(createInterface(server.stdio[3] as Readable), 'line')) as [string];
  const env = { DISPLAY: `:${number}`, HOME: lab.folder('home') };
  // Openbox loses a window that appears while it starts; its startup command runs after that.
  const windowManager = lab.start('openbox', ['--startup', 'xprop -root -f LAB_READY 8s -set LAB_READY yes'], { env });
  await until('the window manager', async () => (await run('xprop', ['-root', 'LAB_READY'], { env })).includes('yes'));
  return { lab, size, server, windowManager, env, vncSocket };
}

export function xdotool({ env }: Display, ...args: (string | number)[]): Promise<string> {
  return run('xdotool', args.map(String), { env });
}

/** Waits for a visible window with exactly this title, and gives its id. */
export function findWindow(display: Display, title: string): Promise<string> {
  return until(`the window "${title}"`, () =>
    xdotool(display, 'search', '--onlyvisible', '--limit', 1, '--name', `^${title}$`),
  );
}

export async function openWindow(
  display: Display,
  title: string,
  command: string,
  args: readonly string[],
): Promise<ProgramWindow> {
  const program = display.lab.start(command, args, { env: display.env });
  return { program, id: await findWindow(display, title) };
}

export interface XtermOptions {
  readonly title: string;
  /** Columns, rows and position, such as `80x24+0+0`. */
  readonly geometry?: string;
  readonly background?: string;
  /** Printed at the start. Lines that are typed later are only echoed. */
  readonly text?: string;
}

export function startXterm(
  display: Display,
  { title, geometry = '60x12+0+0', background = 'black', text = '' }: XtermOptions,
): Promise<ProgramWindow> {
  const look = ['-fa', 'DejaVu Sans Mono', '-fs', '12', '-fg', 'white', '-bg', background, '-geometry', geometry];
  const script = ['sh', '-c', 'echo "$0"; exec cat >/dev/null', text];
  return openWindow(display, title, 'xterm', ['-T', title, ...look, '-e', ...script]);
}
