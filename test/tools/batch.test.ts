import { appendFileSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { packageFile } from '../../src/core/package-file.js';
import { hasUnconfirmedText, noteUnconfirmed } from '../../src/guard/unconfirmed.js';
import { callTool } from '../../src/tools/call.js';
import { doEach } from '../../src/tools/do-each.js';
import { defineActions, OrderBook } from '../actions/order-book.js';
import { runCli, scratch } from './harness.js';

const FILL = '{ fill = "{{name}}", into = "Customer" }';
const SAVE = `{ click = "Save", until = 're:^Order.*', timeout = 0.1 }`;
const define = (steps = [FILL, SAVE], more = '') =>
  defineActions(`[actions.add]\narguments = { name = "text" }\nsteps = [${steps.join()}]\n${more}`);

let book: OrderBook;
let each: string;
beforeEach(() => {
  define();
  [book, each] = [new OrderBook(), join(mkdtempSync(join(scratch, 'batch')), 'rows.csv')];
});
afterEach(() => vi.restoreAllMocks());

const journal = () => `${each}.add.journal`;
const list = (names: string) => writeFileSync(each, ['name', ...names].join('\n'));
const run = (more = {}, caller = {}) => callTool(book.session, doEach, { action: 'add', each, ...more }, caller);
/** Enters the next row without the form saying so. */
async function loseOne() {
  book.isQuiet = true;
  return run().finally(() => (book.isQuiet = false));
}

test('enters each row once, however the file is sorted, added to or run again', async () => {
  define([FILL, SAVE], 'finally = [{ press = "Escape", timeout = 0 }]');
  list('ABA');
  const counts: number[] = [];
  expect(await run({}, { onRow: (count: number) => counts.push(count) })).toMatchObject({ repeats: [4], unknown: [] });
  list('CAAB');
  expect(await run()).toMatchObject({ done: [2, 3, 4, 5], ran: [{ row: 2 }] });
  expect([(await run()).ran, book.saved.join(''), counts]).toEqual([[], 'ABAC', [0, 1, 2, 3]]);
  expect(readFileSync(journal(), 'utf8')).toMatch(/^\{"format":"panewright journal","version":1,"action":"add"\}\n/);
});

test('stops at a row whose outcome is unknown, and never repeats it unless told to', async () => {
  list('ABC');
  expect(await loseOne()).toMatchObject({ stopped: { row: 2, code: 'unverified' }, waiting: [3, 4] });
  await loseOne();
  list('CBA');
  const result = await run();
  expect([result.unknown, doEach.exitCode?.(result)]).toEqual([
    [3, 4].map((row) => ({ row, why: 'unverified at click "Save"' })),
    4,
  ]);
  await expect(run({ again: '2' })).rejects.toThrow(/Row 2 is not in doubt/);
  expect(await run({ done: '3', again: '4' })).toMatchObject({ done: [2, 3, 4] });
  expect(book.saved.join('')).toBe('ABCA');
});

test('keeps a row waiting when nothing of it was sent, and calls one with no check unknown', async () => {
  list('AB');
  define(['{ check = "Missing" }', FILL, SAVE]);
  expect(await run()).toMatchObject({ waiting: [2, 3], stopped: { row: 2, code: 'check_failed' } });
  define([FILL, '{ click = "Save", timeout = 0 }']);
  expect(await run()).toMatchObject({
    unknown: [{ row: 2 }],
    stopped: { summary: expect.stringMatching(/until or a check/) },
  });
});

test('asks about a row that may be an entered one, edited', async () => {
  list('A');
  await run();
  list('');
  await run();
  list('EF');
  await expect(run()).rejects.toThrow(/whether row 2-3 is one of them/);
  await run({ done: '2', again: '3' });
  list('EFG');
  await run();
  expect(book.saved.join('')).toBe('AFG');
});

test('asks which of two rows with the same values was taken out', async () => {
  list('AA');
  const cancel = new AbortController();
  await run({}, { signal: cancel.signal, onRow: (count: number) => count === 1 && cancel.abort() });
  list('A');
  await expect(run()).rejects.toThrow(/whether row 2 is one of them/);
  expect(await run({ done: '2' })).toMatchObject({ done: [2], ran: [] });
});

test('goes on after half a row only if that cannot get into the next', async () => {
  const steps = ['{ press = "F2", timeout = 0 }', FILL, SAVE];
  define(steps);
  list('ABCD');
  await loseOne();
  book.got.length = 0;
  expect([(await run()).stopped?.summary, book.got]).toEqual([expect.stringMatching(/Row 2 was cut short/), []]);
  book.isQuiet = true;
  expect(await run({ done: '2' })).toMatchObject({ unknown: [{ row: 3 }] });
  book.isQuiet = false;
  const [window] = await book.session.windows(book.session.closed);
  await noteUnconfirmed(window, { x: 400, y: 300, width: 100, height: 20 });
  define(steps, 'reset = [{ fill = "clean", into = "Customer" }, { click = "Save", timeout = 0 }]');
  expect([(await run()).waiting, book.saved]).toEqual([[], ['A', 'B', 'clean', 'C', 'D']]);
  expect(hasUnconfirmedText(window)).toBe(false);
});

test('sends nothing that a full disk keeps out of the journal, and resumes after half a line', async () => {
  list('ABC');
  const handle = await open(each);
  await handle.close();
  const append = vi.spyOn(Object.getPrototypeOf(handle) as FileHandle, 'appendFile');
  const fillDisk = () =>
    append.mockImplementation(async (bytes) => {
      appendFileSync(journal(), (bytes as Buffer).subarray(0, 30));
      throw new Error('ENOSPC: no space left on device');
    });
  const result = await run({}, { onRow: (count: number) => count === 1 && fillDisk() });
  expect([result.stopped?.code, result.waiting, book.saved]).toEqual(['write_failed', [3, 4], ['A']]);
  append.mockReset();
  const second = await run({}, { onStep: (_: unknown, count: number) => count === 2 && fillDisk() });
  expect(second).toMatchObject({ stopped: { code: 'write_failed' }, unknown: [{ row: 3 }] });
  append.mockRestore();
  expect([(await run()).done, book.saved.join('')]).toEqual([[2, 4], 'ABC']);
});

test('lets only one of two runs enter the rows, even one that has lost its lock', async () => {
  list('AB');
  const other = new OrderBook();
  // The one that waits for the lock finds nothing left to do, or gives up.
  await Promise.allSettled([run(), callTool(other.session, doEach, { action: 'add', each })]);
  expect([...book.saved, ...other.saved]).toEqual(['A', 'B']);
  list('ABC');
  const result = await run({}, { onRow: () => appendFileSync(journal(), '{"added":[],"gone":[]}\n') });
  expect(result).toMatchObject({
    stopped: { summary: expect.stringMatching(/Something else has changed/) },
    ran: [],
    waiting: [4],
  });
});

test.each([
  ['name\nA', /not a journal/],
  ['no line end', /not a journal/],
  ['{"format":"panewright journal","version":2,"action":"add"}\n', /version 2/],
  ['{"format":"panewright journal","version":1,"action":"other"}\n', /of the action other/],
  [
    '{"format":"panewright journal","version":1,"action":"add"}\n{"key\n{"added":[],"gone":[]}\n',
    /:2: The journal is damaged/,
  ],
])('leaves a journal that it cannot trust as it is: %#', async (content, cause) => {
  list('A');
  writeFileSync(journal(), content);
  await expect(run()).rejects.toThrow(cause);
  expect([readFileSync(journal(), 'utf8'), book.got]).toEqual([content, []]);
});

test('checks every row before it sends the first, and writes nothing for a plan or a replay', async () => {
  list('AB');
  const { code, stdout, stderr } = await runCli(['do', 'add', '--each', each]);
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^2 rows: 0 done .*2 waiting[^]*Row 2 is next[^]*fill "A" into "Customer"/);
  const replay = ['--allow-input', '--replay', packageFile('captures/demo')];
  expect((await runCli([...replay, 'do', 'add', '--each', each])).stdout).toBe(stdout);
  appendFileSync(each, '\n#REF!');
  await expect(run()).rejects.toThrow(/Row 4/);
  expect([existsSync(journal()), book.got]).toEqual([false, []]);
  expect(await book.call('do', { action: 'add', each })).toMatch(/Unknown argument "each"/);
});

test('does not call a row done when its conditions let nothing be sent', async () => {
  define([`{ fill = "{{name}}", into = "Customer", if = "Another form" }`]);
  list('AB');
  expect(await run()).toMatchObject({ done: [], waiting: [2, 3], stopped: { row: 2, code: 'check_failed' } });
});

test('knows that a row was cut short after it is taken out of the file', async () => {
  define([FILL, '{ press = "Tab", timeout = 0 }', SAVE]);
  list('AB');
  await loseOne();
  list('B');
  expect([(await run()).stopped?.summary, book.saved]).toEqual([expect.stringMatching(/Row 2 was cut short/), ['A']]);
});
