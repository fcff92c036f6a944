import { asFailure, PanewrightError } from '../../core/errors.js';
import { encode, encodeWarily } from './encoding.js';
import { PAGE } from './format.js';
import { collectResult, type Result } from './output.js';
import { echoDiffers, type Tab } from './tab.js';

/** Line editors slow down on longer lines, and a lost key costs the whole line. */
const LONGEST_PART = 1000;
/** For what goes round a part. */
const WRAPPING = 12;

/** The line that runs the command. One that is too long for that is first put into the buffer; none if that failed. */
async function lineFor(tab: Tab, encoded: string): Promise<string | undefined> {
  const { run, buffer } = tab.shell;
  const room = Math.min(LONGEST_PART, tab.longestLine - WRAPPING);
  if (encoded.length <= room) return `${run} '${encoded}'`;
  for (let at = 0; at < encoded.length; at += room) {
    const line = `${buffer}${at === 0 ? '=' : '+='}'${encoded.slice(at, at + room)}'`;
    if (!(await tab.say(line)) && !(await tab.say(line))) return undefined;
  }
  return `${run} "$_pb"`;
}

/** Runs a command once. */
export async function runCommand(tab: Tab, command: string, limitMs: number): Promise<Result> {
  for (const encoding of [encode, encodeWarily]) {
    // A fresh prompt gives the tab's size anew, in case that has changed.
    if (encoding === encodeWarily && !(await tab.say(`pwp 0 ${PAGE.none}`))) break;
    const line = await lineFor(tab, encoding(command));
    const { entered, status } = tab;
    try {
      if (line === undefined || !(await tab.enter(line))) continue;
      if (!(await tab.awaitPrompt(limitMs)))
        throw new PanewrightError(
          'timeout',
          `It has not ended after ${limitMs / 1000} s, and may be waiting for input.`,
          '',
        );
      if (tab.status.runs !== status.runs + 1)
        throw new PanewrightError('unverified', 'The shell gave no result for it.', '');
      return await collectResult(tab);
    } catch (error) {
      throw tab.entered > entered ? afterEnter(asFailure(error)) : error;
    }
  }
  throw echoDiffers();
}

function afterEnter(cause: PanewrightError): PanewrightError {
  return new PanewrightError(
    cause.code === 'stopped' || cause.code === 'cancelled' ? cause.code : 'unverified',
    `The command was sent. ${cause.message}`,
    'Do not run it again. Read the window; an output step gets its result once it has ended.',
    { cause },
  );
}
