import { VERBS } from '../../actions/step.js';
import { PanewrightError } from '../../core/errors.js';

const NUMBERS = ['count', 'timeout', 'pause', 'monitor', 'row', 'column'];
const SWITCHES = ['commit', 'gone', 'hidden', 'read_back', 'copy', 'focus', 'minimize', 'restore', 'close', 'dismiss'];

export function pairOf(word: string): [name: string, value: string] {
  const at = word.indexOf('=');
  if (at > 0) return [word.slice(0, at), word.slice(at + 1)];
  throw new PanewrightError(
    'bad_argument',
    `"${word}" is not name=value.`,
    'Put quotes round a value that has spaces.',
  );
}

/** JSON is hard to quote in a shell. Here a verb starts a step, and the words up to the next are its options. */
export function stepsFromWords(words: readonly string[]): Record<string, unknown>[] {
  const steps: Record<string, unknown>[] = [];
  for (const word of words) {
    const [name, text] = SWITCHES.includes(word) ? [word, 'true'] : pairOf(word);
    const isVerb = (VERBS as string[]).includes(name);
    if (isVerb || steps.length === 0) steps.push({});
    const step = steps[steps.length - 1];
    if (name in step) throw new PanewrightError('bad_argument', `One step has ${name} twice.`, 'Give it once.');
    if (name === 'drag') step.drag = [text];
    else if (name === 'to' && Array.isArray(step.drag)) step.drag.push(text);
    else if (name.startsWith('with.')) step.with = { ...(step.with as object), [name.slice('with.'.length)]: text };
    else if (SWITCHES.includes(name) && /^(true|false)$/.test(text)) step[name] = text === 'true';
    else step[name] = NUMBERS.includes(name) && text.trim() !== '' ? Number(text) : text;
  }
  return steps;
}
