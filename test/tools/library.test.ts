import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { encodePng } from '../../src/capture/image-file.js';
import { createPanewright, PanewrightError } from '../../src/index.js';
import type { Page } from '../drawing/page.js';
import { notice } from '../drawing/samples.js';
import { replayOf, scratch } from './harness.js';

async function open(name: string, ...pages: Page[]) {
  const panewright = createPanewright({ replay: await replayOf(name, ...pages) });
  onTestFinished(() => panewright.close());
  return panewright;
}

describe('the library', () => {
  it('gives data, and keeps refs and the last read between calls', async () => {
    const panewright = await open(
      'session',
      notice('Draft'),
      notice('Draft'),
      notice('Draft', 'Draft'),
      notice('Draft', 'Draft'),
      notice('Sent'),
    );
    expect((await panewright.read()).text).toBe('Draft');
    const [{ target }] = (await panewright.find({ target: 'draft' })).matches;
    expect((await panewright.read({ changed: true })).changes).toEqual({
      added: [expect.stringMatching(/^Draft/)],
      removed: [],
      pixelsChanged: true,
    });
    expect((await panewright.find({ target })).matches).toHaveLength(1);
    await expect(panewright.find({ target })).rejects.toMatchObject({ code: 'stale_target' });
  });

  it('cancels a call that runs or is queued, and all of them on close', async () => {
    const panewright = await open('cancel', notice('Draft'));
    const cancel = new AbortController();
    const running = panewright.wait({ timeout: 3000 }).catch((error: unknown) => error);
    const queued = panewright.status({}, { signal: cancel.signal });
    cancel.abort();
    await expect(queued).rejects.toMatchObject({ code: 'cancelled' });
    await panewright.close();
    expect(await running).toMatchObject({ code: 'cancelled' });
    await expect(panewright.status()).rejects.toBeInstanceOf(PanewrightError);
  });

  it('shrinks a picture that would be too heavy', async () => {
    const replay = join(scratch, 'noise.png');
    await writeFile(replay, await encodePng({ width: 1200, height: 900, pixels: randomBytes(1200 * 900 * 4) }));
    const { png, scale } = await createPanewright({ replay }).screenshot();
    expect(png.length).toBeLessThanOrEqual(750_000);
    expect(scale).toBeLessThan(1);
  });

  it('refuses an unknown option by name', () => {
    expect(() => createPanewright({ allowApp: ['*'] } as object)).toThrow('Unknown argument "allowApp".');
  });
});
