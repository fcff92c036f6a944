import { messageOf, PanewrightError } from '../../core/errors.js';
import { centre } from '../../core/geometry.js';
import { packageFile } from '../../core/package-file.js';
import { poll } from '../../core/poll.js';
import { loadPolicy } from '../../guard/policy.js';
import { stopRefusal } from '../../guard/stop.js';
import type { View } from '../../layout/view.js';
import { KillableChild } from '../../platform/killable.js';
import { TRIAL, type TrialCalls } from '../../platform/trial-window.js';
import { act } from '../act.js';
import { callTool } from '../call.js';
import { screenshot } from '../screenshot.js';
import { Session, type SessionOptions } from '../session.js';
import { ok, skipped, type Finding } from './check.js';

const OPENING_MS = 15_000;
const FIRST_PAINT_MS = 5000;

/** Tries things on a window of its own, through a session that may see no other. */
export class Trial {
  // A window of this process would count as the agent's own.
  private readonly host = new KillableChild<TrialCalls>(packageFile('dist/platform/trial-host.js'), OPENING_MS);
  private opened: Session | undefined;
  private buttonAt: string | undefined;

  constructor(
    private readonly options: SessionOptions,
    private readonly signal: AbortSignal,
  ) {}

  async open(): Promise<Finding> {
    const id = await this.host.call('open').then(String, (error: unknown) => {
      throw noWindow(`A test window could not be opened: ${messageOf(error)}.`);
    });
    const session = new Session({ ...this.options, window: id, allowApps: [] }, 'one call');
    this.opened = session;
    const desktop = await session.desktop();
    const listed = await poll({ limitMs: OPENING_MS, signal: this.signal }, async () =>
      (await desktop.windows(this.signal)).find((window) => window.id === id && window.state === 'normal'),
    );
    if (!listed) throw noWindow("The test window is not among the desktop's windows.");
    const isAllowed = (await session.windows(this.signal)).some((window) => window.id === id);
    if (isAllowed) return ok('A test window is open.');
    const advice = (await loadPolicy()).programs && `Add "${listed.process}" to programs in the policy for this test.`;
    return skipped('The test window may not be seen.', advice);
  }

  async capture(): Promise<Finding> {
    const { width, height } = await (await this.view()).capture();
    return ok(`The window gives ${width}x${height} pixels.`);
  }

  async screenshot(): Promise<Finding> {
    await callTool(this.session, screenshot, {}, { signal: this.signal });
    return ok('Pictures can be encoded.');
  }

  /** Not through `read`, which would take the words from native controls. */
  async ocr(): Promise<Finding> {
    const view = await this.view();
    const button = await poll({ limitMs: FIRST_PAINT_MS, signal: this.signal }, async () => {
      const { lines } = await view.readPicture(await view.capture());
      const [heading, button] = [TRIAL.heading, TRIAL.button].map((words) => lines.find(({ text }) => text === words));
      return heading && button;
    });
    if (!button) {
      const advice = 'Keep the test window uncovered, leave out --engine and --lang, and try again.';
      throw new PanewrightError('check_failed', "The test window's words were not read exactly.", advice);
    }
    const { x, y } = centre(button.box);
    this.buttonAt = `${x},${y}`;
    return ok("The test window's words were read exactly.");
  }

  async controls(): Promise<Finding> {
    const { controls } = await this.session.desktop();
    if (!controls) return skipped('Only Windows has native controls; here every window is read from its pixels.');
    const tree = await controls.read((await this.view()).window, { kind: 'window' }, this.signal);
    const source = tree?.controls.find(({ role, name }) => role === 'button' && name === TRIAL.button)?.source;
    if (source === 'uia') return ok('UI Automation answered.');
    if (source === 'win32') {
      const advice = 'Classic programs are read by their controls, and all others from their pixels.';
      return { verdict: 'limited', detail: 'Only Win32 messages answered, and not UI Automation.', advice };
    }
    const advice = 'Windows are still read from their pixels. See whether security software blocks node.exe.';
    throw new PanewrightError('check_failed', "Neither UI Automation nor Win32 gave the window's controls.", advice);
  }

  /** At a point, so that the pointer is tried and not a control's own action. */
  async input(): Promise<Finding> {
    if (!this.session.wantsInput) return skipped('Input is not allowed.', 'To try it, add --allow-input.');
    const refusal = (await this.session.permissions()).refusalOf('all') ?? stopRefusal();
    if (refusal) throw refusal;
    if (this.buttonAt === undefined) return skipped('It needs OCR.');
    const steps = [
      { click: this.buttonAt, until: TRIAL.clicked },
      { press: 'Right', until: TRIAL.pressed },
    ];
    await callTool(this.session, act, { steps, timeout: 60 }, { signal: this.signal });
    return ok(`A click and a key passed the guards and arrived${this.options.background ? ' in the background' : ''}.`);
  }

  async close(): Promise<void> {
    await this.opened?.close();
    this.host.close();
  }

  private get session(): Session {
    if (this.opened) return this.opened;
    throw new Error('The test window is not open.');
  }

  private view(): Promise<View> {
    return this.session.view(undefined, this.signal);
  }
}

function noWindow(cause: string): PanewrightError {
  return new PanewrightError('no_desktop', cause, 'Run Panewright in the unlocked desktop of a user who is signed in.');
}
