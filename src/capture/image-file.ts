import { readFile, stat } from 'node:fs/promises';
import { decode as decodeBmp } from 'bmp-ts';
import sharp, { type Sharp } from 'sharp';
import { messageOf, PanewrightError } from '../core/errors.js';
import type { Frame } from '../core/frame.js';
import { area, type Size } from '../core/geometry.js';
import { flatten } from './transparency.js';

// No picture is worked on twice, so its cache would only hold memory.
sharp.cache(false);

const MAX_PIXELS = 64_000_000;
/** An uncompressed image of that many pixels with four 16-bit channels, and its header. */
const MAX_FILE_BYTES = MAX_PIXELS * 8 + 2 ** 20;

const SIGNATURES = {
  PNG: /^\x89PNG/,
  JPEG: /^\xff\xd8\xff/,
  WebP: /^RIFF.{4}WEBP/s,
  BMP: /^BM.{13}\0{3}/s,
  GIF: /^GIF8[79]a/,
  TIFF: /^(II\*\0|MM\0\*)/,
};
const FORMAT_NAMES = Object.keys(SIGNATURES).join(', ');

/** Decodes a screenshot file. Its format comes from its content, whatever its name. */
export async function loadImage(path: string): Promise<Frame> {
  const bytes = await readImageFile(path);
  const head = bytes.toString('latin1', 0, 18);
  const format = Object.entries(SIGNATURES).find(([, signature]) => signature.test(head))?.[0];
  if (!format) throw badImage(path, 'is not an image');
  try {
    return flatten(format === 'BMP' ? decodeBitmap(path, bytes) : await decodeWithSharp(path, bytes));
  } catch (error) {
    if (error instanceof PanewrightError) throw error;
    throw badImage(path, `is a truncated or damaged ${format} (${messageOf(error).split('\n')[0].trim()})`, error);
  }
}

export function sharpOf({ width, height, pixels }: Frame): Sharp {
  return sharp(pixels, { raw: { width, height, channels: 4 } });
}

export function encodePng(frame: Frame): Promise<Buffer> {
  return sharpOf(frame).removeAlpha().png().toBuffer();
}

async function readImageFile(path: string): Promise<Buffer> {
  const unreadable = (error: NodeJS.ErrnoException): never => {
    throw badImage(path, error.code === 'ENOENT' ? 'does not exist' : `cannot be read (${error.message})`, error);
  };
  const file = await stat(path).catch(unreadable);
  if (!file.isFile()) throw badImage(path, file.isDirectory() ? 'is a folder, not a file' : 'is not a regular file');
  if (file.size === 0) throw badImage(path, 'is empty');
  if (file.size > MAX_FILE_BYTES) throw tooLarge(path, `${Math.round(file.size / 1e6)} MB`);
  return readFile(path).catch(unreadable);
}

async function decodeWithSharp(path: string, bytes: Buffer): Promise<Frame> {
  const image = sharp(bytes, { failOn: 'error', limitInputPixels: false, autoOrient: true });
  checkSize(path, await image.metadata());
  const { data, info } = await image.toColourspace('srgb').ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, pixels: data };
}

function decodeBitmap(path: string, bytes: Buffer): Frame {
  checkSize(path, { width: bytes.readInt32LE(18), height: Math.abs(bytes.readInt32LE(22)) });
  const { width, height, data } = decodeBmp(bytes, { toRGBA: true });
  return { width, height, pixels: data };
}

function checkSize(path: string, size: Size): void {
  if (area(size) > MAX_PIXELS) throw tooLarge(path, `${size.width}x${size.height} pixels`);
}

function tooLarge(path: string, size: string): PanewrightError {
  return new PanewrightError(
    'too_large',
    `${path} is ${size}, over the limit of ${MAX_PIXELS / 1e6} megapixels.`,
    'Crop it to the part that you need.',
  );
}

function badImage(path: string, problem: string, cause?: unknown): PanewrightError {
  return new PanewrightError('bad_image', `${path} ${problem}.`, `Give a whole image file: ${FORMAT_NAMES}.`, {
    cause,
  });
}
