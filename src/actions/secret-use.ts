import { PanewrightError } from '../core/errors.js';
import { fillWith } from '../core/template.js';
import type { Parsed } from './step.js';

export const isOneVariable = (text: string): boolean => /^\{\{ *\w+ *\}\}$/.test(text);

/** The text of a step that hides it, as it was written. */
export function hiddenTextOf(step: Parsed): string | undefined {
  return 'hidden' in step && step.hidden ? String((step as Record<string, unknown>)[step.verb]) : undefined;
}

/** The secret that the step enters, in the one way that a secret can be used. */
export function secretIn(step: Parsed, secrets: readonly string[] = []): string | undefined {
  if (step.verb !== 'fill' || !step.hidden) return undefined;
  return secrets.find((name) => step.fill.replaceAll(' ', '') === `{{${name}}}`);
}

/** Anywhere else the braces would only be typed as they stand, which is not what their writer meant. */
export function refuseOtherUses(steps: readonly Parsed[], secrets: readonly string[]): void {
  const check = fillWith((name) => {
    if (!secrets.includes(name)) return undefined;
    throw new PanewrightError(
      'bad_argument',
      `The secret ${name} can only be the whole text of a hidden fill.`,
      `Write { fill = "{{${name}}}", into = "Password", hidden = true }.`,
    );
  });
  for (const step of steps)
    check(JSON.stringify({ ...step, steps: undefined, ...(secretIn(step, secrets) && { fill: undefined }) }));
}
