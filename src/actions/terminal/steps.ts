import { z } from 'zod';
import { always, name, seconds, step, text } from '../step-shape.js';

const variable = z.string().regex(/^\{\{ *\w+ *\}\}$/);
const shared = { ...always, commit: z.boolean() };
const timeout = z.union([seconds, variable]);

/** docs/terminal.md explains each. */
export const TERMINAL_STEPS = {
  run: step({ run: text.min(1) }, { ...shared, shell: name, timeout }),
  output: step({ output: z.literal(true) }, { ...shared, timeout }),
  put_file: step(
    { put_file: text.min(1), content: text },
    { ...shared, shell: name, overwrite: z.union([z.boolean(), variable]) },
  ),
  glyphs: step({ glyphs: z.literal(true) }, { ...shared, shell: name }),
};

/** Fields that hold text to be entered. */
export const TERMINAL_TEXT_FIELDS: readonly string[] = ['run', 'content'];

const RESULT = ['exit_code', 'exact', 'output'];

/** By verb, the variables that a step sets. */
export const TERMINAL_VARIABLES: Readonly<Record<string, readonly string[] | undefined>> = {
  run: RESULT,
  output: RESULT,
  put_file: ['sha256'],
};
