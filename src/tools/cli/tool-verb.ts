import { InvalidArgumentError, Option, type Command } from 'commander';
import { RunError } from '../../actions/report.js';
import { messageOf, PanewrightError } from '../../core/errors.js';
import { jsonSchemaOf, type ArgumentSchema } from '../arguments.js';
import { replyText } from '../reply.js';
import type { Tool } from '../tool.js';
import { callOnce } from './call-once.js';
import { addPngFlags, writePng, type PngFlags } from './png-file.js';

interface VerbFlags extends PngFlags {
  readonly json?: boolean;
  readonly stdin?: boolean;
}

const MAX_STDIN_BYTES = 1_000_000;

export function addToolVerb(program: Command, usual: Tool): void {
  const { positional, omit = [], writesPng, fromWords, usage, variant } = usual.verb ?? {};
  const { properties } = jsonSchemaOf((variant?.tool ?? usual).args);
  // `--window` is a flag of the program, where it both allows a window and chooses it.
  const flagNames = Object.keys(properties).filter((name) => ![positional, 'window', ...omit].includes(name));
  const command = program.command(usual.name).description(usual.description);
  if (positional) command.argument(`[${positional}...]`, usage ?? properties[positional].description);
  for (const name of flagNames) command.addOption(optionFor(name, properties[name]));
  if (writesPng) addPngFlags(command);
  command
    .option('--stdin', 'take the arguments as a JSON object on stdin')
    .option('--json', 'print the result as JSON');

  command.action(async () => {
    const flags = command.opts<VerbFlags>();
    const typed = flagNames.map((name): [string, unknown] => [name, command.getOptionValue(name)]);
    if (positional && command.args.length > 0)
      typed.push(...Object.entries(fromWords?.(command.args) ?? { [positional]: command.args.join(' ') }));
    const args = {
      ...(flags.stdin ? await readStdin() : {}),
      ...Object.fromEntries(typed.filter(([, value]) => value !== undefined)),
    };
    const tool = variant && variant.when in args ? variant.tool : usual;
    const result = await callOnce(program, tool, args).catch((error: unknown) => {
      // A script needs to know what a failed run had sent.
      if (flags.json && error instanceof RunError) console.log(JSON.stringify({ ...error.result, code: error.code }));
      throw error;
    });
    const reply = tool.reply(result);
    if (reply.png) await writePng(reply.png, flags);
    console.log(
      flags.json ? JSON.stringify(reply.png ? { ...(result as object), png: flags.out } : result) : replyText(reply),
    );
    process.exitCode = tool.exitCode?.(result);
  });
}

function optionFor(name: string, { type, description = '', enum: choices, default: usual }: ArgumentSchema): Option {
  if (type === 'boolean') return new Option(`--${name}`, description);
  const help = usual === undefined ? description : `${description} (default: ${JSON.stringify(usual)})`;
  if (type !== 'string') return new Option(`--${name} <number>`, help).argParser(toNumber);
  const option = new Option(`--${name} <value>`, help);
  return choices ? option.choices(choices) : option;
}

function toNumber(text: string): number {
  if (text.trim() === '' || Number.isNaN(Number(text))) throw new InvalidArgumentError('It is not a number.');
  return Number(text);
}

async function readStdin(): Promise<object> {
  const refusal = (cause: string): PanewrightError =>
    new PanewrightError('bad_argument', cause, 'Pipe in one JSON object of arguments.');
  let bytes = Buffer.alloc(0);
  for await (const chunk of process.stdin) {
    bytes = Buffer.concat([bytes, chunk as Buffer]);
    if (bytes.length > MAX_STDIN_BYTES) throw refusal(`Stdin holds over ${MAX_STDIN_BYTES} bytes.`);
  }
  let value: unknown;
  try {
    // The decoder drops the byte order mark that PowerShell adds.
    value = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw refusal(`Stdin is not JSON (${messageOf(error)}).`);
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw refusal('Stdin is not a JSON object.');
  return value;
}
