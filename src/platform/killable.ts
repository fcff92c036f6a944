import { fork, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { messageOf } from '../core/errors.js';
import { Queue } from '../core/queue.js';

type Calls = Record<string, (...args: never[]) => unknown>;

interface Request {
  readonly name: string;
  readonly args: never[];
}

type Reply = { readonly value: unknown } | { readonly failure: string };

const START_LIMIT_MS = 30_000;

export class StuckError extends Error {}

/**
 * Makes calls that can block for ever, one at a time, in a child process that runs `serve`. A thread would not do:
 * nothing interrupts it inside native code. A child that overruns or dies is replaced at the next call, and an idle
 * one keeps no process alive.
 */
export class KillableChild<Served extends Calls> {
  private child: ChildProcess | undefined;
  private readonly queue = new Queue();
  private closed = false;

  constructor(
    private readonly script: string,
    private readonly limitMs: number,
  ) {}

  call<Name extends keyof Served & string>(
    name: Name,
    ...args: Parameters<Served[Name]>
  ): Promise<Awaited<ReturnType<Served[Name]>>> {
    const result = this.queue.add(async () => {
      if (this.closed) throw new Error('the child process was closed');
      const child = this.child && isRunning(this.child) ? this.child : await this.start();
      child.send({ name, args });
      return nextReply(child, this.limitMs);
    });
    return result as Promise<Awaited<ReturnType<Served[Name]>>>;
  }

  close(): void {
    this.closed = true;
    this.child?.kill('SIGKILL');
  }

  private async start(): Promise<ChildProcess> {
    // Our stdout may carry a protocol, so the child gets none of our streams, nor our flags.
    const options: SpawnOptions = { stdio: 'ignore', serialization: 'advanced', windowsHide: true };
    const child = fork(this.script, { ...options, execArgv: [] });
    this.child = child;
    child.unref();
    child.channel?.unref();
    await nextReply(child, START_LIMIT_MS);
    return child;
  }
}

/** Not `connected`: on Windows that stays true for a moment after the exit. */
function isRunning({ killed, exitCode, signalCode }: ChildProcess): boolean {
  return !killed && exitCode === null && signalCode === null;
}

/** While this waits, its timer is what keeps the process alive. */
function nextReply(child: ChildProcess, limitMs: number): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => fail(new StuckError(`a call gave no answer in ${limitMs / 1000} s`)), limitMs);
    const stopListening = (): void => {
      clearTimeout(timer);
      child.off('message', receive).off('exit', exit).off('error', fail);
    };
    const receive = (reply: Reply): void => {
      stopListening();
      if ('failure' in reply) reject(new Error(reply.failure));
      else resolve(reply.value);
    };
    const fail = (error: Error): void => {
      child.kill('SIGKILL');
      stopListening();
      reject(error);
    };
    const exit = (code: number | null, signal: string | null): void =>
      fail(new Error(`the child process ended with ${signal ?? `code ${String(code)}`}`));
    child.on('message', receive).on('exit', exit).on('error', fail);
  });
}

/**
 * The child's side. It ends by itself when its parent goes. The calls are loaded here, so that a native module that
 * will not load is reported with its reason.
 */
export async function serve(load: () => Promise<Calls>): Promise<void> {
  const reply = async (work: () => unknown): Promise<void> => {
    try {
      process.send?.({ value: await work() });
    } catch (error) {
      process.send?.({ failure: messageOf(error) });
    }
  };
  const calls = load();
  process.on('message', ({ name, args }: Request) => void reply(async () => (await calls)[name](...args)));
  await calls.catch(() => undefined);
  await reply(() => undefined);
}
