import { randomBytes } from 'node:crypto';
import { badUse, PanewrightError } from '../../core/errors.js';
import { parseRanges } from '../../core/ranges.js';
import { DEFAULT_VARIABLE } from '../parse-steps.js';
import { hiddenTextOf, isOneVariable } from '../secret-use.js';
import type { Scalar } from '../step-shape.js';
import { STEPS, TEXT_VERBS, type Parsed } from '../step.js';
import type { Trail, TrailStep } from '../trail.js';
import { forAnyNumber, labelCheck, outcomeCheck } from './checks.js';
import { ChosenValues } from './chosen-values.js';
import { aimOf, fleetingPartOf } from './lasting-step.js';

export interface SaveRequest {
  readonly name: string;
  readonly description?: string;
  /** Such as `2-5,7`. Without it, all that worked since the last save. */
  readonly steps?: string;
  readonly args?: Readonly<Record<string, Scalar>>;
}

type Fields = Record<string, unknown>;

/** An action as it will be written, and what its maker should know of it. Steps go by their numbers on the trail. */
export interface Draft {
  readonly definition: Fields & { readonly steps: readonly Fields[] };
  readonly numbers: readonly number[];
  /** Nothing that changed after these was a label. */
  readonly unchecked: readonly number[];
  /** These failed after they had sent input, which later steps may lean on. */
  readonly leftOut: readonly number[];
}

export function draftAction(trail: Trail, request: SaveRequest): Draft {
  const values = new ChosenValues(request.args ?? {});
  const secrets: string[] = [];
  const taken = chosenSteps(trail, request.steps).map((each) => {
    requireLasting(each);
    return { ...each, step: values.inStep(withSecret(each, request.name, secrets)) };
  });
  values.requireAllUsed();
  const steps = taken.map((each, index) => withCheck(each, taken.at(index + 1), values));
  const shared = Object.fromEntries(
    (['window', 'expect'] as const)
      .filter((field) => steps.every((step) => step[field] === steps[0][field]))
      .map((field) => [field, steps[0][field]]),
  );
  const definition = {
    description: request.description,
    ...shared,
    arguments: values.arguments,
    secrets,
    steps: steps.map((step) => written(step, Object.keys(shared))),
  };
  refuseHiddenText(trail, [request.description, ...steps.map((step) => written(step))]);
  const numbers = taken.map(({ number }) => number);
  const isBetween = (number: number): boolean => number > numbers[0] && number < Math.max(...numbers);
  return {
    definition,
    numbers,
    unchecked: numbers.filter(
      (_, index) => taken[index].ending !== 'proved' && lacksCheck(steps[index], steps.at(index + 1)),
    ),
    leftOut: trail.steps
      .filter(({ number, ending }) => ending === 'failed' && isBetween(number) && !numbers.includes(number))
      .map(({ number }) => number),
  };
}

function chosenSteps({ steps, savedUpTo }: Trail, wanted: string | undefined): TrailStep[] {
  const isWanted = wanted === undefined ? undefined : numbersIn(wanted, steps);
  const worked = steps.filter(
    ({ number, ending }) => isWanted?.has(number) ?? (number > savedUpTo && ending !== 'failed'),
  );
  // A read that names no variable, and whose text no step uses, was only a look.
  const usesText = JSON.stringify(worked.map(({ step }) => step)).includes(`{{${DEFAULT_VARIABLE}}}`);
  const isLook = (step: Parsed): boolean => (step.verb === 'read' || step.verb === 'options') && step.as === undefined;
  const chosen = worked.filter(({ step }) => usesText || !isLook(step));
  if (chosen.length > 0) return chosen;
  throw badUse('There are no steps to save.', 'Do the task with act first, in this session. history lists its steps.');
}

function numbersIn(ranges: string, steps: readonly TrailStep[]): Set<number> {
  const [first, last] = [steps.at(0)?.number ?? 1, steps.at(-1)?.number ?? 0];
  return new Set(parseRanges(ranges, 'steps', first, last));
}

