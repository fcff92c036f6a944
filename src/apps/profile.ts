import { z } from 'zod';
import { chordText, parseChord } from '../core/chord.js';
import { messageOf } from '../core/errors.js';
import { oneOf } from '../core/one-of.js';
import { parseTarget } from '../layout/target.js';
import { parsePhrase } from './phrases.js';

/** Text in a small language of its own, whose mistakes are reported with their place in the file. */
function parsed<T>(parse: (source: string) => T): z.ZodType<T, string> {
  return z.string().transform((source, context) => {
    try {
      return parse(source);
    } catch (error) {
      context.addIssue(messageOf(error).replace(/\.$/, ''));
      return undefined as T;
    }
  });
}

const list = <T>(item: z.ZodType<T, string>): z.ZodDefault<z.ZodArray<z.ZodType<T, string>>> =>
  z.array(item).default([]);
const chord = parsed(parseChord);
const keyName = parsed((source) => chordText(parseChord(source)));
const label = z.string().trim().min(1);
const phrase = parsed(parsePhrase);
const target = parsed(parseTarget);

export const lowerCaseName = z.string().trim().toLowerCase().min(1);

const simpleName = lowerCaseName.regex(/^[a-z][\w-]*$/, 'a name is a letter, then letters, digits, - and _');

export const READER_NAMES = ['text', 'messages', 'list', 'table', 'sheet', 'sheet_bar', 'terminal', 'form'] as const;
export type ReaderName = (typeof READER_NAMES)[number];

/** Each may hang on the next, and placing one follows the whole chain. */
const MOST_REGIONS = 500;

const regionSchema = z.strictObject({
  reader: oneOf(READER_NAMES).default('text'),
  at: list(target),
  extent: oneOf(['pane', 'field', 'match']).default('pane'),
  above: simpleName.optional(),
  below: simpleName.optional(),
  left_of: simpleName.optional(),
  right_of: simpleName.optional(),
  under: list(phrase),
  over: list(phrase),
  fields: list(simpleName),
  key: simpleName.optional(),
  ignore: list(phrase),
  edited: list(phrase),
  count: list(phrase),
  loads: z.boolean().default(false),
});

/** Where a region is, and how it is read. */
export type RegionRules = z.output<typeof regionSchema>;
export const plainRules = (reader: ReaderName): RegionRules => regionSchema.parse({ reader });

/** The `[app]` table of a file; docs/profiles.md explains each key. */
export const profileSchema = z.strictObject({
  name: simpleName,
  replace: z.boolean().default(false),
  programs: list(lowerCaseName),
  cues: z
    .array(
      z.strictObject({
        weight: z.number().gt(0).max(1),
        any: list(phrase),
        in_field: z.boolean().default(false),
        reader: oneOf(READER_NAMES).optional(),
        most_lines: z.int().min(1).optional(),
      }),
    )
    .default([]),
  locked: z.boolean().default(false),
  hosts_apps: z.boolean().default(false),
  main: simpleName.optional(),
  views: z.record(simpleName, z.strictObject({ any: list(phrase), main: simpleName.optional() })).default({}),
  regions: z
    .record(simpleName, regionSchema)
    .refine((regions) => Object.keys(regions).length <= MOST_REGIONS, `an app has at most ${MOST_REGIONS} regions`)
    .default({}),
  input: z
    .strictObject({
      held_keys: list(keyName),
      harmless_keys: z.array(keyName).optional(),
      held_labels: list(label),
      held_targets: list(target),
      newline: z.union([z.literal(false), chord]).optional(),
      select_all: z.union([z.literal(false), z.array(chord).min(1)]).optional(),
      copy: chord.optional(),
      paste: chord.optional(),
      needs_caret: z.boolean().default(true),
    })
    .prefault({}),
  messages: z
    .strictObject({
      empty_draft: list(phrase),
      other_fields: list(phrase),
      open_draft: list(phrase),
      new_draft_keys: list(keyName),
      new_draft_labels: list(label),
      recipient: list(target),
    })
    .optional(),
});

export type Profile = z.output<typeof profileSchema>;

export const SIDES = ['above', 'below', 'left_of', 'right_of'] as const;

/** The first place where the profile refers to a region that it does not have. */
export function unknownRegionIn({ main, views, regions }: Profile): string | undefined {
  const uses: (readonly [string, string | undefined])[] = [
    ['main', main],
    ...Object.entries(views).map(([name, view]) => [`views.${name}.main`, view.main] as const),
    ...Object.entries(regions).flatMap(([name, rules]) =>
      SIDES.map((side) => [`regions.${name}.${side}`, rules[side]] as const),
    ),
  ];
  const use = uses.find(([, name]) => name !== undefined && !Object.hasOwn(regions, name));
  return use && `app.${use[0]}: There is no region ${String(use[1])}.`;
}

/** An app in which a key or a click can send a message. */
export type Messenger = Profile & { readonly messages: NonNullable<Profile['messages']> };

export const isMessenger = (profile: Profile): profile is Messenger => profile.messages !== undefined;
