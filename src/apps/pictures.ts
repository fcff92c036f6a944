import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { flatten } from '../capture/transparency.js';
import { messageOf, PanewrightError } from '../core/errors.js';
import { configPath } from '../core/folders.js';
import type { Frame } from '../core/frame.js';
import type { Size } from '../core/geometry.js';
import { badFile } from '../core/toml-file.js';
import { checkPictureSize, referenceOf, type Reference } from '../layout/picture/reference.js';

/** Targets are located synchronously, which sharp cannot do. */
interface PngJs {
  readonly PNG: { readonly sync: { read(bytes: Buffer): Size & { readonly data: Uint8Array } } };
}

const MAX_FILE_BYTES = 1_000_000;
/** Editors and macOS leave hidden files beside the real ones. */
const PICTURE_FILE = /^([^.~].*)\.png$/i;
const PNG_HEAD = /^\x89PNG.{8}IHDR.{8}/s;
const MAX_NAMES_LISTED = 30;

export const ownPicturesFolder = (): string => configPath('images');

/** The references for `image:NAME`. No folder is opened until one is asked for, and a name is only ever looked up in a list. */
export class Pictures {
  private readonly references = new Map<string, Reference>();

  /** `extra` is the value of `--apps`, whose pictures win over the owner's. */
  constructor(private readonly extra: string | undefined) {}

  named(name: string): Reference {
    return this.references.getOrInsertComputed(name, () => loadReference(this.requirePath(name)));
  }

  names(): string[] {
    return [...new Set(this.folders().flatMap((folder) => filesIn(folder).map((file) => file.name)))];
  }

  pathOf(name: string): string | undefined {
    const [path, ...others] =
      this.folders()
        .map((folder) => filesIn(folder).filter((file) => file.name === name.normalize()))
        .findLast((files) => files.length > 0)
        ?.map((file) => file.path) ?? [];
    if (others.length > 0) throw badFile(path, `${others[0]} has the same name.`, 'Rename or remove one of them.');
    return path;
  }

  private requirePath(name: string): string {
    const path = this.pathOf(name);
    if (path !== undefined) return path;
    const names = this.names();
    const known = names.slice(0, MAX_NAMES_LISTED).join(', ') + (names.length > MAX_NAMES_LISTED ? ' and more' : '');
    throw new PanewrightError(
      'bad_argument',
      `There is no picture "${name}".`,
      `The pictures, named without folder or .png, are: ${known || 'none'}. The owner can cut one with calibrate.`,
    );
  }

  private folders(): string[] {
    const { extra } = this;
    if (extra === undefined) return [ownPicturesFolder()];
    const beside = statSync(extra).isDirectory() ? extra : dirname(extra);
    return [ownPicturesFolder(), beside, join(beside, 'images')];
  }
}

function filesIn(folder: string): { name: string; path: string }[] {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return [];
  return readdirSync(folder)
    .sort()
    .flatMap((file) => {
      const name = PICTURE_FILE.exec(file)?.[1].toLowerCase().normalize();
      return name === undefined ? [] : { name, path: join(folder, file) };
    });
}

function loadReference(path: string): Reference {
  return referenceOf(path, flatten(withMargin(decoded(path))));
}

function decoded(path: string): Frame {
  try {
    const file = statSync(path);
    if (!file.isFile()) throw new Error('it is not a file');
    if (file.size > MAX_FILE_BYTES)
      throw new PanewrightError('too_large', `${path} is over ${MAX_FILE_BYTES} bytes.`, 'Crop it to the one icon.');
    const bytes = readFileSync(path);
    if (!PNG_HEAD.test(bytes.toString('latin1', 0, 24))) throw new Error('its content is of another kind');
    checkPictureSize(path, { width: bytes.readUInt32BE(16), height: bytes.readUInt32BE(20) });
    const { width, height, data } = (createRequire(import.meta.url)('pngjs') as PngJs).PNG.sync.read(bytes);
    return { width, height, pixels: new Uint8Array(data) };
  } catch (error) {
    if (error instanceof PanewrightError) throw error;
    const cause = `${path} cannot be read as a PNG (${messageOf(error)}).`;
    throw new PanewrightError('bad_image', cause, 'Save it again as a PNG.', { cause: error });
  }
}

/** An icon's own file is transparent round it, and may leave no room to its border. */
function withMargin(picture: Frame): Frame {
  const alphas = new Set(picture.pixels.filter((_, at) => at % 4 === 3));
  if (!alphas.has(0) || alphas.size === 1) return picture;
  const [width, height] = [picture.width + 4, picture.height + 4];
  const pixels = new Uint8Array(width * height * 4);
  for (let y = 0; y < picture.height; y++)
    pixels.set(picture.pixels.subarray(y * picture.width * 4, (y + 1) * picture.width * 4), ((y + 2) * width + 2) * 4);
  return { width, height, pixels };
}
