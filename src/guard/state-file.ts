import { readFileSync } from 'node:fs';
import type { z } from 'zod';
import { writeAtomically } from '../core/atomic-file.js';
import { statePath } from '../core/folders.js';

/** A small fact that all of the owner's Panewright processes share. */
export class StateFile<T> {
  constructor(
    private readonly name: string,
    private readonly schema: z.ZodType<T>,
    private readonly ifMissing: T,
    private readonly ifDamaged: T = ifMissing,
  ) {}

  read(): T {
    try {
      return this.schema.parse(JSON.parse(readFileSync(statePath(this.name), 'utf8')));
    } catch (error) {
      return ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')
        ? this.ifMissing
        : this.ifDamaged;
    }
  }

  write(value: T): Promise<void> {
    return writeAtomically(statePath(this.name), JSON.stringify(value));
  }
}
