import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from '../core/queue.js';
import type { Clipboard } from './device.js';

/** A remote desktop fetches the clipboard only when a paste arrives, which on a slow link is seconds later. */
const LATEST_FETCH_MS = 10_000;
const POLL_MS = 500;

/** The person's clipboard, borrowed for a paste or a copy and then put back in every form that it had. */
export class LentClipboard {
  private saved: unknown;
  private late: { readonly cancel: AbortController; readonly done: Promise<void> } | undefined;
  private readonly queue = new Queue();

  constructor(private readonly clipboard: Clipboard) {}

  /** False, with nothing changed, when what the clipboard holds could not be put back. */
  lend(text: string): Promise<boolean> {
    this.late?.cancel.abort();
    return this.queue.add(async () => {
      if (this.saved === undefined || !(await this.clipboard.isOurs())) this.saved = await this.clipboard.save();
      if (this.saved !== undefined) await this.clipboard.write(text, true);
      return this.saved !== undefined;
    });
  }

  /** What a program has put there since `lend`. The clipboard is then given back. */
  takeCopied(): Promise<string | undefined> {
    return this.queue.add(async () => {
      const text = (await this.clipboard.isOurs()) ? '' : await this.clipboard.text();
      if (text === '') return undefined;
      await this.clipboard.restore(this.saved);
      this.saved = undefined;
      return text;
    });
  }

  /** Leaves alone what has been copied meanwhile, unless that was our own doing. */
  giveBack(weCopied = false): Promise<void> {
    return this.queue.add(async () => {
      if (this.saved !== undefined && (weCopied || (await this.clipboard.isOurs())))
        await this.clipboard.restore(this.saved);
      this.saved = undefined;
    });
  }

  /** For a paste that was not seen to arrive: given back at once, the person's clipboard might be what is pasted. */
  giveBackLate(): void {
    this.late?.cancel.abort();
    const cancel = new AbortController();
    const done = sleep(LATEST_FETCH_MS, undefined, cancel).then(() => this.giveBack());
    this.late = { cancel, done: done.catch(() => undefined) };
  }

  replace(text: string): Promise<void> {
    return this.queue.add(() => {
      this.saved = undefined;
      return this.clipboard.write(text, false);
    });
  }

  /** Resolves when this process can end with no loss to the clipboard. */
  async outlive(): Promise<void> {
    await this.queue.drain();
    if (this.saved !== undefined) this.giveBackLate();
    await this.late?.done;
    while (this.clipboard.needsOwner && (await this.clipboard.isOurs())) await sleep(POLL_MS);
  }
}
