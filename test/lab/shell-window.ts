import { basename } from 'node:path';
import type { ShellName } from '../../src/apps/readers/terminal/prompts.js';
import type { Panewright } from '../../src/index.js';
import { findWindow, type Display, type ProgramWindow } from './display.js';
import { POWERSHELL_ENV, powerShell } from './powershell.js';

export interface ShellWindow extends ProgramWindow {
  /** Where the shell starts. It is empty. */
  readonly folder: string;
  /** The shell's folder for temporary files. */
  readonly temporary: string;
}

export interface ShellLook {
  readonly geometry?: string;
  readonly font?: string;
  readonly size?: number;
  readonly light?: boolean;
}

/** A real shell in xterm, once `reader` sees its prompt. */
export async function openShell(
  display: Display,
  reader: Panewright,
  shell: ShellName,
  { geometry = '110x32+40+40', font = 'DejaVu Sans Mono', size = 12, light = false }: ShellLook = {},
): Promise<ShellWindow> {
  const { lab } = display;
  const [folder, temporary] = [lab.folder('work'), lab.folder('tmp')];
  const title = basename(folder);
  const command = shell === 'bash' ? ['bash', '--norc'] : [await powerShell(), '-NoLogo', '-NoProfile'];
  const colours = light ? ['-fg', 'black', '-bg', 'white'] : ['-fg', '#cccccc', '-bg', '#0c0c0c'];
  const look = ['-fa', font, '-fs', String(size), ...colours, '-geometry', geometry, '-xrm', '*allowTitleOps: false'];
  const env = { ...display.env, ...POWERSHELL_ENV, LANG: 'C.UTF-8', TMPDIR: temporary, PS1: String.raw`ada@lab:\W$ ` };
  const program = lab.start('xterm', ['-T', title, ...look, '-e', ...command], { cwd: folder, env });
  const id = await findWindow(display, title);
  const { met } = await reader.wait({ target: shell === 'bash' ? 're:^ada@lab' : 're:^PS /', timeout: 60 });
  if (!met) throw new Error(`The prompt of ${shell} never showed.`);
  return { id, program, folder, temporary };
}

/** The variables that `terminal.run` sets. */
export async function runIn(
  session: Panewright,
  command: string,
  more: Record<string, string | number> = {},
): Promise<Readonly<Record<string, string>>> {
  const result = await session.do({ action: 'terminal.run', args: { command, ...more } });
  return 'values' in result ? result.values : {};
}
