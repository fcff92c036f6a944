import { z } from 'zod';
import type { Recorder } from '../capture/recorder.js';
import { stateOf } from '../capture/window-state.js';
import { asFailure, PanewrightError } from '../core/errors.js';
import { isSameFrame, type Frame } from '../core/frame.js';
import { pause } from '../core/poll.js';
import { defuse } from '../core/untrusted.js';
import type { View } from '../layout/view.js';
import { counted } from './reply.js';
import { defineTool, windowArg } from './tool.js';

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM'];

interface Counts {
  /** How often the window looked different. */
  frames: number;
  /** Looks that the policy's list of apps refused. */
  refused: number;
}

/** For a person at the command line, whose Ctrl+C is how it is meant to end. */
export const record = defineTool({
  name: 'record',
  description: 'Record a window while you work in it, until Ctrl+C. Your keys and clicks are not recorded.',
  effect: 'observes',
  args: z.strictObject({
    folder: z.string().optional().describe('where the recording goes; the same as --capture'),
    seconds: z.number().min(0).max(86_400).default(600).describe('stop after this long'),
    rate: z.number().min(1).max(30).default(4).describe('looks a second'),
    window: windowArg,
  }),
  verb: { positional: 'folder' },
  extraMs: ({ seconds }) => seconds * 1000,

  async run(session, { seconds, rate, window }, signal): Promise<Counts & { folder: string; ms: number }> {
    const [{ recorder }, { capture: folder }] = [await session.source(), session.options];
    if (!recorder || folder === undefined)
      throw new PanewrightError('bad_argument', 'No folder is named.', 'Give one, as in: panewright record FOLDER.');
    const start = performance.now();
    let endAt = start + seconds * 1000;
    const end = (): void => void (endAt = 0);
    for (const name of ENDING_SIGNALS) process.once(name, end);
    try {
      const view = await session.view(window, signal);
      if (process.stderr.isTTY) console.error(`Recording for up to ${seconds} s. Ctrl+C ends it.`);
      const counts = await follow(view, recorder, async (lookedAt) => {
        await pause(Math.max(0, lookedAt + 1000 / rate - performance.now()), signal);
        return performance.now() < endAt;
      });
      return { folder, ...counts, ms: Math.round(performance.now() - start) };
    } finally {
      for (const name of ENDING_SIGNALS) process.off(name, end);
    }
  },

  reply: ({ folder, frames, refused, ms }) => ({
    summary: defuse(`Recorded ${counted(frames, 'frame')} in ${(ms / 1000).toFixed(1)} s into ${folder}.`),
    notes:
      refused > 0 ? [`${counted(refused, 'look')} showed an app that the policy does not list, and left nothing.`] : [],
  }),
});

/** Keeps each frame that differs from the last, with its controls, until the window closes or `goesOn` says no. */
async function follow(view: View, recorder: Recorder, goesOn: (lookedAt: number) => Promise<boolean>): Promise<Counts> {
  const counts = { frames: 0, refused: 0 };
  let last: Frame | undefined;
  const isNew = (frame: Frame): boolean => !last || !isSameFrame(last, frame);
  let lookedAt: number;
  do {
    lookedAt = performance.now();
    try {
      const frame = await recorder.vetting(() => view.capture(), isNew);
      if (!isNew(frame)) continue;
      [last, counts.frames] = [frame, counts.frames + 1];
      await view.controls({ kind: 'window' });
    } catch (error) {
      if (stateOf(error) === 'closed') break;
      if (asFailure(error).code === 'not_allowed') counts.refused++;
      else if (!stateOf(error)) throw error;
      last = undefined;
    }
  } while (await goesOn(lookedAt));
  return counts;
}
