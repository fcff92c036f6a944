import { join } from 'node:path';

/** A path among the recipe's downloads and results, which git ignores. The recipe runs from the repository root. */
export const workPath = (...parts: string[]): string => join('training', 'work', ...parts);
