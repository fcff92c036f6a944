import { fork, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { createBirpc, type BirpcReturn } from 'birpc';
import { controlsChild } from '../controls/reader.js';
import type { ControlAddress, Operated, Operation } from '../core/control.js';
import { messageOf, PanewrightError } from '../core/errors.js';
import { packageFile } from '../core/package-file.js';
import type { Greeting } from './host.js';
import type { Alarm } from './person.js';
import type { InputCalls } from './service.js';

interface HandCalls extends InputCalls {
  operate(window: number, address: ControlAddress, operation: Operation): Promise<Operated>;
}

/** The way to the keyboard and the pointer. Only the guard holds one. */
export interface Hands {
  call<Name extends keyof HandCalls>(
    name: Name,
    ...args: Parameters<HandCalls[Name]>
  ): Promise<Awaited<ReturnType<HandCalls[Name]>>>;
  close(): void;
}

/** A start, an interrupted delivery and any other call end well before this, unless a hung program has caught the process. */
const STUCK_AFTER_MS = 30_000;

/** A little over the time that a source gives itself. */
const OPERATION_LIMIT_MS = 7000;

interface Running {
  readonly child: ChildProcess;
  readonly rpc: BirpcReturn<InputCalls, object, false>;
}

/** Starts the input process when first called, and again after it dies. While idle it keeps no process alive. */
export class ChildHands implements Hands {
  private running: Promise<Running> | undefined;
  private calling = 0;
  private delivery: Promise<unknown> | undefined;
  /** Not the child that reads controls: an operation can block until the dialog that it opened closes. */
  private readonly controls = controlsChild(OPERATION_LIMIT_MS);

  constructor(
    private readonly onAlarm: (alarm: Alarm, at: number) => void,
    private readonly stuckAfterMs = STUCK_AFTER_MS,
  ) {}

  call: Hands['call'] = async (name, ...args) => {
    if (name === 'operate')
      return this.controls
        .call('operate', ...(args as Parameters<HandCalls['operate']>))
        .catch(() => 'failed') as never;
    try {
      const { child, rpc } = await (this.running ??= this.start());
      if (this.calling++ === 0) child.channel?.ref();
      const answer = rpc.$callRaw({ method: name, args }).finally(() => {
        if (--this.calling === 0) child.channel?.unref();
      });
      if (name === 'deliver') this.delivery = answer;
      else this.killUnlessDone(child, name === 'interrupt' ? Promise.all([answer, this.delivery]) : answer);
      return (await answer) as never;
    } catch (cause) {
      const nextStep = 'Check that the desktop is running, read the window, and try again.';
      throw new PanewrightError('input_failed', `Input failed: ${messageOf(cause)}.`, nextStep, { cause });
    }
  };

  close(): void {
    this.controls.close();
    this.running?.then(
      ({ child }) => child.connected && child.disconnect(),
      () => undefined,
    );
    this.running = undefined;
  }

  private killUnlessDone(child: ChildProcess, work: Promise<unknown>): void {
    const timer = setTimeout(() => child.kill('SIGKILL'), this.stuckAfterMs);
    const spare = (): void => clearTimeout(timer);
    work.then(spare, spare);
  }

  private async start(): Promise<Running> {
    // Detached, or Windows and a terminal's Ctrl+C would end it along with us, before it has let go of the keys.
    const options: SpawnOptions = { stdio: 'ignore', serialization: 'advanced', windowsHide: true, detached: true };
    // It holds next to nothing, but would let 12 MB of garbage gather.
    const child = fork(packageFile('dist/input/host.js'), {
      ...options,
      execArgv: ['--max-semi-space-size=1'],
      cwd: tmpdir(),
    });
    const rpc = createBirpc<InputCalls, object, false>(
      { alarm: this.onAlarm },
      {
        post: (message: object) => child.send(message, () => undefined),
        on: (listener) => child.on('message', listener),
        proxify: false,
        timeout: -1,
      },
    );
    const gone = once(child, 'disconnect').then((): Greeting[] => [{ failure: 'the input process ended' }]);
    const started = Promise.race([once(child, 'message') as Promise<Greeting[]>, gone]);
    this.killUnlessDone(child, started);
    await Promise.resolve();
    const mine = this.running;
    const forget = (): void => {
      if (this.running === mine) this.running = undefined;
      rpc.$close(new Error('the input process ended'));
    };
    void gone.then(forget, forget);
    const [greeting] = await started;
    if ('failure' in greeting) throw new Error(greeting.failure);
    child.unref();
    child.channel?.unref();
    return { child, rpc };
  }
}