function requireLasting({ number, step, ending }: TrailStep): void {
  // Text that did not read back may have gone into a password field.
  if (ending === 'failed' && TEXT_VERBS.includes(step.verb))
    throw badUse(`Nothing was saved. Step ${number} entered text, and failed.`, 'Do it again, or leave it out.');
  const part = fleetingPartOf(step);
  if (part === undefined) return;
  throw new PanewrightError(
    'not_found',
    `Nothing was saved. In step ${number}, ${part} has no name, words or label beside it that only it has.`,
    'Do that step again by a key, by words or by an image: target, and choose the steps to save.',
  );
}

/**
 * Hidden text becomes a secret. Its name is partly random, so that whoever saves an action cannot make it take a
 * secret that the owner has set for another.
 */
function withSecret({ number, step }: TrailStep, action: string, secrets: string[]): Parsed {
  const convert = (each: Parsed): Parsed => {
    if (each.verb === 'steps') return { ...each, steps: each.steps.map(convert) };
    const text = hiddenTextOf(each);
    if (!('hidden' in each && each.hidden) || !text || isOneVariable(text)) return each;
    if (each.into === undefined)
      throw badUse(`Nothing was saved. Step ${number} types hidden text at the caret.`, 'Do it again with into.');
    const name = `${action.replace(/\W/g, '_').slice(0, 40)}_${randomBytes(4).toString('hex')}`;
    secrets.push(name);
    return { ...each, [each.verb]: undefined, verb: 'fill', fill: `{{${name}}}`, into: each.into };
  };
  return convert(step);
}

const isCheck = (step: Parsed | undefined): boolean => step?.verb === 'wait' || step?.verb === 'check';
const takesUntil = ({ verb }: Parsed): boolean => verb !== 'steps' && 'until' in STEPS[verb].shape;

/** The caller's own condition if it held, and otherwise the best that what changed gives. */
function withCheck(taken: TrailStep, next: TrailStep | undefined, values: ChosenValues): Parsed {
  const { step, ending, number } = taken;
  if (!takesUntil(step)) return step;
  const { until, gone } = step as { until?: string; gone?: boolean };
  const own =
    ending === 'failed' || until === undefined
      ? undefined
      : gone || step.verb === 'scroll'
        ? until
        : forAnyNumber(until);
  if (own !== undefined) return { ...step, until: own } as Parsed;

  const isNextSure = next?.aimShownBy === number && (next.step.if ?? next.step.unless) === undefined;
  const nextAim = isNextSure && !isCheck(next.step) ? aimOf(next.step) : undefined;
  // What typing shows is the text itself, and what scrolling shows is content.
  const isTelling = !TEXT_VERBS.includes(step.verb) && step.verb !== 'scroll';
  const lines = isTelling ? taken.newLines.map((line) => values.inLine(line)) : [];
  const needsAny = isTelling && ending !== 'proved';
  const appears =
    lines.map(outcomeCheck).find(Boolean) ?? nextAim ?? (needsAny ? lines.map(labelCheck).find(Boolean) : undefined);
  const goes = !appears && needsAny && taken.aimWent ? aimOf(step) : undefined;
  const check = { until: appears ?? goes, gone: goes === undefined ? undefined : true };
  return { ...step, ...check, ...(check.until !== undefined && { timeout: undefined }) };
}

function lacksCheck(step: Parsed, next: Parsed | undefined): boolean {
  // Text reads back, or is hidden and cannot.
  const needsOne = takesUntil(step) && !TEXT_VERBS.includes(step.verb);
  return needsOne && !isCheck(next) && (step as { until?: string }).until === undefined;
}

/** As a person would write it: the verb first, and no field that is empty. */
function written(step: Parsed, without: readonly string[] = []): Fields {
  const { verb, ...fields } = step as unknown as Fields & Pick<Parsed, 'verb'>;
  if (step.verb === 'steps') fields.steps = step.steps.map((inner) => written(inner));
  const entries = Object.entries({ [verb]: fields[verb], ...fields });
  return Object.fromEntries(entries.filter(([field, value]) => value !== undefined && !without.includes(field)));
}

/** It may have been given to an action, or named in a condition. */
function refuseHiddenText(trail: Trail, data: unknown): void {
  if (trail.showsHidden(data))
    throw badUse(
      'Nothing was saved. Text that was typed as hidden also stands in a step or the description.',
      'Make it an argument with args, or leave that step out.',
    );
}
