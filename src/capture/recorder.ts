import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../core/atomic-file.js';
import { messageOf } from '../core/errors.js';
import type { Frame } from '../core/frame.js';
import type { Desktop, Monitor, WindowInfo } from './desktop.js';
import { encodePng } from './image-file.js';
import { badRecording, framePath, HEADER, LOG_FILE, readRecording, type RecordedEvent } from './recording.js';
import { stateOf } from './window-state.js';

/**
 * Passes a desktop through and writes down every capture. Windows that are merely listed stay out:
 * the list holds those that the owner did not allow too.
 */
export class Recorder implements Desktop {
  readonly kind: Desktop['kind'];
  private recordedMonitors = '';

  private constructor(
    private readonly desktop: Desktop,
    private readonly folder: string,
  ) {
    this.kind = desktop.kind;
  }

  /** Starts a recording in `folder`, or continues the one that is there. */
  static async open(desktop: Desktop, folder: string): Promise<Recorder> {
    const recorder = new Recorder(desktop, folder);
    const log = join(folder, LOG_FILE);
    if (existsSync(log)) await readRecording(folder);
    else await recorder.writing(writeAtomically(log, JSON.stringify(HEADER)));
    return recorder;
  }

  windows(signal: AbortSignal): Promise<WindowInfo[]> {
    return this.desktop.windows(signal);
  }

  async monitors(signal: AbortSignal): Promise<Monitor[]> {
    const monitors = await this.desktop.monitors(signal);
    const summary = JSON.stringify(monitors);
    if (summary !== this.recordedMonitors) await this.append({ type: 'monitors', monitors });
    this.recordedMonitors = summary;
    return monitors;
  }

  async capture(window: WindowInfo, signal: AbortSignal): Promise<Frame> {
    const at = new Date().toISOString();
    const frame = await this.desktop.capture(window, signal).catch(async (error: unknown) => {
      const state = stateOf(error);
      if (state) await this.append({ type: 'capture', at, window: { ...window, state } });
      throw error;
    });
    const hash = await this.writing(this.store(frame));
    await this.append({ type: 'capture', at, window: { ...window, state: 'normal' }, frame: hash });
    return frame;
  }

  close(): Promise<void> {
    return this.desktop.close();
  }

  /** A frame is named after its content, so one that repeats is already there. */
  private async store(frame: Frame): Promise<string> {
    const hash = createHash('sha256').update(`${frame.width}:`).update(frame.pixels).digest('hex').slice(0, 32);
    const path = framePath(this.folder, hash);
    if (!existsSync(path)) await writeAtomically(path, await encodePng(frame));
    return hash;
  }

  /** The line break comes first, so that an event never continues a line that a crash cut short. */
  private append(event: RecordedEvent): Promise<void> {
    return this.writing(appendFile(join(this.folder, LOG_FILE), `\n${JSON.stringify(event)}`));
  }

  private writing<T>(work: Promise<T>): Promise<T> {
    return work.catch((error: unknown) => {
      throw badRecording(`The recording in ${this.folder} cannot be written (${messageOf(error)}).`);
    });
  }
}
