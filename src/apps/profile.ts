import { z } from 'zod';
import { chordText, parseChord } from '../core/chord.js';
import { messageOf } from '../core/errors.js';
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

/** The `[app]` table of a file; docs/profiles.md explains each key. */
export const profileSchema = z.strictObject({
  name: lowerCaseName.regex(/^[a-z][\w-]*$/, 'a name is a letter, then letters, digits, - and _'),
  programs: list(lowerCaseName),
  cues: z
    .array(
      z.strictObject({ weight: z.number().gt(0).max(1), any: list(phrase), most_lines: z.int().min(1).optional() }),
    )
    .default([]),
  locked: z.boolean().default(false),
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

/** An app in which a key or a click can send a message. */
export type Messenger = Profile & { readonly messages: NonNullable<Profile['messages']> };

export const isMessenger = (profile: Profile): profile is Messenger => profile.messages !== undefined;
