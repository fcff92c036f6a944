import { readFileSync } from 'node:fs';
import type { z } from 'zod';
import { writeAtomically } from '../core/atomic-file.js';
import { statePath } from '../core/folders.js';

/** A small fact that all of the owner's Panewright processes share. */
export class StateFile<T> {
  /** What a full disk kept out of the file holds in this process all the same. */
  private unwritten: { readonly path: string; readonly value: T } | undefined;

  constructor(
    private readonly name: string,
    private readonly schema: z.ZodType<T>,
    private readonly ifMissing: T,
    private readonly ifDamaged: T = ifMissing,
    private readonly isKeptUnwritten: (value: T) => boolean = () => false,
  ) {}

  read(): T {
    if (this.unwritten?.path === statePath(this.name)) return this.unwritten.value;
    try {
      return this.schema.parse(JSON.parse(readFileSync(statePath(this.name), 'utf8')));
    } catch (error) {
      return ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')
        ? this.ifMissing
        : this.ifDamaged;
    }
  }

  async write(value: T): Promise<void> {
    const path = statePath(this.name);
    await writeAtomically(path, JSON.stringify(value)).catch((error: unknown) => {
      if (this.isKeptUnwritten(value)) this.unwritten = { path, value };
      throw error;
    });
    this.unwritten = undefined;
  }
}
