import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { writeAtomically } from '../../../core/atomic-file.js';
import { messageOf } from '../../../core/errors.js';
import { configPath } from '../../../core/folders.js';
import { area } from '../../../core/geometry.js';
import { badFile, formatVersion, issuesText } from '../../../core/toml-file.js';
import { Font, PRINTABLE } from './font.js';

const MOST_FONTS = 8;

const side = z.int().min(1).max(200);
const fontSchema = z
  .strictObject({ width: side, height: side, pictures: z.base64() })
  .refine(
    (font) => Buffer.byteLength(font.pictures, 'base64') === area(font) * PRINTABLE.length,
    'its pictures do not fit its size',
  );
const fileSchema = z.strictObject({ version: formatVersion, fonts: z.array(fontSchema) });

export const fontFile = (): string => configPath('glyphs.json');

/** The latest first. */
export async function loadFonts(): Promise<Font[]> {
  try {
    const { fonts } = fileSchema.parse(JSON.parse(await readFile(fontFile(), 'utf8')));
    return fonts.map(({ pictures, ...cell }) => new Font(cell, Buffer.from(pictures, 'base64')));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    const cause = error instanceof z.ZodError ? issuesText(error) : `${messageOf(error)}.`;
    throw badFile(fontFile(), cause, 'Delete it, and learn the glyphs again.');
  }
}

/** It takes the place of any font with cells of its size. */
export async function saveFont(font: Font): Promise<void> {
  const others = (await loadFonts()).filter(
    ({ cell }) => cell.width !== font.cell.width || cell.height !== font.cell.height,
  );
  const fonts = [font, ...others].slice(0, MOST_FONTS).map(({ cell: { width, height }, pictures }) => ({
    width,
    height,
    pictures: Buffer.from(pictures).toString('base64'),
  }));
  await writeAtomically(fontFile(), JSON.stringify({ version: 1, fonts }));
}
