/** What the schemas of steps are made of. */
import { z } from 'zod';

export const MAX_TEXT = 20_000;

export const name = z.string().trim().min(1).max(500);
export const target = name;
export const text = z.string().max(MAX_TEXT);
export const variableName = z.string().regex(/^[A-Za-z_]\w{0,63}$/, 'a name is letters, digits and _');
export const seconds = z.number().min(0).max(86_400);
export const scalar = z.union([text, z.number(), z.boolean()]);
export type Scalar = z.output<typeof scalar>;

const pattern = z.string().refine((source) => {
  try {
    return Boolean(new RegExp(source, 'iu'));
  } catch {
    return false;
  }
}, 'give a regular expression');

/** A target that is on the screen, an app that is recognised there, or a value that is as given or fits a pattern. */
const condition = z.union([
  target,
  z.strictObject({ app: name.toLowerCase() }),
  z.strictObject({ value: z.string(), equals: scalar.optional() }),
  z.strictObject({ value: z.string(), matches: pattern }),
]);
export type Condition = z.output<typeof condition>;

/** The options of every step. */
export const always = { window: name, expect: name, if: condition, unless: condition };

export function step<Verb extends z.ZodRawShape, Options extends z.ZodRawShape>(
  verb: Verb,
  options: Options,
): z.ZodObject<Verb & { [Key in keyof Options]: z.ZodOptional<Options[Key]> }, z.core.$strict> {
  return z.strictObject({ ...verb, ...z.object(options).partial().shape }) as never;
}
