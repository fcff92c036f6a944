import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { PanewrightError } from '../core/errors.js';
import type { Frame } from '../core/frame.js';
import { boundsOf } from '../core/geometry.js';
import type { Desktop, Monitor, WindowInfo } from './desktop.js';
import { loadImage } from './image-file.js';
import { badRecording, framePath, LOG_FILE, readRecording } from './recording.js';
import { isBlank, stateError } from './window-state.js';

/** A window at one moment, with its picture if it had one. */
interface Moment {
  readonly window: WindowInfo;
  readonly file: string | undefined;
}

const IMAGE_NAME = /^[^.].*\.(png|jpe?g|webp|bmp|gif|tiff?)$/i;

/** Plays an image, a folder of images or a recording. Each capture shows a window's next moment, and the last stays. */
export async function openReplay(path: string): Promise<Desktop> {
  const isFolder = await stat(path).then(
    (entry) => entry.isDirectory(),
    () => false,
  );
  if (!isFolder) return replayImages(path, [path]);
  const names = await readdir(path);
  if (names.includes(LOG_FILE)) return replayRecording(path);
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
  const load = rememberLast(loadImage);
  const box = boundsOf(await load(files[0]));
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
  const moments = files.map((file) => ({ window, file }));
  return replay(moments, [{ box, primary: true, scale: 1 }], load);
}

async function replayRecording(folder: string): Promise<Desktop> {
  const events = await readRecording(folder);
  const moments = events
    .filter((event) => event.type === 'capture')
    .map(({ window, frame }) => ({ window, file: frame && framePath(folder, frame) }));
  if (moments.length === 0) throw badRecording(`The recording in ${folder} holds no captures.`);
  const monitors = events.find((event) => event.type === 'monitors')?.monitors ?? [];
  return replay(moments, monitors, rememberLast(loadImage));
}

function replay(moments: Moment[], monitors: Monitor[], load: (file: string) => Promise<Frame>): Desktop {
  const remaining = new Map<string, Moment[]>();
  for (const moment of moments) {
    const queue = remaining.get(moment.window.id);
    if (queue) queue.push(moment);
    else remaining.set(moment.window.id, [moment]);
  }
  return {
    kind: 'replay',
    // Listed as normal, because only a capture moves on from a moment at which the window could not be read.
    windows: () => Promise.resolve([...remaining.values()].map(([{ window }]) => ({ ...window, state: 'normal' }))),
    monitors: () => Promise.resolve(monitors),
    async capture({ id }) {
      const queue = remaining.get(id);
      if (!queue) throw stateError('closed');
      const [{ window, file }] = queue;
      if (queue.length > 1) queue.shift();
      if (window.state !== 'normal') throw stateError(window.state);
      const frame = file && (await load(file));
      if (!frame || isBlank(frame)) throw stateError('blank');
      return frame;
    },
    close: () => Promise.resolve(),
  };
}

function rememberLast(load: (file: string) => Promise<Frame>): (file: string) => Promise<Frame> {
  let last: { file: string; frame: Promise<Frame> } | undefined;
  return (file) => {
    if (last?.file !== file) last = { file, frame: load(file) };
    return last.frame;
  };
}
