import { z } from 'zod';
import { PanewrightError } from '../core/errors.js';

/** An argument as JSON Schema describes it. */
export type ArgumentSchema = {
  readonly type?: string;
  readonly description?: string;
  readonly enum?: string[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly default?: z.core.util.JSONType;
};

export type ArgumentsSchema = {
  readonly type: 'object';
  readonly properties: Record<string, ArgumentSchema>;
  readonly required?: string[];
};

const MAX_CAUSE_LENGTH = 400;
const MAX_DEPTH = 32;

const isDeeperThan = (depth: number, value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth === 0 || Object.values(value).some((inner) => isDeeperThan(depth - 1, inner)));

/** Refuses an unknown argument by name: dropping it silently would let the caller believe that it had an effect. */
export function parseArguments<Schema extends z.ZodObject>(
  owner: string,
  schema: Schema,
  given: unknown,
): z.output<Schema> {
  if (isDeeperThan(MAX_DEPTH, given))
    throw new PanewrightError('bad_argument', `Arguments lie at most ${MAX_DEPTH} deep.`, 'Flatten them.');
  const parsed = schema.safeParse(given ?? {}, { reportInput: true });
  if (parsed.success) return parsed.data;
  const cause = parsed.error.issues.map(describe).join(' ').slice(0, MAX_CAUSE_LENGTH);
  throw new PanewrightError(
    'bad_argument',
    cause,
    `${owner} takes: ${Object.keys(schema.shape).join(', ') || 'no arguments'}.`,
  );
}

function describe(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys') return `Unknown argument "${issue.keys.join('", "')}".`;
  if (issue.path.length === 0) return `${issue.message}.`;
  const name = issue.path.join('.');
  return issue.input === undefined ? `The argument "${name}" is missing.` : `Argument "${name}": ${issue.message}.`;
}

/** Without what costs a model tokens and tells it nothing. */
export function jsonSchemaOf(schema: z.ZodObject): ArgumentsSchema {
  const json = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override: ({ jsonSchema }) => {
      delete jsonSchema.minLength;
      delete jsonSchema.maxLength;
      delete jsonSchema.propertyNames;
    },
  });
  delete json.$schema;
  return json as ArgumentsSchema;
}
