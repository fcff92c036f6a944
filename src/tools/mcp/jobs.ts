import { PanewrightError } from '../../core/errors.js';
import { pause } from '../../core/poll.js';
import { deadlineSignal } from '../../core/deadline.js';
import type { Reply } from '../reply.js';
import { stepText } from '../run-reply.js';
import type { Caller } from '../tool.js';

const MOST_JOBS = 16;

interface Job {
  readonly done: Promise<Reply>;
  readonly cancel: AbortController;
  progress: string;
}

/** Runs that outlast a client's patience. They go on between calls, and keep their result until it is asked for. */
export class Jobs {
  private readonly jobs = new Map<string, Job>();
  private started = 0;

  constructor(private readonly patienceMs: number) {}

  /** Gives the run's own reply if it comes in time, and otherwise the name of its job. */
  async start(run: (caller: Caller) => Promise<Reply>, caller: Caller): Promise<Reply> {
    const [cancel, stepsAside] = [new AbortController(), new AbortController()];
    const abort = (): void => cancel.abort();
    caller.signal?.addEventListener('abort', abort);
    if (caller.signal?.aborted) abort();
    const job: Job = {
      cancel,
      progress: 'No step has ended yet.',
      done: run({
        ...caller,
        signal: cancel.signal,
        stepsAside: stepsAside.signal,
        onStep: (report, count) => {
          job.progress = `Last step: ${count}. ${stepText(report)}.`;
          if (!stepsAside.signal.aborted) caller.onStep?.(report, count);
        },
      }),
    };
    const reply = await within(job.done, this.patienceMs).finally(() =>
      caller.signal?.removeEventListener('abort', abort),
    );
    if (reply) return reply;
    stepsAside.abort();
    const name = `j${++this.started}`;
    this.jobs.set(name, job);
    this.jobs.delete(`j${this.started - MOST_JOBS}`);
    return stillRunning(name, job);
  }

  async wait(name: string, limitMs: number, signal: AbortSignal | undefined): Promise<Reply> {
    const job = this.get(name);
    return (await within(job.done, limitMs, signal)) ?? stillRunning(name, job);
  }

  cancel(name: string): Promise<Reply> {
    const job = this.get(name);
    job.cancel.abort();
    return job.done;
  }

  private get(name: string): Job {
    const job = this.jobs.get(name);
    if (job) return job;
    throw new PanewrightError('bad_argument', `The job "${name}" is unknown or too old.`, 'See history.');
  }
}

async function within(done: Promise<Reply>, limitMs: number, signal?: AbortSignal): Promise<Reply | undefined> {
  const waiting = new AbortController();
  const deadline = deadlineSignal(limitMs + 1000, signal, waiting.signal);
  try {
    return await Promise.race([done, pause(limitMs, deadline.signal).then(() => undefined)]);
  } finally {
    waiting.abort();
    deadline.dispose();
  }
}

function stillRunning(name: string, { progress }: Job): Reply {
  return {
    summary: `Still running, as job "${name}". ${progress} Call wait with job "${name}" for its result, or do with cancel "${name}".`,
  };
}
