import { ActionBook, flattened, type Script } from '../../actions/action-book.js';
import { DEFAULT_VARIABLE, labelOf, parseSteps } from '../../actions/parse-steps.js';
import type { Parsed } from '../../actions/step.js';
import { TERMINAL_VARIABLES } from '../../actions/terminal/steps.js';
import type { Shelf } from '../../apps/shelf.js';

export type Arguments = Readonly<Record<string, unknown>>;

/** Every step that a call of `act` or `do` could come to. None if it has a mistake, which the tool will name. */
export function stepsOfCall(shelf: Shelf, { action, steps }: Arguments): Parsed[] | undefined {
  const book = new ActionBook(shelf);
  try {
    const own =
      typeof action === 'string'
        ? book.get(action)
        : { steps: parseSteps([steps].flat(), new Set(), false), finally: [], variables: new Set<string>() };
    const scripts: Script[] = [own, ...book.calledBy(own).map((name) => book.get(name))];
    return scripts.flatMap((script) => flattened([...script.steps, ...script.finally, ...(script.reset ?? [])]));
  } catch {
    return undefined;
  }
}

/** Hidden text can come through any argument or variable, so one such step makes all of the call's text secret. */
export function mayHoldSecrets(steps: readonly Parsed[] | undefined): boolean {
  return steps?.some((step) => 'hidden' in step && step.hidden) ?? true;
}

/** How the reports of the steps that set a variable begin. */
export function labelsSetting(variable: string, steps: readonly Parsed[]): string[] {
  const sets = (step: Parsed): readonly string[] =>
    step.verb === 'read' || step.verb === 'copy'
      ? [step.as ?? DEFAULT_VARIABLE]
      : (TERMINAL_VARIABLES[step.verb] ?? ('as' in step && step.as ? [step.as] : []));
  return steps.filter((step) => sets(step).includes(variable)).map((step) => labelOf(step));
}
