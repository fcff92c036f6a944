import { createHash, subtle } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically, writeFailure } from '../core/atomic-file.js';
import type { ControlTree } from '../core/control.js';
import { PanewrightError } from '../core/errors.js';
import { isSameFrame, type Frame } from '../core/frame.js';
import { Queue } from '../core/queue.js';
import type { RecordedEvent } from './events.js';
import { encodePng } from './image-file.js';
import { framePath, HEADER, LIMITS, LOG_FILE, readRecording, tooLarge, treePath } from './recording.js';

/** An event, with what it is to name by a hash. */
export interface Entry {
  readonly event: RecordedEvent;
  readonly frame?: Frame;
  readonly tree?: ControlTree;
}

/** Of frames that wait to be compressed. Past this, a capture waits for them. */
const MOST_WAITING_BYTES = 200_000_000;

const nameOf = (...parts: (string | Uint8Array)[]): string =>
  parts
    .reduce((hash, part) => hash.update(part), createHash('sha256'))
    .digest('hex')
    .slice(0, 32);

/** Writes behind the run's back, in order, and each file before the line that names it. */
export class RecordingWriter {
  private readonly queue = new Queue();
  private last: { readonly frame: Frame; readonly stored: () => Promise<string> } | undefined;
  private waitingBytes = 0;
  private failure: PanewrightError | undefined;
  private isFailureTold = false;

  private constructor(
    private readonly folder: string,
    private readonly size: { bytes: number; lines: number },
  ) {}

  /** Starts a recording in `folder`, or continues the one that is there. */
  static async open(folder: string): Promise<RecordingWriter> {
    const log = join(folder, LOG_FILE);
    if (!existsSync(log)) await writeAtomically(log, JSON.stringify(HEADER));
    const { length } = await readRecording(folder);
    return new RecordingWriter(folder, { bytes: statSync(log).size, lines: length + 1 });
  }

  add({ event, frame, tree }: Entry): void {
    const storedFrame = frame && this.storing(frame);
    void this.queue.add(async () => {
      try {
        const names = { frame: await storedFrame?.(), tree: tree && (await this.storeTree(tree)) };
        if (!this.failure) await this.append(JSON.stringify({ ...event, ...names }));
      } catch (error) {
        this.failure ??= error instanceof PanewrightError ? error : writeFailure(this.folder, error);
      }
    });
  }

  /** Fails once anything could not be written, since a recording with a hole would replay as something else. */
  async keepUp(): Promise<void> {
    if (this.waitingBytes > MOST_WAITING_BYTES) await this.queue.drain();
    this.isFailureTold = this.failure !== undefined;
    if (this.failure) throw this.failure;
  }

  /** Between calls: the one that was told of a full disk stays cut short, and the next tries the disk again. */
  resume(): void {
    if (this.isFailureTold && this.failure?.code === 'write_failed')
      [this.failure, this.last, this.isFailureTold] = [undefined, undefined, false];
  }

  drain(): Promise<void> {
    return this.queue.drain();
  }

  /** Most captures repeat the one before, and need be neither held nor hashed. */
  private storing(frame: Frame): () => Promise<string> {
    if (this.last && isSameFrame(this.last.frame, frame)) return this.last.stored;
    let name: Promise<string> | undefined;
    this.waitingBytes += frame.pixels.length;
    const stored = (): Promise<string> =>
      (name ??= this.storeFrame(frame).finally(() => (this.waitingBytes -= frame.pixels.length)));
    this.last = { frame, stored };
    return stored;
  }

  /** A frame is named after its content, so one that repeats is already there. Both heavy parts run off this thread. */
  private async storeFrame(frame: Frame): Promise<string> {
    const digest = await subtle.digest('SHA-256', frame.pixels as Uint8Array<ArrayBuffer>);
    const name = nameOf(`${frame.width}:`, new Uint8Array(digest));
    const path = framePath(this.folder, name);
    if (!existsSync(path)) await writeAtomically(path, await encodePng(frame));
    return name;
  }

  private async storeTree(tree: ControlTree): Promise<string> {
    const json = JSON.stringify(tree);
    const name = nameOf(json);
    if (!existsSync(treePath(this.folder, name))) await writeAtomically(treePath(this.folder, name), json);
    return name;
  }

  /** The line break comes first, so that an event never continues a line that a crash cut short. */
  private async append(line: string): Promise<void> {
    const { size } = this;
    size.bytes += Buffer.byteLength(line) + 1;
    if (size.bytes > LIMITS.logBytes || ++size.lines > LIMITS.lines || line.length > LIMITS.lineBytes)
      throw tooLarge(`The recording in ${this.folder} is full.`);
    await appendFile(join(this.folder, LOG_FILE), `\n${line}`);
  }
}
