import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BASH } from '../../src/actions/terminal/bash.js';
import { decode, encode, encodeWarily } from '../../src/actions/terminal/encoding.js';
import { Footer } from '../../src/actions/terminal/footer.js';
import { collectResult } from '../../src/actions/terminal/output.js';
import type { Tab } from '../../src/actions/terminal/tab.js';
import { throughJpeg } from '../ocr/reader.js';
import { BLOCK, drawTerminal } from './drawn-terminal.js';

test.each([encode, encodeWarily])(
  '%o gives printable text with no quote, which decodes to the same',
  async (encoding) => {
    await fc.assert(
      fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), (text) => {
        expect(encoding(text)).toMatch(/^[ -&(-~]*$/);
        expect(decode(encoding(text)).toString()).toBe(text);
      }),
      { seed: 3 },
    );
  },
);

/** The rows that a real bash leaves on a screen of 80 by 20 after these lines, down to the prompt's last but one. */
function rowsAfter(...lines: string[]): string[] {
  const input = [
    'shopt -s expand_aliases;COLUMNS=80 LINES=20',
    BASH.setup,
    ...lines.flatMap((line) => [line, '_pp;printf %s "$_po"']),
  ];
  const printed = execFileSync('bash', { input: input.join('\n'), encoding: 'utf8' }).replaceAll('\x1b', '␛');
  return printed
    .slice(printed.lastIndexOf('␛[H') + 3, -1)
    .replace(/␛\[7m( +)/g, (_, run: string) => BLOCK.repeat(run.length))
    .replaceAll('␛[m', '')
    .split('\n');
}

async function footersOf(rows: string[]): Promise<Footer[]> {
  return Footer.allIn(await throughJpeg(await drawTerminal(rows), 70));
}

const PROMPT = `bash> ${BLOCK}`;
const running = (command: string): string => `pw '${encode(command)}'`;

describe.skipIf(process.platform !== 'linux')('the prompt of a prepared tab, through a lossy link', () => {
  const rows = (): string[] => rowsAfter(running("printf 'Il1| O0\\té  \\n';(exit 7)"));

  test('gives the exit code and a page that is proved', async () => {
    const [footer] = await footersOf([...rows(), PROMPT]);
    expect(footer.status).toMatchObject({ runs: 1, exitCode: 7, columns: 80, rows: 20 });
    expect(footer.readPage()).toEqual({ text: 'Il1| O0%09%C3%A9  %0A', isProved: true });
    expect(footer.input).toBe('cursor');
  });

  test('with one cell changed, the page is not proved and the status is not read', async () => {
    const [footer] = await footersOf([...rows().map((row) => row.replace('O0%09', '00%09')), PROMPT]);
    expect(footer.readPage().isProved).toBe(false);
    expect(await footersOf([...rows().map((row) => row.replace(/^1 1 7/, '1 1 0')), PROMPT])).toEqual([]);
  });

  test('output cannot imitate it', async () => {
    const footers = await footersOf([...rowsAfter(running('(_pr= _pm=0;_pp;echo "${_po}bash> ")')), PROMPT]);
    expect(footers.map(({ status }) => status.runs)).toEqual([1]);
  });

  test('one with text after it or under it is not empty', async () => {
    for (const rest of [['bash> l'], ['bash> ', 'ada@host:~$ ']])
      expect((await footersOf([...rows(), ...rest]))[0].input).toBe('text');
  });

  test('an echo matches only to the character, over the end of a row too', async () => {
    const line = running(`rm ${'x'.repeat(70)} O1;`);
    const shown = `bash> ${line}${BLOCK}`;
    const [footer] = await footersOf([...rows(), shown.slice(0, 80), shown.slice(80)]);
    expect(footer.echoes(line)).toBe(true);
    for (const other of [
      line.replace('O', '0'),
      line.replace('1', 'l'),
      line.replace(';', ':'),
      line.slice(0, -1),
      `${line}'`,
    ])
      expect(footer.echoes(other)).toBe(false);
  });

  /** A tab whose screen `spoil` damages. */
  async function tabAfter(command: string, spoil: (row: string) => string): Promise<Tab> {
    const footerAfter = async (...more: string[]) =>
      (await footersOf([...rowsAfter(running(command), ...more).map(spoil), PROMPT]))[0];
    let footer = await footerAfter();
    const tab: Pick<Tab, 'status' | 'say' | 'readPage'> = {
      get status() {
        return footer.status;
      },
      say: async (line) => Boolean((footer = await footerAfter(line))),
      readPage: async () => footer.readPage(),
    };
    return tab as Tab;
  }

  test('a page that is misread is read again in hex', async () => {
    const tab = await tabAfter('seq 300;echo "a != b"', (row) => row.replace('a != b', 'a =/ b'));
    const numbers = Array.from({ length: 300 }, (_, index) => `${index + 1}\n`).join('');
    expect(await collectResult(tab)).toEqual({ exitCode: 0, output: `${numbers}a != b\n`, doubt: undefined });
  });

  test('output that cannot be proved comes with a doubt', async () => {
    const tab = await tabAfter('echo hello', (row) => row.replace(/^hello/, 'hallo').replace(/^6865/, '6861'));
    expect(await collectResult(tab)).toMatchObject({ output: 'hallo\n', doubt: expect.stringMatching(/checksum/) });
  });

  test('a setup line that lost a key prepares nothing', () => {
    const input = `${BASH.setup.replace('_pn=0', '_pn=')}\ntype -t _pp||echo none`;
    expect(execFileSync('bash', { input, encoding: 'utf8' })).toBe('none\n');
  });
});
