import { createInterface } from 'node:readline/promises';

/** An agent's shell has pipes; a person has a terminal. */
export const hasTerminal = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

export async function confirm(question: string, signal?: AbortSignal): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return /^y(es)?$/i.test((await terminal.question(`${question} [y/N] `, { signal })).trim());
  } catch {
    return false;
  } finally {
    terminal.close();
  }
}
