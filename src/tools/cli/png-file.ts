import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { messageOf, PanewrightError } from '../../core/errors.js';

export interface PngFlags {
  readonly out: string;
  readonly force?: boolean;
}

export function addPngFlags(command: Command): Command {
  return command.requiredOption('--out <file>', 'the PNG file to write').option('--force', 'overwrite that file');
}

export async function writePng(png: Uint8Array, { out, force }: PngFlags): Promise<void> {
  try {
    await writeFile(out, png, { flag: force ? 'w' : 'wx' });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'EEXIST'
      ? new PanewrightError('bad_argument', `${out} already exists.`, 'Give another name, or --force.')
      : new PanewrightError('bad_argument', `${out} cannot be written (${messageOf(error)}).`, 'Give another path.');
  }
}
