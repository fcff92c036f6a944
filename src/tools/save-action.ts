import { parse } from 'smol-toml';
import { ActionBook, actionSchema } from '../actions/action-book.js';
import { draftAction, type SaveRequest } from '../actions/saving/draft.js';
import { deleteSaved, tomlOf, writeSaved } from '../actions/saving/saved-files.js';
import { unlessRefused } from '../actions/saving/unless-refused.js';
import { fileSchema } from '../apps/shelf.js';
import { badUse, PanewrightError } from '../core/errors.js';
import { rangesText } from '../core/ranges.js';
import { variableOfSecret } from '../core/secrets.js';
import type { Reply } from './reply.js';
import type { Session } from './session.js';

/** Steps go by their numbers in `history`. */
export interface SavedAction {
  readonly name: string;
  readonly file: string;
  /** Its targets came from the screen, so it is untrusted. */
  readonly toml: string;
  readonly steps: readonly number[];
  /** Nothing that changed after these was a label, so they have no check. */
  readonly unchecked: readonly number[];
  /** These failed after they had sent input, which later steps may lean on. */
  readonly leftOut: readonly number[];
  /** The environment variables that must hold what was typed as `hidden`. */
  readonly secrets: readonly string[];
}

export async function saveAction(session: Session, request: SaveRequest): Promise<SavedAction> {
  const [{ name }, shelf] = [request, await session.shelf()];
  if (shelf.actions.has(name))
    throw badUse(`There is an action "${name}" already, and none is overwritten.`, 'Give another name, or delete it.');
  const { definition, numbers, unchecked, leftOut } = draftAction(session.trail, request);
  const toml = tomlOf(name, definition);
  const { secrets } = checkedAsRead(new ActionBook(shelf), name, toml);
  const file = await writeSaved(name, toml);
  session.trail.savedUpTo = Math.max(session.trail.savedUpTo, ...numbers);
  return { name, file, toml, steps: numbers, unchecked, leftOut, secrets: secrets.map(variableOfSecret) };
}

/** One bad file would stop every call, so the text is checked as it will be read. */
function checkedAsRead(book: ActionBook, name: string, toml: string): ReturnType<ActionBook['actionOf']> {
  try {
    return book.actionOf(name, actionSchema.parse(fileSchema.parse(parse(toml)).actions[name]));
  } catch (error) {
    const cause = error instanceof PanewrightError ? error.message : 'It holds text that TOML cannot.';
    throw badUse(`Nothing was saved, since the action would not run. ${cause}`, 'Choose other steps.');
  }
}

/** An action that calls one which is gone would stop `apps` from listing any. */
export async function deleteUncalled(session: Session, name: string): Promise<void> {
  const book = new ActionBook(await session.shelf());
  const caller = book.names.find((other) => unlessRefused(() => book.calledBy(book.get(other)).includes(name)));
  if (caller) throw badUse(`The action ${caller} calls ${name}.`, 'Delete or change that one first.');
  await deleteSaved(name);
}

export function savedReply({ name, file, toml, steps, unchecked, leftOut, secrets }: SavedAction): Reply {
  const warnings = [
    unchecked.length > 0 &&
      `No check follows step ${rangesText(unchecked)}: nothing that changed was a label. An until of your own is kept.`,
    leftOut.length > 0 &&
      `Left out: step ${rangesText(leftOut)}, which sent input and failed. If the task needs it, name it in steps.`,
    secrets.length > 0 &&
      `Hidden text was not stored. The owner must put it in the environment: ${secrets.join(', ')}.`,
  ];
  return {
    summary: `Saved step ${rangesText(steps)} as "${name}", in ${file}.`,
    screenText: toml.split('\n').slice(2, -1),
    notes: warnings.filter((warning) => warning !== false),
  };
}
