import { z } from 'zod';
import type { Monitor, WindowInfo } from '../capture/desktop.js';
import { stateOf } from '../capture/window-state.js';
import { defuse } from '../core/untrusted.js';
import { HOW_TO_ALLOW, windowText } from '../guard/visibility.js';
import { boxText } from '../layout/region.js';
import { counted } from './reply.js';
import { defineTool, windowArg } from './tool.js';

export interface StatusResult {
  readonly desktop: 'win32' | 'x11' | 'replay';
  readonly monitors: readonly Monitor[];
  readonly windows: readonly WindowInfo[];
  /** How many windows may not be seen. */
  readonly hidden: number;
  /** The window that other tools would use, with its state as a capture just found it. */
  readonly chosen?: WindowInfo;
}

export const status = defineTool({
  name: 'status',
  description: 'List the monitors and the windows that may be read, and the state of the chosen window.',
  effect: 'observes',
  args: z.strictObject({ window: windowArg }),

  async run(session, { window }, signal): Promise<StatusResult> {
    const desktop = await session.desktop();
    const [survey, monitors] = await Promise.all([session.survey(signal), desktop.monitors(signal)]);
    const result = { desktop: desktop.kind, monitors, windows: survey.visible, hidden: survey.hidden };
    if (window === undefined && session.visibility.candidates(survey).length !== 1) return result;
    const listed = session.visibility.choose(survey, window);
    const state = await desktop.capture(listed, signal).then(
      () => 'normal' as const,
      (error: unknown) => stateOf(error) ?? Promise.reject(error as Error),
    );
    const chosen = { ...listed, state };
    return { ...result, chosen, windows: survey.visible.map((each) => (each === listed ? chosen : each)) };
  },

  reply: ({ desktop, monitors, windows, hidden, chosen }) => ({
    summary: [
      `${desktop} desktop, read-only. ${counted(windows.length, 'window')} may be read.`,
      chosen ? `Chosen: ${defuse(chosen.id)}, ${chosen.state}.` : 'None is chosen.',
    ].join(' '),
    screenText: windows.map(windowText),
    notes: [
      ...monitors.map(
        ({ box, scale, primary }) =>
          `Monitor ${boxText(box)} at ${Math.round(scale * 100)}%${primary ? ', primary' : ''}.`,
      ),
      ...(hidden > 0 ? [`${counted(hidden, 'other window')} not shown. ${HOW_TO_ALLOW}`] : []),
    ],
  }),
});
