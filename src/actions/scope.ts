import { PanewrightError } from '../core/errors.js';
import { fillWith, type Fill } from '../core/template.js';

/** What a list of steps sees. A called action gets one of its own. */
export interface Scope {
  /** One that a step has yet to set has no value. */
  readonly variables: Map<string, string | undefined>;
  /** Only their names: a secret is never a variable, so no template can be given one. */
  readonly secrets?: readonly string[];
  /** A `launch` changes it, for all the lists that share it. */
  readonly focus: { window?: string; launchFailed?: boolean };
  readonly expect?: string;
  /** The steps are those of an action that `history` saved. */
  readonly isSaved?: boolean;
}

export function fillOf({ variables }: Scope): Fill {
  return fillWith((name) => {
    const value = variables.get(name);
    if (value !== undefined || !variables.has(name)) return value;
    throw new PanewrightError(
      'bad_argument',
      `The step that sets ${name} has not run.`,
      'Give this step the same condition.',
    );
  });
}
