import type { Command } from 'commander';

export { writeOut as writePng, type OutFlags as PngFlags } from './out-file.js';

export function addPngFlags(command: Command): Command {
  return command.requiredOption('--out <file>', 'the PNG file to write').option('--force', 'overwrite that file');
}
