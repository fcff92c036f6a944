import { parseChord, type Modifier } from '../core/chord.js';
import { PanewrightError } from '../core/errors.js';
import { asIs, fillWith, type Fill } from '../core/template.js';
import { issuesText } from '../core/toml-file.js';
import { parseTarget } from '../layout/target.js';
import { STEPS, TEXT_VERBS, VERBS, type Parsed, type Verb } from './step.js';
import { TERMINAL_VARIABLES } from './terminal/steps.js';

const MAX_STEPS = 500;
const MAX_DEPTH = 8;
export const TARGET_FIELDS = [
  ...['click', 'hover', 'down', 'up', 'drag', 'options', 'set', 'cell', 'wait', 'check', 'reveal'],
  ...['at', 'into', 'in', 'until', 'if', 'unless'],
];

/** The variable that a `read` or a `copy` fills when it names none. */
export const DEFAULT_VARIABLE = 'text';

/**
 * Checks a whole list, so that a mistake in its last step is found before its first is sent. `known` holds the
 * variables that have values, and gains those that the steps set. With `strict`, any other `{{name}}` is a mistake.
 */
export function parseSteps(
  list: readonly unknown[],
  known: Set<string>,
  strict: boolean,
  path: number[] = [],
): Parsed[] {
  if (list.length > MAX_STEPS) throw badStep(path, `A list holds at most ${MAX_STEPS} steps.`);
  if (path.length > MAX_DEPTH) throw badStep(path, `Lists lie at most ${MAX_DEPTH} deep.`);
  return list.map((given, index) => {
    const place = [...path, index + 1];
    const verb = verbOf(given, place);
    const parsed = STEPS[verb].safeParse(given);
    if (!parsed.success)
      throw badStep(
        place,
        issuesText(parsed.error),
        `${verb} takes: ${Object.keys(STEPS[verb].shape).slice(1).join(', ')}.`,
      );
    const step = { ...parsed.data, verb } as Parsed;
    try {
      checkLanguages(step, known, strict);
    } catch (error) {
      throw error instanceof PanewrightError ? badStep(place, error.message, error.nextStep) : error;
    }
    if (step.verb === 'read' || step.verb === 'copy' || step.verb === 'options') known.add(step.as ?? DEFAULT_VARIABLE);
    for (const name of TERMINAL_VARIABLES[verb] ?? []) known.add(name);
    if (step.verb !== 'steps') return step;
    for (const name of [step.as, step.done, step.skipped]) if (name) known.add(name);
    if (step.each !== undefined && (step.repeat ?? step.until) !== undefined)
      throw badStep(place, 'each goes with neither repeat nor until.', 'Leave them out.');
    return { ...step, steps: parseSteps(step.steps, known, strict, place) };
  });
}

function verbOf(given: unknown, place: number[]): Verb {
  const verbs = typeof given === 'object' && given !== null ? VERBS.filter((verb) => verb in given) : [];
  if (verbs.length === 1) return verbs[0];
  throw badStep(
    place,
    verbs.length > 1 ? `It has both ${verbs[0]} and ${verbs[1]}, which are two steps.` : 'It names nothing to do.',
    `A step is an object such as {"click": "Save"}, with one of: ${VERBS.join(', ')}.`,
  );
}

function checkLanguages(step: Parsed, known: ReadonlySet<string>, strict: boolean): void {
  const sample = fillWith((name) => {
    if (known.has(name)) return '1';
    if (strict)
      throw new PanewrightError('bad_argument', `No argument or variable is named ${name}.`, 'Correct the name.');
    return undefined;
  });
  for (const [field, value] of Object.entries(step)) {
    if (field !== 'steps') sample(JSON.stringify(value));
    const sources = TARGET_FIELDS.includes(field) ? [value as unknown].flat() : [];
    for (const source of sources) if (typeof source === 'string') parseTarget(source, sample);
  }
  if (step.verb === 'read' && !isRegion(step.read)) parseTarget(step.read, sample);
  if (step.verb === 'press') parseChord(step.press, sample);
  if (step.verb === 'click' || step.verb === 'drag') modifiersOf(step.with);
  if ('gone' in step && !('until' in step || 'wait' in step || 'check' in step))
    throw new PanewrightError('bad_argument', 'gone says how to read until, which is missing.', 'Add until.');
}

export const isRegion = (source: string): boolean => /^(screen|pane\d+|\d+(, ?\d+){3})$/.test(source);

export function modifiersOf(source: string | undefined): readonly Modifier[] {
  if (source === undefined) return [];
  const { modifiers, key } = parseChord(source);
  if (key === undefined) return modifiers;
  throw new PanewrightError('bad_argument', `with takes only modifiers, and ${key} is none.`, 'Give, say, Ctrl+Shift.');
}

/** The step in a few words. Without `fill` it holds only what the caller wrote, and never the text to be entered. */
export function labelOf(step: Parsed, fill?: Fill): string {
  const parts = Object.entries(step).flatMap(([field, value]): string[] => {
    if (field === 'verb' || field === 'steps' || value === undefined) return [];
    if (value === true || (!fill && TEXT_VERBS.includes(field))) return [field];
    if (!fill && field !== step.verb && field !== 'into' && field !== 'in') return [];
    const shown = JSON.stringify(value, (_, each: unknown) => (typeof each === 'string' ? (fill ?? asIs)(each) : each));
    return [`${field} ${shown}`];
  });
  return parts.join(' ') || 'steps';
}

function badStep(place: readonly number[], cause: string, nextStep = 'Shorten it.'): PanewrightError {
  return new PanewrightError('bad_argument', place.length > 0 ? `Step ${place.join('.')}: ${cause}` : cause, nextStep);
}
