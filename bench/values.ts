/** How exactly lone digits, amounts, codes and faint labels are read through each codec, and how well doubt marks the rest. */
import { within } from '../src/layout/lines.js';
import { createOcr } from '../src/ocr/create-ocr.js';
import { Lab } from '../test/lab/lab.js';
import { cellsOf, showLedger } from '../test/lab/ledger.js';
import { startRemotePage } from '../test/lab/remote-page.js';
import { never } from './timing.js';

const FONTS = ['Liberation Sans', 'DejaVu Sans', 'Tahoma', 'Liberation Mono'];
const size = { width: 1600, height: 900 };

const ocr = createOcr();
const outcomes: { codec: string; kind: string; hasDigit: boolean; exact: boolean; doubted: boolean }[] = [];
let seed = Date.now();
for (const codec of ['lossless', 'rfx', 'avc420'] as const) {
  for (const scale of [1, 1.25]) {
    const lab = new Lab();
    try {
      const remote = await startRemotePage(lab, { codec, size, scale });
      for (const style of FONTS.flatMap((font) => [
        { font, size: 12 },
        { font, size: 14, dark: true },
      ])) {
        await showLedger(remote.page, { ...style, seed: seed++ });
        const words = (await ocr.read(await remote.capture(), never)).lines.flatMap((line) => line.words);
        for (const { kind, text, box } of await cellsOf(remote.page)) {
          const read = within(words, box).sort((a, b) => a.box.x - b.box.x);
          const exact = read.map((word) => word.text).join(' ') === text;
          if (!exact && process.argv.includes('--misses'))
            console.log(
              codec,
              scale,
              style,
              text,
              read.map((word) => word.text + (word.uncertain ? '[?]' : '')),
            );
          outcomes.push({
            codec,
            kind,
            hasDigit: /\d/.test(text),
            exact,
            doubted: read.some((word) => word.uncertain),
          });
        }
      }
    } finally {
      await lab.stop();
    }
  }
}
await ocr.close();

const share = (group: typeof outcomes, key: 'exact' | 'doubted'): string =>
  `${((100 * group.filter((outcome) => outcome[key]).length) / group.length).toFixed(2)}% of ${group.length}`;
for (const name of new Set(outcomes.map(({ codec, kind }) => `${codec} ${kind}`))) {
  console.log(
    `${name}: ${share(
      outcomes.filter(({ codec, kind }) => `${codec} ${kind}` === name),
      'exact',
    )} exact`,
  );
}
console.log(
  `marked doubtful, wrong with a digit: ${share(
    outcomes.filter(({ exact, hasDigit }) => hasDigit && !exact),
    'doubted',
  )}`,
);
console.log(
  `marked doubtful, right: ${share(
    outcomes.filter(({ exact }) => exact),
    'doubted',
  )}`,
);
