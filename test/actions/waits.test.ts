import { describe, expect, it } from 'vitest';
import { ChangeWatch } from '../../src/actions/change-watch.js';
import type { View } from '../../src/layout/view.js';
import { waitForChange, waitForStillness, waitForTarget } from '../../src/actions/waits.js';
import { stateError } from '../../src/capture/window-state.js';
import type { Frame } from '../../src/core/frame.js';
import { boundsOf, containsPoint } from '../../src/core/geometry.js';
import { parseRegion } from '../../src/layout/region.js';
import { parseTarget } from '../../src/layout/target.js';
import type { Page } from '../drawing/page.js';
import { notice } from '../drawing/samples.js';

const idle = notice('Total 3');
const withBar = notice('Total 3').fill(90, 26, 1, 18, '#000');
const withBlock = notice('Total 3').fill(90, 26, 10, 20, '#000');
const nextDigit = notice('Total 8');
const saved = notice('Total 3', 'Saved');

async function verdicts(first: Page, timeline: [ms: number, page: Page][]): Promise<string[]> {
  const watch = new ChangeWatch(await first.frame(), boundsOf(first));
  const frames = await Promise.all(timeline.map(([, page]) => page.frame()));
  return frames.map((frame, index) => watch.see(frame, timeline[index][0]).kind);
}

describe('ChangeWatch', () => {
  it.each([withBar, withBlock, notice('Total 3').fill(90, 10, 2, 90, '#000')])(
    'learns a caret, even one that then stays on',
    async (on) => {
      expect(
        await verdicts(idle, [
          [0, on],
          [530, idle],
          [1060, on],
          [9000, on],
        ]),
      ).toEqual(['unsure', 'same', 'same', 'same']);
    },
  );

  it('reports one changed digit once it has outlasted a blink', async () => {
    expect(
      await verdicts(idle, [
        [0, nextDigit],
        [600, nextDigit],
        [1300, nextDigit],
      ]),
    ).toEqual(['unsure', 'unsure', 'changed']);
  });

  it('reports anything larger at once', async () => {
    expect(await verdicts(idle, [[0, saved]])).toEqual(['changed']);
  });
});

/** Shows each step to one capture, round and round if `loop`, else staying on the last. */
function viewOf(steps: (Page | Error)[], loop = false): View & { reads: number; captures: number } {
  const pages = new Map<Frame, Page>();
  const view = {
    reads: 0,
    captures: 0,
    async capture() {
      const step = steps[loop ? view.captures++ % steps.length : Math.min(view.captures++, steps.length - 1)];
      if (step instanceof Error) throw step;
      const frame = await step.frame();
      pages.set(frame, step);
      return frame;
    },
    read(frame: Frame) {
      view.reads++;
      return pages.get(frame)?.screen();
    },
  };
  return view as unknown as ReturnType<typeof viewOf>;
}

const upTo = (limitMs: number) => ({ limitMs, signal: new AbortController().signal });
const SCREEN = parseRegion('screen');

describe('waits', () => {
  it('see a change behind a blinking caret, and say where', async () => {
    const box = await waitForChange(viewOf([idle, withBar, idle, saved]), SCREEN, upTo(10_000));
    expect(box && containsPoint(box, { x: 40, y: 62 })).toBe(true);
  });

  it('run out of time on a caret alone, or on a change outside the region', async () => {
    expect(await waitForChange(viewOf([idle, withBar], true), SCREEN, upTo(1500))).toBeUndefined();
    expect(await waitForChange(viewOf([idle, saved]), parseRegion('0,0,500,48'), upTo(300))).toBeUndefined();
  });

  it('count a blinking caret as still, and moving text as not', async () => {
    expect(await waitForStillness(viewOf([idle, withBar], true), SCREEN, upTo(10_000))).toBe(true);
    expect(await waitForStillness(viewOf([idle, saved], true), SCREEN, upTo(900))).toBe(false);
  });

  it('read again only when the pixels change, and sit out a blank window', async () => {
    const view = viewOf([stateError('blank'), idle, idle, idle, saved]);
    const { matches } = await waitForTarget(view, parseTarget('Saved'), true, upTo(10_000));
    expect(matches).toHaveLength(1);
    expect(view).toMatchObject({ captures: 5, reads: 2 });
  });

  it.each(['blank', 'closed'] as const)('never take a %s window for the target being gone', async (state) => {
    const waiting = waitForTarget(viewOf([saved, stateError(state)]), parseTarget('Saved'), false, upTo(10_000));
    await expect(waiting).rejects.toMatchObject({ code: state });
  });
});
