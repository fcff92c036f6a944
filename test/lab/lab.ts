import { execFile, spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

type Environment = Readonly<Record<string, string | undefined>>;

/** Owns the processes and files of one experiment, and removes them all in `stop`. */
export class Lab {
  private readonly root = mkdtempSync(join(tmpdir(), 'panewright-lab-'));
  private readonly cleanups: (() => Promise<unknown>)[] = [];

  /** A new, empty folder. */
  folder(name: string): string {
    return mkdtempSync(join(this.root, `${name}-`));
  }

  start(command: string, args: readonly string[], options: SpawnOptions = {}): ChildProcess {
    const child = spawn(command, args, { stdio: 'ignore', ...options, env: { ...process.env, ...options.env } });
    this.onStop(() => stopProcess(child));
    return child;
  }

  onStop(cleanup: () => Promise<unknown>): void {
    this.cleanups.push(cleanup);
  }

  /** Cleans up from last to first, and goes on past a failure before it reports it. */
  async stop(): Promise<void> {
    const failures: unknown[] = [];
    for (const cleanup of this.cleanups.splice(0).reverse()) {
      await cleanup().catch((error: unknown) => failures.push(error));
    }
    await rm(this.root, { recursive: true, force: true, maxRetries: 5 });
    if (failures.length > 0) throw new AggregateError(failures, 'The lab did not stop cleanly.');
  }
}

export async function stopProcess(child: ChildProcess): Promise<void> {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  const force = setTimeout(() => child.kill('SIGKILL'), 2000);
  child.kill();
  await once(child, 'exit');
  clearTimeout(force);
}

/** Runs a command to its end and returns its output; a failure's message holds both streams. */
export async function run(
  command: string,
  args: readonly string[],
  { cwd, env }: { cwd?: string; env?: Environment } = {},
): Promise<string> {
  try {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 26 };
    return (await promisify(execFile)(command, args, options)).stdout.trim();
  } catch (error) {
    const { message, stdout } = error as Error & { stdout: string };
    throw new Error(`${message}\n${stdout}`, { cause: error });
  }
}

/** Retries `attempt` until it gives something truthy without throwing. */
export async function until<T>(
  what: string,
  attempt: () => Promise<T | undefined | false>,
  limitMs = 60_000,
): Promise<T> {
  const deadline = Date.now() + limitMs;
  let cause: unknown;
  while (Date.now() < deadline) {
    const result = await attempt().catch((error: unknown) => void (cause = error));
    if (result) return result;
    await sleep(50);
  }
  throw new Error(`Gave up waiting for ${what}.`, { cause });
}
