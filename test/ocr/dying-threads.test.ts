/** A thread can die at any stage of its start. The read then fails by name, and the next one works. */
import type { Worker } from 'node:worker_threads';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import type { Frame } from '../../src/core/frame.js';
import { createOcr } from '../../src/ocr/create-ocr.js';
import { Page } from '../drawing/page.js';
import { textsOf } from './reader.js';

const TEXT = 'Quarterly figures';
let frame: Frame;
beforeAll(async () => void (frame = await new Page(300, 40).text(10, 26, TEXT).frame()));

function startOcr() {
  const ocr = createOcr();
  onTestFinished(() => ocr.close());
  return { ocr, read: (check: boolean) => ocr.read(frame, new AbortController().signal, { check }).then(textsOf) };
}

/** Returns the function that stops watching. */
function onNewThreads(handle: (thread: Worker) => void) {
  const stop = () => void process.off('worker', handle);
  process.on('worker', handle);
  onTestFinished(stop);
  return stop;
}

function endAfterAnswers(thread: Worker, answers: number) {
  if (answers === 0) void thread.terminate();
  else
    thread.on('message', ({ status }) => {
      if (status === 'resolve' && --answers === 0) void thread.terminate();
    });
}

test.each([0, 1, 2, 3, 4, 5, 6])('the second reader dies after %i answers', async (answers) => {
  const { ocr, read } = startOcr();
  await ocr.warmUp();
  const spare = onNewThreads((thread) => endAfterAnswers(thread, answers));
  await expect(read(true)).rejects.toMatchObject({ code: 'ocr_failed' });
  spare();
  expect(await read(true)).toEqual([TEXT]);
});

test('the threads die while idle, and so do those that take their place', async () => {
  const threads: Worker[] = [];
  onNewThreads((thread) => threads.push(thread));
  const { ocr, read } = startOcr();
  await ocr.warmUp();
  const spare = onNewThreads((thread) => void thread.terminate());
  await Promise.all(threads.map((thread) => thread.terminate()));
  await expect(read(false)).rejects.toMatchObject({ code: 'ocr_failed' });
  spare();
  expect(await read(false)).toEqual([TEXT]);
});
