/**
 * Usage: peers.ts OUT_FOLDER IMAGE...
 * Times a first read by Panewright and its peers, taking turns on each image, and writes what each read to
 * OUT_FOLDER as JSON lines. Every time includes decoding the file, since the peers cannot leave that out.
 * PP-OCRv6 runs when PADDLE_PYTHON names a Python that has faster-paddle.
 */
import { spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import tesseract from 'tesseract.js';
import { loadImage } from '../src/capture/image-file.js';
import { createOcr } from '../src/ocr/create-ocr.js';
import { findLanguageData } from '../src/ocr/tesseract/language-data.js';
import { linesOf } from '../src/ocr/tesseract/tesseract-recogniser.js';
import { median, never, timed } from './timing.js';

interface Result {
  readonly ms: number;
  readonly lines: readonly { text: string; box: number[] }[];
}

interface Contender {
  readonly name: string;
  read(file: string): Promise<Result>;
  close(): unknown;
}

function panewright(): Contender {
  const ocr = createOcr();
  return {
    name: 'panewright',
    async read(file) {
      const { ms, result } = await timed(async () => ocr.read(await loadImage(file), never));
      return { ms, lines: result.lines.map(({ text, box }) => ({ text, box: [box.x, box.y, box.width, box.height] })) };
    },
    close: () => ocr.close(),
  };
}

async function wholePageTesseract(): Promise<Contender> {
  const worker = await tesseract.createWorker('eng', tesseract.OEM.LSTM_ONLY, findLanguageData('eng'));
  return {
    name: 'tesseract.js',
    async read(file) {
      const { ms, result } = await timed(() => worker.recognize(file, {}, { blocks: true }));
      const lines = linesOf(result.data);
      return {
        ms,
        lines: lines.map(({ text, bbox: { x0, y0, x1, y1 } }) => ({ text, box: [x0, y0, x1 - x0, y1 - y0] })),
      };
    },
    close: () => worker.terminate(),
  };
}

function paddle(python: string, size: string): Contender {
  // Its native runtime can send telemetry: turn that off, and give it no network.
  const child = spawn('unshare', ['--map-root-user', '--net', python, join('bench', 'paddle.py'), size], {
    env: { ...process.env, ORT_DISABLE_TELEMETRY: '1' },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    name: `pp-ocrv6-${size}`,
    async read(file) {
      child.stdin.write(`${file}\n`);
      return JSON.parse((await answers.next()).value as string) as Result;
    },
    close: () => child.stdin.end(),
  };
}

const [folder, ...files] = process.argv.slice(2);
const python = process.env.PADDLE_PYTHON;
const contenders = [
  panewright(),
  await wholePageTesseract(),
  ...(python ? [paddle(python, 'tiny'), paddle(python, 'small')] : []),
];
const results = contenders.map((): (Result & { file: string })[] => []);

// No contender keeps anything from one read to the next, so warming up on a timed file gives nothing away.
for (const contender of contenders) for (const file of files.slice(-3)) await contender.read(file);
for (const file of files) {
  for (const [index, contender] of contenders.entries()) results[index].push({ file, ...(await contender.read(file)) });
}

mkdirSync(folder, { recursive: true });
for (const [index, contender] of contenders.entries()) {
  const times = results[index].map(({ ms }) => ms);
  const ratio = median(times.map((ms, file) => ms / results[0][file].ms));
  console.log(`${contender.name}: median ${median(times).toFixed(0)} ms, ${ratio.toFixed(1)} times Panewright's`);
  writeFileSync(
    join(folder, `${contender.name}.jsonl`),
    results[index].map((result) => `${JSON.stringify(result)}\n`).join(''),
  );
  await contender.close();
}
