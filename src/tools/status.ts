import { z } from 'zod';
import { Scene } from '../apps/scene.js';
import type { Monitor, WindowInfo } from '../capture/desktop.js';
import { stateOf } from '../capture/window-state.js';
import type { ErrorCode } from '../core/errors.js';
import { defuse } from '../core/untrusted.js';
import type { InputLevel } from '../guard/policy.js';
import { stopRefusal } from '../guard/stop.js';
import { HOW_TO_ALLOW, windowText } from '../guard/visibility.js';
import { boxText } from '../layout/region.js';
import { look } from '../layout/view.js';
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
  /** What the chosen window shows. */
  readonly app?: { readonly name: string; readonly view: string | null; readonly confidence: number };
  readonly input: InputLevel;
  /** What would refuse any input now, as far as that is known without trying. */
  readonly obstacle?: ErrorCode;
}

const LEVELS = { none: 'read-only', navigate: 'scrolling and opening allowed', all: 'input allowed' };

export const status = defineTool({
  name: 'status',
  description:
    "List the monitors and the windows that may be read, the chosen window's state and app, and what would stop input.",
  effect: 'observes',
  args: z.strictObject({ window: windowArg }),

  async run(session, { window }, signal): Promise<StatusResult> {
    const desktop = await session.desktop();
    const [survey, monitors] = await Promise.all([session.survey(signal), desktop.monitors(signal)]);
    const { level: input } = session.wantsInput ? await session.permissions() : { level: 'none' as const };
    const stopped = input === 'none' ? undefined : stopRefusal()?.code;
    const result = {
      desktop: desktop.kind,
      monitors,
      windows: survey.visible,
      hidden: survey.hidden,
      input,
      obstacle: stopped,
    };
    if (window === undefined && session.visibility.candidates(survey).length !== 1) return result;
    const view = await session.view(window, signal);
    try {
      const { app, view: shown, confidence, recognised } = Scene.of(await look(view)).recognition;
      const obstacle = stopped ?? (recognised.some(({ locked }) => locked) ? 'locked' : undefined);
      return {
        ...result,
        chosen: { ...view.window, state: 'normal' },
        app: { name: app, view: shown, confidence },
        obstacle,
      };
    } catch (error) {
      const state = stateOf(error);
      if (!state) throw error;
      const chosen = { ...view.window, state };
      return {
        ...result,
        chosen,
        obstacle: stopped ?? state,
        windows: survey.visible.map((each) => (each.id === chosen.id ? chosen : each)),
      };
    }
  },

  reply: ({ desktop, monitors, windows, hidden, chosen, app, input, obstacle }) => ({
    summary: [
      `${desktop} desktop, ${LEVELS[input]}. ${counted(windows.length, 'window')} may be read.`,
      chosen ? `Chosen: ${defuse(chosen.id)}, ${chosen.state}.` : 'None is chosen.',
      ...(app
        ? [`App: ${app.name}${app.view ? `, ${app.view}` : ''}${app.confidence > 0 ? ` (${app.confidence})` : ''}.`]
        : []),
      ...(obstacle && input !== 'none' ? [`Input would be refused: ${obstacle}.`] : []),
    ].join(' '),
    screenText: windows.map(windowText),
    notes: [
      ...monitors.map(
        ({ box, scale, primary }, index) =>
          `Monitor ${index + 1}: ${boxText(box)} at ${Math.round(scale * 100)}%${primary ? ', primary' : ''}.`,
      ),
      ...(hidden > 0 ? [`${counted(hidden, 'other window')} not shown. ${HOW_TO_ALLOW}`] : []),
    ],
  }),
});
