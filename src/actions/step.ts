import { z } from 'zod';
import { BUTTONS, DIRECTIONS } from '../core/gesture.js';
import { oneOf } from '../core/one-of.js';
import { always, name, scalar, seconds, step, target, text, variableName } from './step-shape.js';
import { TERMINAL_STEPS, TERMINAL_TEXT_FIELDS } from './terminal/steps.js';

export const MAX_REPEATS = 1000;

const pair = z.string().regex(/^-?\d{1,5}[,x] ?-?\d{1,5}$/, 'give two whole numbers, such as 800,600');
const values = z.record(variableName, scalar);

const waiting = { ...always, gone: z.boolean(), timeout: seconds };
const input = { ...waiting, until: target, commit: z.boolean() };
const grip = { ...input, button: oneOf(BUTTONS), with: name };
const writing = { ...input, into: target, hidden: z.boolean(), read_back: z.boolean() };
const placing = { ...always, monitor: z.int().min(1) };

/** A step is an object with one of these verbs as a key. docs/steps.md explains each. */
export const STEPS = {
  click: step({ click: target }, { ...grip, count: z.int().min(1).max(3), changes: name }),
  hover: step({ hover: target }, input),
  down: step({ down: target }, { ...input, button: grip.button }),
  up: step({ up: target }, { ...input, button: grip.button }),
  drag: step({ drag: z.array(target).min(2).max(200) }, grip),
  scroll: step({ scroll: oneOf(DIRECTIONS) }, { ...input, at: target, count: z.int().min(1).max(200) }),
  press: step({ press: name }, { ...input, count: z.int().min(1).max(200) }),
  type: step({ type: text.min(1) }, writing),
  fill: step({ fill: text, into: target }, { ...input, hidden: writing.hidden, read_back: writing.read_back }),
  paste: step({ paste: text.min(1) }, writing),
  select: step({ select: name, in: target }, input),
  options: step({ options: target }, { ...always, as: variableName }),
  set: step({ set: target }, { ...input, to: z.union([z.boolean(), name]) }),
  menu: step({ menu: name }, input),
  choose_file: step({ choose_file: text.min(1) }, input),
  cell: step({ cell: target, to: scalar }, { ...input, row: z.int().min(1), column: z.int().min(1) }),
  dismiss: step({ dismiss: z.literal(true) }, input),
  copy: step({ copy: z.literal(true) }, { ...always, timeout: seconds, as: variableName }),
  clipboard: step({ clipboard: text }, always),
  wait: step({ wait: target }, waiting),
  check: step({ check: target }, waiting),
  pause: step({ pause: seconds }, always),
  read: step({ read: target }, { ...always, as: variableName }),
  collect: step(
    { collect: name },
    { ...always, from: text, to: text, only: text, screens: scalar, file: text, as: name },
  ),
  reveal: step({ reveal: target }, always),
  switch: step({ switch: name }, { ...always, timeout: seconds }),
  focus: step({ focus: z.literal(true) }, always),
  move: step({ move: pair }, placing),
  resize: step({ resize: pair }, always),
  minimize: step({ minimize: z.literal(true) }, always),
  restore: step({ restore: z.literal(true) }, always),
  close: step({ close: z.literal(true) }, { ...always, commit: input.commit }),
  launch: step({ launch: name }, { ...placing, with: values, timeout: seconds }),
  ...TERMINAL_STEPS,
  call: step({ call: name }, { ...always, with: values }),
  steps: step(
    { steps: z.array(z.unknown()) },
    {
      ...always,
      repeat: z.union([z.int().min(0).max(MAX_REPEATS), z.string().regex(/^\{\{ *\w+ *\}\}$/)]),
      until: target,
      gone: waiting.gone,
      each: name,
      split: text.min(1),
      done: variableName,
      skipped: variableName,
      as: variableName,
    },
  ),
};

export type Verb = keyof typeof STEPS;
export const VERBS = Object.keys(STEPS) as Verb[];

type Fields<V extends Verb> = z.output<(typeof STEPS)[V]>;
interface Group<Inner> extends Omit<Fields<'steps'>, 'steps'> {
  readonly steps: readonly Inner[];
}

/** A step as a caller writes it. */
export type Step = { [V in Exclude<Verb, 'steps'>]: Fields<V> }[Exclude<Verb, 'steps'>] | Group<Step>;

/** A step that has been checked, with its verb picked out. */
export type Parsed<V extends Verb = Verb> = V extends 'steps' ? ParsedGroup : Fields<V> & { readonly verb: V };
export interface ParsedGroup extends Group<Parsed> {
  readonly verb: 'steps';
}

/** The verbs whose value is text to be entered, which reports and logs give only by its length. */
export const TEXT_VERBS: readonly string[] = [
  'type',
  'fill',
  'paste',
  'clipboard',
  'choose_file',
  ...TERMINAL_TEXT_FIELDS,
];
