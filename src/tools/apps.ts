import { z } from 'zod';
import { ActionBook, type Parameter, type Risk } from '../actions/action-book.js';
import { addNote, appName, forgetNote, loadNotes, noteText, type Note } from '../apps/notes.js';
import { isMessenger } from '../apps/profile.js';
import { regionsOf } from '../apps/regions.js';
import { badUse } from '../core/errors.js';
import { defuse } from '../core/untrusted.js';
import { loadPolicy } from '../guard/policy.js';
import { defineTool } from './tool.js';

export interface AppsResult {
  readonly apps: readonly { readonly name: string; readonly sends: boolean; readonly regions: readonly string[] }[];
  readonly spots: readonly string[];
  /** The names that `image:` takes. */
  readonly pictures: readonly string[];
  readonly actions: readonly {
    readonly name: string;
    readonly description: string;
    readonly arguments: Readonly<Record<string, Parameter>>;
    readonly risk: Risk;
    /** `history` saved it, so its description is untrusted. */
    readonly saved: boolean;
  }[];
  /** The aliases that a `launch` step takes. */
  readonly launch: readonly string[];
  readonly notes: readonly Note[];
}

export const apps = defineTool({
  name: 'apps',
  description: 'List known apps, their regions and notes, and the actions for do with their arguments and risk.',
  effect: 'observes',
  args: z.strictObject({
    app: z.string().pipe(appName).optional(),
    note: noteText.optional().describe('to keep about app'),
    forget: z.number().optional().describe('a note'),
  }),
  writingArgs: ['app', 'note', 'forget'],

  async run(session, { app, note, forget }): Promise<AppsResult> {
    if ((app === undefined) !== (note === undefined))
      throw badUse('app and note go together.', 'Give both or neither.');
    if (forget !== undefined) await forgetNote(forget);
    if (app !== undefined && note !== undefined) await addNote(app, note);
    const shelf = await session.shelf();
    const book = new ActionBook(shelf);
    return {
      apps: book.profiles.map((profile) => ({
        name: profile.name,
        sends: isMessenger(profile),
        regions: regionsOf(profile).map(({ name }) => name),
      })),
      spots: Object.keys(shelf.calibration.spots),
      pictures: shelf.pictures.names(),
      actions: book.names
        .map((name) => book.get(name))
        .map((action) => ({
          name: action.name,
          description: action.description,
          arguments: action.arguments,
          risk: book.riskOf(action),
          saved: book.isSaved(action.name),
        })),
      launch: Object.keys((await loadPolicy()).launch),
      notes: await loadNotes(),
    };
  },

  reply: ({ apps, spots, pictures, actions, launch, notes }) => ({
    summary: [
      `Apps: ${apps.map(({ name, sends }) => (sends ? `${name} (can send)` : name)).join(', ')}.`,
      `Regions: ${apps.flatMap(({ regions }) => regions).join(', ')}.`,
      ...(spots.length > 0 ? [`Spots: ${spots.join(', ')}.`] : []),
      ...(pictures.length > 0 ? [`Pictures for image: ${pictures.join(', ')}.`] : []),
      ...(launch.length > 0 ? [`To launch: ${launch.join(', ')}.`] : []),
      actions.length > 0 ? 'Actions:' : 'There are no actions.',
      ...actions.map(({ name, description, arguments: takes, risk, saved }) =>
        defuse(
          `${name}(${Object.entries(takes).map(parameterText).join(', ')}) ${risk}. ${saved ? 'Saved.' : description}`,
        ),
      ),
    ].join('\n'),
    // An agent wrote these, maybe at the bidding of a screen.
    screenText: [
      ...actions
        .filter(({ saved, description }) => saved && description)
        .map(({ name, description }) => `${name}: ${description}`),
      ...notes.map(({ number, app, text }) => `note ${number}, on ${app}: ${text}`),
    ],
  }),
});

function parameterText([name, { type, options, description, default: usual }]: [string, Parameter]): string {
  const fallback = usual === undefined ? '' : ` = ${JSON.stringify(usual)}`;
  return `${name}: ${options?.join('|') ?? type}${fallback}${description ? ` (${description})` : ''}`;
}
