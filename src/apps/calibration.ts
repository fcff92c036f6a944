import { existsSync } from 'node:fs';
import { copyFile, readFile } from 'node:fs/promises';
import { stringify } from 'smol-toml';
import { z } from 'zod';
import { CLIENT_NAMES } from '../capture/remote-clients.js';
import { writeAtomically } from '../core/atomic-file.js';
import { PanewrightError } from '../core/errors.js';
import { configPath } from '../core/folders.js';
import type { Size } from '../core/geometry.js';
import { oneOf } from '../core/one-of.js';
import { formatVersion, readTomlFile } from '../core/toml-file.js';
import { lowerCaseName } from './profile.js';

const pixel = z.int().min(0);
const length = z.int().min(1);
/** The size of the window that a place was taken in. At any other, it would be somewhere else. */
const window = z.tuple([length, length]);

export const clientName = oneOf([...CLIENT_NAMES.map((name) => name.toLowerCase()), 'local']);
export const typingHabits = {
  typing: oneOf(['keys', 'unicode']).optional(),
  pace_ms: z.number().min(0).max(1000).optional(),
};

/** docs/profiles.md explains each key. */
const calibrationSchema = z.strictObject({
  version: formatVersion,
  spots: z.record(lowerCaseName, z.strictObject({ at: z.tuple([pixel, pixel]), window })).default({}),
  regions: z
    .record(lowerCaseName, z.strictObject({ box: z.tuple([pixel, pixel, length, length]), window }))
    .default({}),
  clients: z.record(clientName, z.strictObject(typingHabits).optional()).default({}),
});

export type Calibration = z.output<typeof calibrationSchema>;

const pathOf = (): string => configPath('calibration.toml');

export async function loadCalibration(): Promise<Calibration> {
  return existsSync(pathOf()) ? readTomlFile(pathOf(), calibrationSchema) : calibrationSchema.parse({});
}

/** Comments would be lost, so a file that has any is first copied. Gives the file's path. */
export async function saveCalibration(calibration: Calibration): Promise<string> {
  const path = pathOf();
  if (existsSync(path) && (await readFile(path)).includes('#')) await copyFile(path, `${path}.${Date.now()}.bak`);
  await writeAtomically(path, `${stringify({ ...calibration, version: 1 })}\n`);
  return path;
}

export const fitsWindow = ({ window: [width, height] }: { window: readonly number[] }, size: Size): boolean =>
  width === size.width && height === size.height;

export function spotIn({ spots }: Calibration, name: string, size: Size): { x: number; y: number } {
  if (!Object.hasOwn(spots, name)) {
    const known = Object.keys(spots).join(', ') || 'none';
    throw new PanewrightError('bad_argument', `There is no spot "${name}".`, `The spots are: ${known}.`);
  }
  const spot = spots[name];
  if (fitsWindow(spot, size)) return { x: spot.at[0], y: spot.at[1] };
  const cause = `The spot ${name} is for a window of ${spot.window.join('x')}, and this is ${size.width}x${size.height}.`;
  throw new PanewrightError('stale_target', cause, 'The owner can calibrate it again.');
}
