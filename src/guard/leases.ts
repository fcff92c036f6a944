import { mkdir } from 'node:fs/promises';
import lockfile from 'proper-lockfile';
import { writeFailure } from '../core/atomic-file.js';
import { PanewrightError } from '../core/errors.js';
import { statePath } from '../core/folders.js';
import { poll, type Patience } from '../core/poll.js';

/** A holder renews its lease every second, so a dead one's ends after this. */
const STALE_MS = 5000;
/** An agent thinks between its calls, and is still driving the window meanwhile. */
const LINGER_MS = 30_000;
const KEYBOARD = 'keyboard';

/** Which windows this process drives, and whether it has the one keyboard, among all of the owner's processes. */
export class Leases {
  private readonly held = new Map<string, () => Promise<void>>();
  private lingering: NodeJS.Timeout | undefined;

  async takeWindow(id: string): Promise<void> {
    if (!(await this.take(`window-${id}`))) throw leased('is driving this window');
  }

  async takeKeyboard(patience: Patience): Promise<void> {
    if (!(await poll(patience, () => this.take(KEYBOARD)))) throw leased('is using the keyboard');
  }

  releaseKeyboard(): Promise<void> {
    return this.release(KEYBOARD);
  }

  releaseSoon(): void {
    clearTimeout(this.lingering);
    this.lingering = setTimeout(() => void this.releaseAll(), LINGER_MS).unref();
  }

  keep(): void {
    clearTimeout(this.lingering);
  }

  async releaseAll(): Promise<void> {
    await Promise.all([...this.held.keys()].map((name) => this.release(name)));
  }

  private async take(name: string): Promise<true | undefined> {
    if (this.held.has(name)) return true;
    // Each X display has its own keyboard, and numbers its own windows.
    const display = process.platform === 'win32' ? '' : (process.env.DISPLAY ?? '').replace(/\.\d+$/, '');
    try {
      await mkdir(statePath('leases'), { recursive: true, mode: 0o700 });
      const options = { realpath: false, stale: STALE_MS, update: 1000, onCompromised: () => this.held.delete(name) };
      this.held.set(name, await lockfile.lock(statePath('leases', `${name}${display}`.replace(/\W/g, '-')), options));
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ELOCKED') return undefined;
      throw writeFailure(statePath('leases'), error);
    }
  }

  private async release(name: string): Promise<void> {
    const unlock = this.held.get(name);
    this.held.delete(name);
    // A lease that cannot be removed goes stale.
    await unlock?.().catch(() => undefined);
  }
}

function leased(how: string): PanewrightError {
  return new PanewrightError('input_leased', `Another Panewright process ${how}.`, 'Try again when it has finished.');
}
