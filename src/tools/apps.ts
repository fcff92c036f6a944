import { z } from 'zod';
import { ActionBook, type Parameter, type Risk } from '../actions/action-book.js';
import { isMessenger } from '../apps/profile.js';
import { regionsOf } from '../apps/regions.js';
import { defuse } from '../core/untrusted.js';
import { loadPolicy } from '../guard/policy.js';
import { defineTool } from './tool.js';

export interface AppsResult {
  readonly apps: readonly { readonly name: string; readonly sends: boolean; readonly regions: readonly string[] }[];
  readonly spots: readonly string[];
  readonly actions: readonly {
    readonly name: string;
    readonly description: string;
    readonly arguments: Readonly<Record<string, Parameter>>;
    readonly risk: Risk;
  }[];
  /** The aliases that a `launch` step takes. */
  readonly launch: readonly string[];
}

export const apps = defineTool({
  name: 'apps',
  description:
    'List the apps that are recognised, their regions, and the actions for do with their arguments and risk.',
  effect: 'observes',
  args: z.strictObject({}),

  async run(session): Promise<AppsResult> {
    const shelf = await session.shelf();
    const book = new ActionBook(shelf);
    return {
      apps: book.profiles.map((profile) => ({
        name: profile.name,
        sends: isMessenger(profile),
        regions: regionsOf(profile).map(({ name }) => name),
      })),
      spots: Object.keys(shelf.calibration.spots),
      actions: book.names
        .map((name) => book.get(name))
        .map((action) => ({
          name: action.name,
          description: action.description,
          arguments: action.arguments,
          risk: book.riskOf(action),
        })),
      launch: Object.keys((await loadPolicy()).launch),
    };
  },

  reply: ({ apps, spots, actions, launch }) => ({
    summary: [
      `Apps: ${apps.map(({ name, sends }) => (sends ? `${name} (can send)` : name)).join(', ')}.`,
      `Regions: ${apps.flatMap(({ regions }) => regions).join(', ')}.`,
      ...(spots.length > 0 ? [`Spots: ${spots.join(', ')}.`] : []),
      ...(launch.length > 0 ? [`To launch: ${launch.join(', ')}.`] : []),
      actions.length > 0 ? 'Actions:' : 'There are no actions.',
      ...actions.map(({ name, description, arguments: takes, risk }) =>
        defuse(`${name}(${Object.entries(takes).map(parameterText).join(', ')}) ${risk}. ${description}`),
      ),
    ].join('\n'),
  }),
});

function parameterText([name, { type, options, description, default: usual }]: [string, Parameter]): string {
  const fallback = usual === undefined ? '' : ` = ${JSON.stringify(usual)}`;
  return `${name}: ${options?.join('|') ?? type}${fallback}${description ? ` (${description})` : ''}`;
}
