import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadImage } from '../../src/capture/image-file.js';
import { notice, orderTable } from '../drawing/samples.js';
import { runCli, scratch } from './harness.js';

const table = await orderTable('grid').save(join(scratch, 'table.png'));
const note = await notice('Hello there').save(join(scratch, 'note.png'));
const onTable = (args: string[], stdin?: string) => runCli([...args, '--replay', table], stdin);

describe('the command line', () => {
  it('ocr prints a JSON line for each file, and goes on past one that fails', async () => {
    const { code, stdout, stderr } = await runCli(['ocr', '--json', note, join(scratch, 'missing.png'), table]);
    const [first, second] = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const box = Array(4).fill(expect.any(Number));
    const words = ['Hello', 'there'].map((text) => ({ text, box, uncertain: expect.any(Boolean) }));
    expect(first).toEqual({
      file: note,
      width: 520,
      height: 160,
      ms: expect.any(Number),
      lines: [{ text: 'Hello there', box, confidence: expect.any(Number), words }],
    });
    expect(second.file).toBe(table);
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('missing.png does not exist') });
  });

  it('read --json gives a table as items', async () => {
    const result = JSON.parse((await onTable(['read', '--json'])).stdout);
    expect(result).toMatchObject({ app: 'generic', region: 'screen', text: expect.stringContaining('Open orders') });
    expect(result.items).toHaveLength(5);
    expect(result.items[3]).toEqual({ cells: ['4713', 'North Paper', '', 'Edit'] });
  });

  it('find prints targets that work in a later run', async () => {
    const { matches } = JSON.parse((await onTable(['find', 'Edit', 'below:Action', '--json'])).stdout);
    expect(matches[2].target).toBe('Edit below:Action nth:3');
    const again = await onTable(
      ['find', '--stdin', '--json'],
      `\uFEFF${JSON.stringify({ target: matches[2].target })}`,
    );
    expect(JSON.parse(again.stdout).matches).toEqual([matches[2]]);
  });

  it('exits with 1 when there is no match, or time runs out', async () => {
    expect(await onTable(['find', 'Refund'])).toMatchObject({ code: 1, stdout: '0 matches.\n' });
    expect(await onTable(['wait', '--timeout', '0.1'])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('Timed out.'),
    });
    expect(await onTable(['wait', '--until', 'still'])).toMatchObject({ code: 0 });
  });

  it('screenshot writes a file, and overwrites one only when told to', async () => {
    const out = join(scratch, 'shot.png');
    expect(JSON.parse((await onTable(['screenshot', '--out', out, '--json'])).stdout)).toMatchObject({
      png: out,
      scale: 1,
    });
    const written = await readFile(out);
    const smaller = ['screenshot', '--out', out, '--size', '350'];
    expect(await onTable(smaller)).toMatchObject({ code: 2, stderr: expect.stringContaining('already exists') });
    expect(await readFile(out)).toEqual(written);
    await onTable([...smaller, '--force']);
    expect(await loadImage(out)).toMatchObject({ width: 350, height: 130 });
  });

  it('inspect draws the stages onto the frame', async () => {
    const out = join(scratch, 'stages.png');
    expect((await onTable(['inspect', '--out', out])).stdout).toMatch(
      /^lines: .*\npanes: 1 pane .*\norder: 2 blocks .*\nrefs: /,
    );
    const { width, pixels } = await loadImage(out);
    expect({ width, corner: [...pixels.subarray(0, 3)] }).toEqual({ width: 700, corner: [0, 90, 255] });
  });

  it.each([
    [['reed'], '', "unknown verb 'reed'"],
    [['read', '--regoin', 'pane1'], '', "unknown option '--regoin'"],
    [['read', '--engine', 'other'], '', 'screen, tesseract'],
    [['read', '--window', ''], '', 'It is empty.'],
    [['ocr', 'note.png'], '', 'takes no --replay'],
    [['find'], '', '"target" is missing'],
    [['find', 'ref:1'], '', 'Refs do not outlive a command.'],
    [['wait', '--timeout', 'soon'], '', 'not a number'],
    [['read', '--stdin'], '{"regoin": 1}', 'Unknown argument "regoin"'],
    [['read', '--stdin'], '{', 'not JSON'],
    [['read', '--stdin'], '[]', 'not a JSON object'],
  ])('refuses %j %s with exit code 2', async (args, stdin, cause) => {
    expect(await onTable(args, stdin)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });

  it('exits with 3 for a window that may not be seen', async () => {
    expect(await onTable(['read', '--window', 'other'])).toMatchObject({ code: 3 });
  });
});
