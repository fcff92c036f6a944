import { z } from 'zod';
import type { Shelf } from '../apps/shelf.js';
import { badUse, PanewrightError } from '../core/errors.js';
import { configPath } from '../core/folders.js';
import { oneOf } from '../core/one-of.js';
import { badFile, checked } from '../core/toml-file.js';
import { parseSteps } from './parse-steps.js';
import { hiddenTextOf, refuseOtherUses } from './secret-use.js';
import { scalar, seconds, variableName, type Scalar } from './step-shape.js';
import type { Parsed } from './step.js';

const MAX_CALL_DEPTH = 16;

const FORMS = {
  text: /^[^]*$/,
  number: /^-?\d+(\.\d+)?$/,
  integer: /^-?\d+$/,
  boolean: /^(true|false)$/,
  // Any other scheme could run a script in the page, or open a local file.
  url: /^https?:\/\/\S+$/i,
};

const parameterSchema = z.strictObject({
  type: oneOf(Object.keys(FORMS) as (keyof typeof FORMS)[]).default('text'),
  description: z.string().optional(),
  options: z.array(scalar).min(1).optional(),
  default: scalar.optional(),
});
export type Parameter = z.output<typeof parameterSchema>;

export const actionSchema = z.strictObject({
  description: z.string().default(''),
  window: z.string().min(1).optional(),
  expect: z.string().min(1).optional(),
  timeout: seconds.optional(),
  arguments: z
    .record(
      variableName,
      z.preprocess((value) => (typeof value === 'string' ? { type: value } : value), parameterSchema),
    )
    .default({}),
  secrets: z.array(variableName).default([]),
  steps: z.array(z.unknown()).min(1),
  finally: z.array(z.unknown()).default([]),
  reset: z.array(z.unknown()).default([]),
});

export interface Action extends Omit<z.output<typeof actionSchema>, 'steps' | 'finally' | 'reset'> {
  readonly name: string;
  /** Its arguments, and what its steps set. */
  readonly variables: ReadonlySet<string>;
  readonly steps: readonly Parsed[];
  readonly finally: readonly Parsed[];
  /** Brings the screen back to where the steps begin, after a run that was cut short. */
  readonly reset: readonly Parsed[];
}

/** An action, or a bare list of steps. */
export type Script = Pick<Action, 'steps' | 'finally' | 'variables'> & Partial<Action>;

/** From least to most. */
const RISKS = ['reads', 'acts', 'commits'] as const;
export type Risk = (typeof RISKS)[number];
export const READING_VERBS = ['wait', 'check', 'pause', 'read', 'steps', 'call'];

/** A file each, so that to delete one touches no other. */
export const savedPath = (name: string): string => configPath('apps', `saved-${name}.toml`);

/** The actions on a shelf. One is checked, with all that it calls, when it is first asked for. */
export class ActionBook {
  private readonly checked = new Map<string, Action>();
  private readonly risks = new Map<string, Risk>();

  constructor(private readonly shelf: Shelf) {}

  get profiles(): Shelf['profiles'] {
    return this.shelf.profiles;
  }

  get names(): string[] {
    return [...this.shelf.actions.keys()].sort();
  }

  /** By `history`, so that its words came from an agent and from a screen, and not from the owner. */
  isSaved(name: string): boolean {
    return this.shelf.actions.get(name)?.path === savedPath(name);
  }

  get(wanted: string, callers: readonly string[] = []): Action {
    const name = wanted.toLowerCase();
    const known = this.checked.get(name);
    if (known) return known;
    const entry = this.shelf.actions.get(name);
    if (!entry) throw badUse(`There is no action "${wanted}".`, `The actions are: ${this.names.join(', ') || 'none'}.`);
    const place = `${entry.path}: actions.${name}`;
    if (callers.includes(name)) throw badFile(place, `It calls itself, through ${callers.join(', ')}.`, 'Use repeat.');
    if (callers.length > MAX_CALL_DEPTH) throw badFile(place, `Calls lie at most ${MAX_CALL_DEPTH} deep.`);
    const written = checked(place, actionSchema, entry.definition);
    try {
      const action = this.actionOf(name, written, callers);
      this.checked.set(name, action);
      return action;
    } catch (error) {
      const isMistake = error instanceof PanewrightError && error.code === 'bad_argument';
      throw isMistake ? badFile(place, error.message, error.nextStep) : error;
    }
  }

  /** Checks an action, which need not be on the shelf. */
  actionOf(name: string, written: z.output<typeof actionSchema>, callers: readonly string[] = []): Action {
    const { secrets } = written;
    const double = secrets.find((secret) => Object.hasOwn(written.arguments, secret));
    if (double) throw badUse(`${double} is both an argument and a secret.`, 'Rename one of them.');
    const variables = new Set([...Object.keys(written.arguments), ...secrets]);
    const [steps, last] = [written.steps, written.finally].map((list) => parseSteps(list, variables, true));
    // The values of the run that was cut short are gone.
    const reset = parseSteps(written.reset, new Set(secrets), true);
    for (const [key, parameter] of Object.entries(written.arguments))
      if (parameter.default !== undefined) valueOf(key, parameter, parameter.default);
    const all = [...steps, ...last, ...reset];
    refuseOtherUses(flattened(all), secrets);
    this.checkCalls(all, [...callers, name]);
    return { ...written, name, variables, steps, finally: last, reset };
  }

