import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { PanewrightError } from '../core/errors.js';
import { boundsOf } from '../core/geometry.js';
import type { Desktop, WindowInfo } from './desktop.js';
import { Playback } from './playback.js';
import { LOG_FILE } from './recording.js';
import { Stills } from './stills.js';

const IMAGE_NAME = /^[^.].*\.(png|jpe?g|webp|bmp|gif|tiff?)$/i;

/** Plays an image, a folder of images or a recording. Each capture shows a window's next moment, and the last stays. */
export async function openReplay(path: string): Promise<Desktop> {
  const isFolder = await stat(path).then(
    (entry) => entry.isDirectory(),
    () => false,
  );
  if (!isFolder) return replayImages(path, [path]);
  const names = await readdir(path);
  if (names.includes(LOG_FILE)) return Playback.open(path);
  const naturally = new Intl.Collator('en', { numeric: true });
  const images = names.filter((name) => IMAGE_NAME.test(name)).sort((a, b) => naturally.compare(a, b));
  if (images.length === 0) {
    throw new PanewrightError('bad_image', `${path} holds no images and no recording.`, 'Give a folder that does.');
  }
  return replayImages(
    path,
    images.map((name) => join(path, name)),
  );
}

async function replayImages(path: string, files: string[]): Promise<Desktop> {
  const stills = new Stills();
  const box = boundsOf(await stills.load(files[0]));
  const window: WindowInfo = {
    id: 'replay',
    title: basename(resolve(path)),
    process: 'replay',
    pid: undefined,
    className: '',
    box,
    state: 'normal',
    client: undefined,
  };
  let shown = 0;
  return {
    kind: 'replay',
    windows: () => Promise.resolve([window]),
    monitors: () => Promise.resolve([{ box, primary: true, scale: 1 }]),
    capture: () => stills.show(files[Math.min(shown++, files.length - 1)]),
    close: () => Promise.resolve(),
  };
}
