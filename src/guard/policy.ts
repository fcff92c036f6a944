import { statSync } from 'node:fs';
import { z } from 'zod';
import { clientName, typingHabits } from '../apps/calibration.js';
import { lowerCaseName } from '../apps/profile.js';
import { messageOf, PanewrightError } from '../core/errors.js';
import { configPath } from '../core/folders.js';
import { oneOf } from '../core/one-of.js';
import { formatVersion, readTomlFile } from '../core/toml-file.js';

/** From least to most. */
export const INPUT_LEVELS = ['none', 'navigate', 'all'] as const;
export type InputLevel = (typeof INPUT_LEVELS)[number];

/** One name may stand without the brackets of a list. */
const names = z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(lowerCaseName));

const clientSchema = z.strictObject({
  ...typingHabits,
  wake_ms: z.number().min(0).max(5000).optional(),
  forwards_system_keys: z.boolean().default(false),
});

/** docs/policy.md explains each key. */
const policySchema = z.strictObject({
  version: formatVersion,
  input: oneOf(INPUT_LEVELS).default('all'),
  programs: names.optional(),
  apps: names.optional(),
  send: names.optional(),
  wait_for_pause: z.number().min(0).max(600).default(10),
  launch: z.record(lowerCaseName, z.array(z.string()).min(1)).default({}),
  clients: z.record(clientName, clientSchema.optional()).default({}),
  audit: z.strictObject({ text: z.boolean().default(false), keep_days: z.int().min(1).default(30) }).prefault({}),
});

/** The owner's standing limits, which no flag exceeds. */
export type Policy = z.output<typeof policySchema>;

const NO_POLICY: Policy = policySchema.parse({});

/** Reads it anew, so that an edit holds from the next call. */
export async function loadPolicy(): Promise<Policy> {
  const path = configPath('policy.toml');
  try {
    return statSync(path, { throwIfNoEntry: false }) ? await readTomlFile(path, policySchema) : NO_POLICY;
  } catch (cause) {
    const told = `The policy cannot be read, so nothing is allowed. ${messageOf(cause)}`;
    throw new PanewrightError('not_allowed', told, 'The owner must correct the file.', { cause });
  }
}
