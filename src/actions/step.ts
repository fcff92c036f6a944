import { z } from 'zod';
import { BUTTONS, DIRECTIONS } from '../core/gesture.js';
import { oneOf } from '../core/one-of.js';

export const MAX_TEXT = 20_000;
export const MAX_REPEATS = 1000;

const name = z.string().trim().min(1).max(500);
const target = name;
const text = z.string().max(MAX_TEXT);
export const variableName = z.string().regex(/^[A-Za-z_]\w{0,63}$/, 'a name is letters, digits and _');
export const seconds = z.number().min(0).max(86_400);
const pair = z.string().regex(/^-?\d{1,5}[,x] ?-?\d{1,5}$/, 'give two whole numbers, such as 800,600');
export const scalar = z.union([text, z.number(), z.boolean()]);
const values = z.record(variableName, scalar);

/** A target that is on the screen, or a value that is as given. */
const condition = z.union([target, z.strictObject({ value: z.string(), equals: scalar.optional() })]);

const always = { window: name, expect: name, if: condition, unless: condition };
const waiting = { ...always, gone: z.boolean(), timeout: seconds };
const input = { ...waiting, until: target, commit: z.boolean() };
const grip = { ...input, button: oneOf(BUTTONS), with: name };
const writing = { ...input, into: target, hidden: z.boolean() };
const placing = { ...always, monitor: z.int().min(1) };

function step<Verb extends z.ZodRawShape, Options extends z.ZodRawShape>(
  verb: Verb,
  options: Options,
): z.ZodObject<Verb & { [Key in keyof Options]: z.ZodOptional<Options[Key]> }, z.core.$strict> {
  return z.strictObject({ ...verb, ...z.object(options).partial().shape }) as never;
}

/** A step is an object with one of these verbs as a key. docs/steps.md explains each. */
export const STEPS = {
  click: step({ click: target }, { ...grip, count: z.int().min(1).max(3) }),
  hover: step({ hover: target }, input),
  down: step({ down: target }, { ...input, button: grip.button }),
  up: step({ up: target }, { ...input, button: grip.button }),
  drag: step({ drag: z.array(target).min(2).max(200) }, grip),
  scroll: step({ scroll: oneOf(DIRECTIONS) }, { ...input, at: target, count: z.int().min(1).max(200) }),
  press: step({ press: name }, { ...input, count: z.int().min(1).max(200) }),
  type: step({ type: text.min(1) }, writing),
  fill: step({ fill: text, into: target }, { ...input, hidden: writing.hidden }),
  paste: step({ paste: text.min(1) }, writing),
  copy: step({ copy: z.literal(true) }, { ...always, timeout: seconds, as: variableName }),
  clipboard: step({ clipboard: text }, always),
  wait: step({ wait: target }, waiting),
  check: step({ check: target }, waiting),
  pause: step({ pause: seconds }, always),
  read: step({ read: target }, { ...always, as: variableName }),
  switch: step({ switch: name }, { ...always, timeout: seconds }),
  focus: step({ focus: z.literal(true) }, always),
  move: step({ move: pair }, placing),
  resize: step({ resize: pair }, always),
  minimize: step({ minimize: z.literal(true) }, always),
  restore: step({ restore: z.literal(true) }, always),
  close: step({ close: z.literal(true) }, { ...always, commit: input.commit }),
  launch: step({ launch: name }, { ...placing, with: values, timeout: seconds }),
  call: step({ call: name }, { ...always, with: values }),
  steps: step(
    { steps: z.array(z.unknown()) },
    {
      ...always,
      repeat: z.union([z.int().min(0).max(MAX_REPEATS), z.string().regex(/^\{\{ *\w+ *\}\}$/)]),
      until: target,
      gone: waiting.gone,
      as: variableName,
    },
  ),
};

export type Verb = keyof typeof STEPS;
export const VERBS = Object.keys(STEPS) as Verb[];
export type Condition = z.output<typeof condition>;
export type Scalar = z.output<typeof scalar>;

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
export const TEXT_VERBS: readonly string[] = ['type', 'fill', 'paste', 'clipboard'];
