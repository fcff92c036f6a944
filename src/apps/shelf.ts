import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { configPath } from '../core/folders.js';
import { packageFile } from '../core/package-file.js';
import { badFile, checked, formatVersion, readTomlFile } from '../core/toml-file.js';
import { loadCalibration, type Calibration } from './calibration.js';
import { overlaid } from './overlay.js';
import { Pictures } from './pictures.js';
import { profileSchema, unknownRegionIn, type Profile } from './profile.js';

export const fileSchema = z.strictObject({
  version: formatVersion,
  app: profileSchema.optional(),
  actions: z.record(z.string(), z.unknown()).default({}),
});

type AppFile = z.output<typeof fileSchema> & { readonly path: string; readonly written: Record<string, unknown> };

/** All profiles, and all actions as they were written. */
export interface Shelf {
  readonly profiles: readonly Profile[];
  readonly calibration: Calibration;
  readonly pictures: Pictures;
  readonly actions: ReadonlyMap<string, { readonly path: string; readonly definition: unknown }>;
}

let builtIn: Promise<AppFile[]> | undefined;

/**
 * The built-in files, then the owner's, then those at `extra`; a later profile adds to one of its name, and a later action replaces one.
 * The owner's are read anew each time, so an edit holds from the next call.
 */
export async function loadShelf(extra: string | undefined): Promise<Shelf> {
  const own = configPath('apps');
  if (extra !== undefined && !existsSync(extra))
    throw badFile(extra, 'There is no such file or folder.', 'Check --apps.');
  const layers = await Promise.all([
    (builtIn ??= filesAt(packageFile('apps'))),
    existsSync(own) ? filesAt(own) : [],
    extra === undefined ? [] : filesAt(extra),
  ]);
  const files = layers.flatMap(withoutDoubles);
  const actions = files.flatMap(({ path, actions }) =>
    Object.entries(actions).map(([name, definition]) => [name.toLowerCase(), { path, definition }] as const),
  );
  return {
    profiles: profilesOf(files),
    calibration: await loadCalibration(),
    pictures: new Pictures(extra),
    actions: new Map(actions),
  };
}

function profilesOf(files: readonly AppFile[]): Profile[] {
  const byName = new Map<string, { written: Record<string, unknown>; profile: Profile }>();
  for (const { path, app, written: own } of files) {
    if (!app) continue;
    const base = app.replace ? undefined : byName.get(app.name);
    const written = base ? overlaid(base.written, own) : own;
    const profile = base ? checked(path, profileSchema, written) : app;
    const mistake = unknownRegionIn(profile);
    if (mistake) throw badFile(path, mistake, `Its regions are: ${Object.keys(profile.regions).join(', ') || 'none'}.`);
    byName.set(app.name, { written, profile });
  }
  return [...byName.values()].map(({ profile }) => profile);
}

async function filesAt(place: string): Promise<AppFile[]> {
  const names = (await stat(place)).isDirectory() ? await readdir(place) : undefined;
  // Editors and macOS leave hidden files beside the real ones.
  const paths = names?.filter((name) => /^[^.~].*\.toml$/i.test(name)).map((name) => join(place, name)) ?? [place];
  return Promise.all(
    paths.sort().map(async (path) => {
      const written = await readTomlFile(path, z.record(z.string(), z.unknown()));
      return { ...checked(path, fileSchema, written), path, written: written.app as AppFile['written'] };
    }),
  );
}

/** Within one folder, which of two would win is an accident of their file names. */
function withoutDoubles(files: readonly AppFile[]): readonly AppFile[] {
  const seen = new Map<string, string>();
  for (const { path, app, actions } of files) {
    for (const name of [
      ...(app ? [`The app ${app.name}`] : []),
      ...Object.keys(actions).map((each) => `The action ${each.toLowerCase()}`),
    ]) {
      const other = seen.get(name);
      if (other !== undefined) throw badFile(path, `${name} is also in ${other}.`, 'Rename or remove one of them.');
      seen.set(name, path);
    }
  }
  return files;
}
