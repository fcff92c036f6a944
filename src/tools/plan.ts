import type { Action, ActionBook, Risk } from '../actions/action-book.js';
import { labelOf } from '../actions/parse-steps.js';
import type { Parsed } from '../actions/step.js';
import { variableOfSecret } from '../core/secrets.js';
import { fillWith, type Fill } from '../core/template.js';
import { defuse } from '../core/untrusted.js';
import type { Reply } from './reply.js';

/** What an action would do, with its arguments put in. */
export interface Plan {
  readonly outcome: 'nothing_sent';
  readonly plan: readonly string[];
  readonly risk: Risk;
  /** The environment variables that it takes secrets from, if it takes any. */
  readonly secrets?: readonly string[];
  /** `history` saved it, so its words came from a screen and are untrusted. */
  readonly saved?: true;
}

export function planOf(book: ActionBook, action: Action, variables: ReadonlyMap<string, string>): Plan {
  const fill = fillWith((name) => variables.get(name));
  const last = action.finally.length > 0 ? ['finally', ...linesOf(action.finally, fill, '  ')] : [];
  const secrets = book.secretsOf(action).map(variableOfSecret);
  return {
    outcome: 'nothing_sent',
    plan: [...linesOf(action.steps, fill), ...last],
    risk: book.riskOf(action),
    ...(secrets.length > 0 && { secrets }),
    ...(book.isSaved(action.name) && { saved: true }),
  };
}

function linesOf(steps: readonly Parsed[], fill: Fill, indent = ''): string[] {
  return steps.flatMap((step) => [
    indent + labelOf(step, 'hidden' in step && step.hidden ? undefined : fill),
    ...(step.verb === 'steps' ? linesOf(step.steps, fill, `${indent}  `) : []),
  ]);
}

export function planReply({ plan, risk, secrets, saved }: Plan): Reply {
  const heading = `Nothing was sent. The action ${risk}, by this plan:`;
  const notes = secrets ? [`It takes secrets from ${secrets.join(', ')}.`] : [];
  return saved
    ? { summary: heading, screenText: plan, notes }
    : { summary: [heading, ...plan.map(defuse)].join('\n'), notes };
}
