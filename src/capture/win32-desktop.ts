import type { Frame } from '../core/frame.js';
import { packageFile } from '../core/package-file.js';
import { KillableChild, StuckError } from '../platform/killable.js';
import type { ControlReader, Desktop, Monitor, WindowInfo } from './desktop.js';
import { paintedFrame } from './first-paint.js';
import type { win32Calls } from './win32-capture.js';
import { desktopAnswer, HUNG_AFTER_MS, stateError } from './window-state.js';

/** A window can answer the probe for a hang and then freeze inside PrintWindow. */
const STUCK_AFTER_MS = HUNG_AFTER_MS + 4000;

/** The Windows desktop, read by a child process so that no window can block this one. */
export class Win32Desktop implements Desktop {
  readonly kind = 'win32';
  private readonly host = new KillableChild<typeof win32Calls>(
    packageFile('dist/capture/win32-host.js'),
    STUCK_AFTER_MS,
  );

  constructor(readonly controls?: ControlReader) {}

  windows(signal: AbortSignal): Promise<WindowInfo[]> {
    return desktopAnswer(this.host.call('listWindows'), signal);
  }

  monitors(signal: AbortSignal): Promise<Monitor[]> {
    return desktopAnswer(this.host.call('monitors'), signal);
  }

  capture({ id, pid }: WindowInfo, signal: AbortSignal): Promise<Frame> {
    const frame = paintedFrame(async () => {
      const result = await this.host.call('captureWindow', { id, pid }).catch((error: unknown) => {
        throw error instanceof StuckError ? stateError('hung') : error;
      });
      if (typeof result === 'string') throw stateError(result);
      // The pixels arrive at any offset inside the message, and a frame's must be aligned.
      return { frame: { ...result, pixels: new Uint8Array(result.pixels) }, repainting: false };
    }, signal);
    return desktopAnswer(frame, signal);
  }

  close(): Promise<void> {
    this.host.close();
    this.controls?.close();
    return Promise.resolve();
  }
}