  /** The names of all the actions that it calls, however deep. */
  calledBy(script: Script): string[] {
    const called = new Set(callsIn(script));
    for (const name of called) for (const inner of callsIn(this.get(name))) called.add(inner);
    return [...called];
  }

  /** Its own, and those of all that it calls. */
  secretsOf(script: Script): string[] {
    const scripts = [script, ...this.calledBy(script).map((name) => this.get(name))];
    return [...new Set(scripts.flatMap(({ secrets = [] }) => secrets))];
  }

  /** Those of the values that a hidden step could be given, whether or not it comes to run. */
  hiddenAmong(name: string, given: Readonly<Record<string, Scalar>> = {}): string[] {
    const hidden = this.hiddenArgumentsOf(this.get(name));
    return Object.entries(given).flatMap(([key, value]) => (hidden.includes(key) ? String(value) : []));
  }

  private hiddenArgumentsOf(action: Action): string[] {
    const texts = stepsOf(action).flatMap((step) => {
      if (step.verb === 'call') return this.hiddenAmong(step.call, step.with);
      return hiddenTextOf(step) ?? [];
    });
    return Object.keys(action.arguments).filter((key) =>
      texts.some((text) => text.replaceAll(' ', '').includes(`{{${key}}}`)),
    );
  }

  /** Every action that the steps call exists, and is given the arguments that it takes. */
  checkCalls(steps: readonly Parsed[], callers: readonly string[] = []): void {
    for (const step of flattened(steps)) {
      if (step.verb !== 'call') continue;
      const action = this.get(step.call, callers);
      const given = step.with ?? {};
      requireNames(action, given);
      for (const [key, value] of Object.entries(given))
        if (!String(value).includes('{{')) valueOf(key, action.arguments[key], value);
    }
  }

  riskOf(action: Action): Risk {
    const riskOfStep = (step: Parsed): Risk => {
      if (step.verb === 'call') return this.riskOf(this.get(step.call));
      return 'commit' in step && step.commit ? 'commits' : READING_VERBS.includes(step.verb) ? 'reads' : 'acts';
    };
    const worst = (steps: Parsed[]): Risk => RISKS[Math.max(...steps.map((step) => RISKS.indexOf(riskOfStep(step))))];
    return this.risks.getOrInsertComputed(action.name, () => worst(stepsOf(action)));
  }
}

const stepsOf = ({ steps, finally: last, reset = [] }: Script): Parsed[] => flattened([...steps, ...last, ...reset]);

const callsIn = (script: Script): string[] =>
  stepsOf(script).flatMap((step) => (step.verb === 'call' ? [step.call.toLowerCase()] : []));

export function flattened(steps: readonly Parsed[]): Parsed[] {
  return steps.flatMap((step) => (step.verb === 'steps' ? [step, ...flattened(step.steps)] : [step]));
}

/** Every value becomes text, spelt as it was given: 1.50 stays 1.50. */
export function bindArguments(action: Action, given: Readonly<Record<string, Scalar>>): Map<string, string> {
  requireNames(action, given);
  const values = new Map(Object.entries(given));
  return new Map(
    Object.entries(action.arguments).map(([key, parameter]) => [
      key,
      valueOf(key, parameter, values.get(key) ?? parameter.default ?? ''),
    ]),
  );
}

function requireNames(action: Action, given: object): void {
  const takes = `${action.name} takes: ${Object.keys(action.arguments).join(', ') || 'no arguments'}.`;
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(action.arguments, key));
  if (unknown !== undefined) throw badUse(`Unknown argument "${unknown}".`, takes);
  const missing = Object.entries(action.arguments).find(
    ([key, each]) => each.default === undefined && !Object.hasOwn(given, key),
  );
  if (missing) throw badUse(`The argument "${missing[0]}" is missing.`, takes);
}

function valueOf(key: string, { type, options }: Parameter, given: Scalar): string {
  const trimmed = type === 'text' ? String(given) : String(given).trim();
  const value = type === 'boolean' ? trimmed.toLowerCase() : trimmed;
  if (!FORMS[type].test(value)) {
    const example = {
      text: '',
      number: '1234.50, with no other separator',
      integer: '12',
      boolean: 'true',
      url: 'https://example.com/page',
    }[type];
    throw badUse(`The argument "${key}" is not ${type === 'integer' ? 'an' : 'a'} ${type}.`, `Give it as ${example}.`);
  }
  if (!options) return value;
  const option = options.map(String).find((each) => each.toLowerCase() === value.toLowerCase());
  if (option === undefined)
    throw badUse(`The argument "${key}" is none of its options.`, `They are: ${options.join(', ')}.`);
  return option;
}
