import { appendFileSync, cpSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Desktop } from '../../src/capture/desktop.js';
import { encodePng } from '../../src/capture/image-file.js';
import { openDesktop } from '../../src/capture/open-desktop.js';
import { Recorder } from '../../src/capture/recorder.js';
import { LIMITS } from '../../src/capture/recording.js';
import type { Frame } from '../../src/core/frame.js';
import { packageFile } from '../../src/core/package-file.js';
import { grey, numbered, picture, scratchFolder } from './pictures.js';

const { signal } = new AbortController();

async function folderOf(files: Record<string, Frame>): Promise<string> {
  const folder = scratchFolder();
  for (const [name, frame] of Object.entries(files)) writeFileSync(join(folder, name), await encodePng(frame));
  return folder;
}

/** The width of each frame, or the code of the error in its place. */
async function play(desktop: Desktop, count: number): Promise<(number | string)[]> {
  const [window] = await desktop.windows(signal);
  const seen = [];
  while (seen.length < count) {
    const { width, code } = await desktop.capture(window, signal).catch((error) => error);
    seen.push(width ?? code);
  }
  return seen;
}

test('a folder plays in natural order, and its last image stays', async () => {
  const replay = await folderOf({ 'a10.png': numbered(10), 'a2.PNG': numbered(2), '._a1.png': numbered(1) });
  writeFileSync(join(replay, 'a0.txt'), 'notes');
  expect(await play(await openDesktop({ replay }), 3)).toEqual([2, 10, 10]);
});

test('a folder with nothing to play, or no folder, is named', async () => {
  await expect(openDesktop({ replay: scratchFolder() })).rejects.toThrow('holds no images');
  await expect(openDesktop({ replay: join(scratchFolder(), 'gone') })).rejects.toThrow('does not exist');
});

describe('a recording', () => {
  const SCENE = [3, 3, 'blank', 5, 3];

  async function record(capture = scratchFolder()): Promise<{ capture: string; log: string }> {
    const frames = SCENE.map((width) => (typeof width === 'number' ? numbered(width) : picture(4, 4, grey(0))));
    const replay = await folderOf(Object.fromEntries(frames.map((frame, index) => [`${index}.png`, frame])));
    const desktop = await Recorder.open(await openDesktop({ replay }), capture);
    await desktop.monitors(signal);
    expect(await play(desktop, SCENE.length)).toEqual(SCENE);
    await desktop.close();
    return { capture, log: join(capture, 'recording.jsonl') };
  }

  test('replays frames, states and monitors, and stores a repeated frame once', async () => {
    const { capture } = await record(join(scratchFolder(), 'new', 'folder'));
    const desktop = await openDesktop({ replay: capture });
    expect(await play(desktop, 5)).toEqual(SCENE);
    expect(await desktop.monitors(signal)).toMatchObject([{ box: { width: 3 } }]);
    expect(readdirSync(join(capture, 'frames'))).toHaveLength(2);
  });

  test('holds nothing of a window that was only listed', async () => {
    const capture = scratchFolder();
    const replay = join(await folderOf({ 'private.png': numbered(3) }), 'private.png');
    await (await Recorder.open(await openDesktop({ replay }), capture)).windows(signal);
    expect(readFileSync(join(capture, 'recording.jsonl'), 'utf8')).not.toContain('private');
    await expect(openDesktop({ replay: capture })).rejects.toThrow('holds no captures');
  });

  test('opens, and can be continued, after a crash in mid-line', async () => {
    const { capture, log } = await record();
    appendFileSync(log, '\n{"type":"capture","at":"20');
    expect(await play(await openDesktop({ replay: capture }), 5)).toEqual(SCENE);
    await record(capture);
    expect(await play(await openDesktop({ replay: capture }), 10)).toEqual([...SCENE, ...SCENE]);
  });

  test("leaves somebody else's file of the same name alone", async () => {
    const capture = scratchFolder();
    const log = join(capture, 'recording.jsonl');
    writeFileSync(log, '{"mine":true}');
    await expect(record(capture)).rejects.toThrow('not a Panewright recording');
    await expect(record(log)).rejects.toThrow('cannot be written');
    expect(readFileSync(log, 'utf8')).toBe('{"mine":true}');
  });

  test('of format version 1 opens whole, and can be continued', async () => {
    const capture = scratchFolder();
    cpSync(packageFile('captures/demo'), capture, { recursive: true });
    expect(readFileSync(join(capture, 'recording.jsonl'), 'utf8')).toContain('"version":1');
    await record(capture);
    const desktop = await openDesktop({ replay: capture });
    const [old, added] = await desktop.windows(signal);
    expect(old).toMatchObject({ title: 'Lab desktop', client: 'FreeRDP', pid: 15563 });
    expect(await desktop.monitors(signal)).toMatchObject([{ box: { width: 1352 } }]);
    expect(await play(desktop, 2)).toEqual([1152, 1152]);
    expect(await desktop.capture(added, signal)).toMatchObject({ width: 3 });
  });

  test.each<[string, (log: string) => void]>([
    ['is over 500 MB', (log) => truncateSync(log, LIMITS.logBytes + 1)],
    ['has over 2000000 lines', (log) => appendFileSync(log, '\n'.repeat(LIMITS.lines))],
    ['is over 32 MB', (log) => appendFileSync(log, `\n{"a":"${'a'.repeat(LIMITS.lineBytes)}"}`)],
    ['is nested over 64 deep', (log) => appendFileSync(log, `\n${'{"a":'.repeat(1e5)}1${'}'.repeat(1e5)}`)],
  ])('that %s is refused', async (cause, spoil) => {
    const { capture, log } = await record();
    spoil(log);
    await expect(openDesktop({ replay: capture })).rejects.toMatchObject({
      code: 'too_large',
      message: expect.stringContaining(cause),
    });
  });

  test.each([
    ['a later format', '"version":2', '"version":3', 'format version 3'],
    ['a frame outside its folder', '"frame":"', '"frame":"../', 'bad "frame"'],
  ])('with %s is refused', async (_, from, to, cause) => {
    const { capture, log } = await record();
    writeFileSync(log, readFileSync(log, 'utf8').replace(from, to));
    await expect(openDesktop({ replay: capture })).rejects.toThrow(cause);
  });
});
