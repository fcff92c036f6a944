import { loadFonts, saveFont } from '../../apps/readers/terminal/font-file.js';
import { SHELL_NAMES, type ShellName } from '../../apps/readers/terminal/prompts.js';
import { badUse, PanewrightError } from '../../core/errors.js';
import { world } from '../../core/world.js';
import type { Performer, Stage } from '../stage.js';
import { MAX_TEXT } from '../step-shape.js';
import { runCommand } from './command.js';
import { sha256 } from './encoding.js';
import { collectResult, type Result } from './output.js';
import { FILE_EXISTS } from './shell.js';
import { Tab } from './tab.js';

const DEFAULT_TIMEOUT = 60;

function shellOf(template: string, stage: Stage): ShellName | undefined {
  const name = stage.fill(template).toLowerCase();
  const shell = SHELL_NAMES.find((each) => each === name);
  if (shell || name === 'auto') return shell;
  throw badUse('That shell is not known.', `Give ${SHELL_NAMES.join(', ')} or auto.`);
}

function limitMsOf(timeout: number | string = DEFAULT_TIMEOUT, stage: Stage): number {
  const seconds = Number(stage.fill(String(timeout)));
  if (seconds >= 0) return seconds * 1000;
  throw badUse('timeout is not a number of seconds.', 'Give, say, 60.');
}

function textOf(what: string, template: string, stage: Stage): string {
  const text = stage.fill(template);
  if (text.length > MAX_TEXT) throw badUse(`The ${what} is over ${MAX_TEXT} characters.`, 'Send it in parts.');
  if (/\p{Cs}/u.test(text)) throw badUse(`The ${what} holds half of a surrogate pair.`, 'Give whole characters.');
  return text;
}

/** A shell would end it at a NUL. */
function wordsOf(what: string, template: string, stage: Stage): string {
  const text = textOf(what, template, stage);
  if (text.trim() === '' || text.includes('\0')) throw badUse(`The ${what} is empty or holds a NUL.`, 'Correct it.');
  return text;
}

async function openTab({ shell = 'auto', commit }: { shell?: string; commit?: boolean }, stage: Stage): Promise<Tab> {
  const given = shellOf(shell, stage);
  return Tab.open(stage.chain, (await stage.view()).pixelsOnly(), { expect: stage.expect, commit }, given);
}

function noteResult({ exitCode, output, doubt }: Result, { notes }: Stage): void {
  notes.values = { exit_code: String(exitCode), exact: String(!doubt), ...(doubt && { doubt }), output };
  notes.verified = true;
  if (doubt) notes.incomplete = true;
}

export const run: Performer<'run'> = async (step, stage) => {
  const [command, limitMs] = [wordsOf('command', step.run, stage), limitMsOf(step.timeout, stage)];
  noteResult(await runCommand(await openTab(step, stage), command, limitMs), stage);
};

export const output: Performer<'output'> = async ({ timeout, commit }, stage) => {
  const terms = { expect: stage.expect, commit };
  const tab = await Tab.awaitIdle(stage.chain, (await stage.view()).pixelsOnly(), terms, limitMsOf(timeout, stage));
  if (!tab)
    throw new PanewrightError('timeout', 'No prepared tab came to its prompt.', 'Read the window, or wait longer.');
  if (tab.status.runs === 0) throw new PanewrightError('not_found', 'No command has been run in this tab.', 'Run one.');
  noteResult(await collectResult(tab), stage);
};

const putFile: Performer<'put_file'> = async (step, stage) => {
  const [path, content] = [wordsOf('path', step.put_file, stage), textOf('content', step.content, stage)];
  const overwrite = stage.fill(String(step.overwrite)) === 'true';
  const tab = await openTab(step, stage);
  const result = await runCommand(tab, tab.shell.putFile(path, content, overwrite), DEFAULT_TIMEOUT * 1000);
  const [said, sum] = [result.output.trim().toLowerCase(), sha256(content)];
  if (said === FILE_EXISTS)
    throw new PanewrightError(
      'check_failed',
      'The file is there already, and was left as it is.',
      'To replace it, give overwrite.',
    );
  if (result.exitCode !== 0 || !said.startsWith(sum)) {
    stage.notes.values = { output: result.output };
    throw new PanewrightError(
      'unverified',
      'The file was not written, or does not hold the text.',
      'See what the shell said.',
    );
  }
  Object.assign(stage.notes, { values: { sha256: sum }, verified: true });
};
export { putFile as put_file };

export const glyphs: Performer<'glyphs'> = async (step, stage) => {
  // A damaged file is told of before anything is typed.
  await loadFonts();
  const { font } = await openTab(step, stage);
  await world().send({ does: 'keep the glyphs' }, () => saveFont(font));
  stage.notes.verified = true;
};
