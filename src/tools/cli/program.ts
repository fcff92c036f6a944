import { Command, InvalidArgumentError, Option } from 'commander';
import { EXIT_CODES } from '../../core/errors.js';
import { isLocale } from '../../core/locale.js';
import { VERSION } from '../../core/version.js';
import { ENGINES, type Engine } from '../../ocr/ocr.js';
import type { SessionOptions } from '../session.js';

interface Flags {
  readonly window?: string;
  readonly allowApp?: string[];
  readonly allowInput?: boolean;
  readonly navigate?: boolean;
  readonly allowSend?: string[];
  readonly background?: boolean;
  readonly apps?: string;
  readonly locale?: string;
  readonly replay?: string;
  readonly capture?: string;
  readonly engine?: Engine;
  readonly lang?: string[];
}

const OCR_FLAGS = ['engine', 'lang'];

const EXAMPLES = `
Examples:
  panewright                                  serve MCP on stdio
  panewright doctor                           check that it works on this machine
  panewright read                             read the only remote-desktop window
  panewright read --replay shot.png --json    read a screenshot, as data
  panewright find Open row:INV-1042           where to click
  panewright wait Saved --timeout 30          exit 0 once the word shows
  panewright --allow-input act fill=Ada into=Name click=Save until=Saved

Exit codes: 0 done, 1 not found or failed, 2 bad usage or input, 3 refused, 4 sent with unknown outcome,
5 incomplete read.`;

/** The command with the flags that every verb shares, and the verbs that are no tool. */
export function createProgram(): Command {
  const program = new Command('panewright')
    .description(
      'Reads and operates remote desktops and other windows, from their pixels. With no verb, serves MCP on stdio.',
    )
    .version(VERSION)
    .option(
      '--window <name>',
      'allow and choose a window by title, process or id (default: the only remote desktop)',
      nonEmpty,
    )
    .option('--allow-app <name>', "also allow this program's windows; repeat for more, or '*' for all", collect)
    .option('--allow-input', 'allow keys and clicks; --allow-input=navigate allows only scrolling and opening')
    .addOption(new Option('--navigate').hideHelp())
    .option('--allow-send <app>', 'send messages in this app, such as teams, without asking each time', collect)
    .option('--background', 'post input to the window, and never take the focus or the pointer')
    .option('--apps <path>', 'a TOML file or a folder with more profiles and actions', nonEmpty)
    .option('--locale <tag>', 'how the desktop writes dates, such as en-GB, where the screen leaves that open', locale)
    .option('--replay <path>', 'read an image, a folder of images or a recording in place of the desktop')
    .option('--capture <dir>', 'record frames, controls, inputs and results into this folder')
    .addOption(new Option('--engine <name>', 'the first reader').choices(ENGINES))
    .option('--lang <codes>', 'Tesseract languages for other scripts, such as rus,jpn', collect)
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', EXAMPLES)
    .helpCommand(true)
    .exitOverride();
  program
    .command('ocr')
    .description('Print the text lines of image files, from top to bottom.')
    .argument('<file...>', 'screenshots')
    .option('--json', 'print one JSON line a file, with boxes and confidence')
    .action(async (files: string[], { json }: { json?: boolean }) => {
      const idle = program.options.find(
        (option) => !OCR_FLAGS.includes(option.name()) && program.getOptionValue(option.attributeName()),
      );
      if (idle) program.error(`error: ocr reads the files that it is given, and takes no --${idle.name()}`);
      await (await import('./ocr-verb.js')).ocrFiles(files, sessionOptions(program), json ?? false);
    });
  addDoctor(program);
  return program;
}

function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('Try capture, OCR, controls and, with --allow-input, input on a test window, and say what works.')
    .option('--json', 'print the result as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const options = sessionOptions(program);
      if ((options.replay ?? options.capture) !== undefined)
        program.error('error: doctor tries the live desktop and keeps nothing, so it takes no --replay or --capture');
      const { diagnose, diagnosisText } = await import('../doctor/doctor.js');
      const diagnosis = await diagnose(options);
      console.log(json ? JSON.stringify(diagnosis) : diagnosisText(diagnosis));
      if (!diagnosis.ok) process.exitCode = EXIT_CODES.check_failed;
    });
}

export function sessionOptions(program: Command): SessionOptions {
  const { allowApp, lang, navigate, allowInput, ...sameName } = program.opts<Flags>();
  const languages = lang?.flatMap((codes) => codes.split('+'));
  return { ...sameName, allowApps: allowApp, allowInput: navigate ? 'navigate' : allowInput, languages };
}

/** Commander would take the verb after `--allow-input` for its value, so the one value it has becomes a flag of its own. */
export function withPlainFlags(words: readonly string[]): string[] {
  return words.map((word) => (word === '--allow-input=navigate' ? '--navigate' : word));
}

function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...value.split(',').map(nonEmpty)];
}

/** An unset shell variable gives an empty name, which would be part of every title. */
function nonEmpty(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('It is empty.');
  return value;
}

function locale(tag: string): string {
  if (!isLocale(tag)) throw new InvalidArgumentError('Give one such as en-GB or de-DE.');
  return tag;
}
