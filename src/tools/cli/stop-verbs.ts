import type { Command } from 'commander';
import { PanewrightError } from '../../core/errors.js';
import { resume, stop, STOP_CHORD, stopRefusal } from '../../guard/stop.js';
import { confirm, hasTerminal } from './terminal.js';

export function addStopVerbs(program: Command): void {
  program
    .command('stop')
    .description(`Stop the input of every Panewright process, as ${STOP_CHORD} does.`)
    .action(async () => {
      await stop('command');
      console.log('Input is stopped until you run: panewright resume');
    });
  program
    .command('resume')
    .description('Allow input again after a stop. Asks first, so it needs a terminal.')
    .action(async () => {
      const stopped = stopRefusal();
      if (!stopped) return console.log('Input is not stopped.');
      if (!hasTerminal() || !(await confirm(`${stopped.message} Allow it again?`)))
        throw new PanewrightError(
          'stopped',
          'Input stays stopped.',
          `The owner must confirm this in a terminal, or press ${STOP_CHORD}.`,
        );
      await resume();
      console.log('Input is allowed again.');
    });
}
