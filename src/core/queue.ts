/** Runs work one piece at a time, in the order given. A failure does not hold up what follows. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  add<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.last.then(work);
    this.last = result.catch(() => undefined);
    return result;
  }

  /** Resolves when all that was added so far has ended. */
  async drain(): Promise<void> {
    await this.last;
  }
}
