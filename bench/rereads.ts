/** What a read costs next to a first read of 1080p: after no change, one change or a scroll, at 4K, and from cold. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { encodePng } from '../src/capture/image-file.js';
import type { Frame } from '../src/core/frame.js';
import { createOcr } from '../src/ocr/create-ocr.js';
import { Lab, run } from '../test/lab/lab.js';
import { showLedger } from '../test/lab/ledger.js';
import type { Codec } from '../test/lab/rdp-link.js';
import { startRemotePage } from '../test/lab/remote-page.js';
import { median, never, timed } from './timing.js';

const ROUNDS = 15;
const FULL_HD = { width: 1920, height: 1080 };
const ULTRA_HD = { width: 3840, height: 2160 };
const seed = Date.now();

/** A ledger's frames: as first shown, and after each script. The lab is gone before any timing starts. */
async function framesOf(
  codec: Codec,
  display: { size: typeof FULL_HD; scale?: number; repeats?: number },
  scripts: string[] = [],
): Promise<Frame[]> {
  const lab = new Lab();
  try {
    const remote = await startRemotePage(lab, { codec, ...display });
    await showLedger(remote.page, { seed, repeats: display.repeats });
    const frames = [await remote.capture()];
    for (const script of scripts) {
      await remote.page.evaluate(script);
      frames.push(await remote.capture());
    }
    return frames;
  } finally {
    await lab.stop();
  }
}

const cases: { name: string; frame: Frame; before?: Frame }[] = [];
for (const codec of ['lossless', 'rfx', 'avc420'] as const) {
  const scripts = [`document.querySelectorAll('.digit')[9].textContent ^= 1`, 'scrollBy(0, 360)'];
  const [first, changed, scrolled] = await framesOf(codec, { size: FULL_HD }, scripts);
  cases.push(
    { name: `${codec} first read`, frame: first },
    { name: `${codec} unchanged`, frame: { ...first, pixels: Uint8Array.from(first.pixels) }, before: first },
    { name: `${codec} one line changed`, frame: changed, before: first },
    { name: `${codec} scrolled by a third`, frame: scrolled, before: changed },
  );
}
cases.push(
  { name: 'lossless 4K at 200%', frame: (await framesOf('lossless', { size: ULTRA_HD, scale: 2 }))[0] },
  {
    name: 'lossless 4K at 100%, four times the text',
    frame: (await framesOf('lossless', { size: ULTRA_HD, repeats: 2 }))[0],
  },
);

const ocr = createOcr();
const times = cases.map((): number[] => []);
for (let round = 0; round < ROUNDS; round++) {
  for (const [index, { frame, before }] of cases.entries()) {
    const previous = before && { frame: before, reading: await ocr.read(before, never) };
    times[index].push((await timed(() => ocr.read(frame, never, { previous }))).ms);
  }
}
await ocr.close();
cases.forEach(({ name }, index) => {
  const firstRead = median(times[cases.findIndex((other) => other.name === `${name.split(' ')[0]} first read`)]);
  console.log(
    `${name}: ${median(times[index]).toFixed(1)} ms, ${(median(times[index]) / firstRead).toFixed(2)} of a first read`,
  );
});

const lab = new Lab();
const file = join(lab.folder('cold'), 'ledger.png');
await writeFile(file, await encodePng(cases[0].frame));
const cold: number[] = [];
for (let round = 0; round < 5; round++)
  cold.push((await timed(() => run(process.execPath, ['dist/cli.js', 'ocr', file]))).ms);
await lab.stop();
console.log(`panewright ocr, from start to exit: ${median(cold).toFixed(0)} ms`);
