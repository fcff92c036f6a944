import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { messageOf, PanewrightError } from '../core/errors.js';
import { SECRET_PREFIX } from '../core/secrets.js';
import { fillWith } from '../core/template.js';
import type { Policy } from './policy.js';

/** The owner's command for `alias`. A value fills one argument, which it can neither split nor turn into an option. */
export function commandFor(policy: Policy, alias: string, values: ReadonlyMap<string, string>): string[] {
  const [program, ...templates] = new Map(Object.entries(policy.launch)).get(alias.toLowerCase()) ?? [];
  if (!program) {
    const known = Object.keys(policy.launch).join(', ') || 'none';
    throw new PanewrightError('not_allowed', `The policy has no program to launch as "${alias}".`, `It has: ${known}.`);
  }
  const unused = new Set(values.keys());
  const fill = fillWith((name) => {
    if (!values.has(name)) throw badValue(`The command needs a value for "${name}".`);
    unused.delete(name);
    return values.get(name);
  });
  const option = process.platform === 'win32' ? /^[-/]/ : /^[-+]/;
  const args = templates.map((template) => {
    const argument = fill(template);
    if (option.test(argument) && !option.test(template)) throw badValue('A value would be taken for an option.');
    return argument;
  });
  if (unused.size > 0) throw badValue(`The command takes no value for "${[...unused].join('", "')}".`);
  return [program, ...args];
}

/** No shell takes part. The program outlives this process. */
export async function start([program, ...args]: readonly string[]): Promise<number | undefined> {
  const inherited = Object.entries(process.env).filter(([name]) => !name.toUpperCase().startsWith(SECRET_PREFIX));
  // This start time tells X window managers not to give the new window the focus.
  const env = { ...Object.fromEntries(inherited), DESKTOP_STARTUP_ID: 'panewright_TIME0' };
  try {
    const child = spawn(program, args, { detached: true, stdio: 'ignore', cwd: homedir(), env });
    await once(child, 'spawn');
    child.unref();
    return child.pid;
  } catch (cause) {
    throw new PanewrightError(
      'not_found',
      `The program did not start (${messageOf(cause)}).`,
      'Correct its command in the policy.',
      { cause },
    );
  }
}

const badValue = (cause: string): PanewrightError =>
  new PanewrightError('bad_argument', cause, 'Give the values that the policy names, in with.');
