import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pointFor } from '../actions/aim.js';
import { ownPicturesFolder } from '../apps/pictures.js';
import type { Shelf } from '../apps/shelf.js';
import { writeAtomically } from '../core/atomic-file.js';
import { badUse } from '../core/errors.js';
import type { Frame } from '../core/frame.js';
import { centre, containsPoint, type Box } from '../core/geometry.js';
import { findPicture } from '../layout/picture/find-picture.js';
import { cutReference, iconAt, referenceOf } from '../layout/picture/reference.js';
import { parseRegion, regionBox } from '../layout/region.js';
import type { Element } from '../layout/screen.js';
import { parseTarget } from '../layout/target.js';
import type { Sight, View } from '../layout/view.js';
import { counted } from './reply.js';

/** What `calibrate image:NAME=...` is about to do. */
interface Cut {
  readonly name: string;
  readonly path: string;
  /** None when the reference is to be forgotten. */
  readonly picture?: Frame;
  readonly matches: readonly Element[];
}

/** Names that are a file on every system. Windows keeps some for its devices, whatever follows the dot. */
const PICTURE_NAME = /^(?!(con|prn|aux|nul|com\d|lpt\d)$)[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$/u;

export function planCut(name: string, value: string, view: View, sight: Sight, shelf: Shelf, replace = false): Cut {
  if (!PICTURE_NAME.test(name))
    throw badUse(`"${name}" cannot be a picture's name.`, 'Give up to 64 letters, digits, - and _.');
  const existing = shelf.pictures.pathOf(name);
  if (existing !== undefined && dirname(existing) !== ownPicturesFolder())
    throw badUse(`image:${name} is ${existing}, which comes with --apps.`, 'Give another name.');
  if (existing !== undefined && !replace)
    throw badUse(`${existing} already exists.`, 'Add --replace to overwrite or forget it.');
  const path = existing ?? join(ownPicturesFolder(), `${name}.png`);
  if (value === '') {
    if (existing === undefined) throw badUse(`There is no picture "${name}" to forget.`, 'Check its name.');
    return { name, path, matches: [] };
  }

  const around = boxFor(value, view, sight);
  const picture = cutReference(`The place ${value}`, sight.frame, around);
  const matches = findPicture(sight.frame, referenceOf(`The place ${value}`, picture)).filter(({ dimmed }) => !dimmed);
  if (matches.some(({ box }) => containsPoint(around, centre(box)))) return { name, path, picture, matches };
  throw badUse(
    `What is at ${value} would not be found again: it is cut through, or does not stand apart on a plain background.`,
    'Give x,y,width,height of one whole icon, with a little background all round.',
  );
}

function boxFor(value: string, view: View, sight: Sight): Box {
  if (/^\d+(, ?\d+){3}$/.test(value)) return regionBox(parseRegion(value), sight.frame);
  const icon = iconAt(sight.frame, pointFor(parseTarget(value), view, sight));
  if (icon) return icon;
  throw badUse(`No icon was seen at ${value}.`, 'Give its x,y,width,height.');
}

/** Says what it did. */
export async function storeCut({ name, path, picture, matches }: Cut): Promise<string> {
  if (!picture) return rm(path).then(() => `Removed ${path}.`);
  const { encodePng } = await import('../capture/image-file.js');
  await writeAtomically(path, await encodePng(picture));
  const places = matches.map(({ box }) => `${centre(box).x},${centre(box).y}`).join(' ');
  const advice = matches.length > 1 ? ' A step needs one: narrow the target, as with nth: or row:.' : '';
  return `Saved in ${path}. image:${name} matches in ${counted(matches.length, 'place')}: ${places}.${advice}`;
}
