import { release } from 'node:os';
import { deadlineSignal } from '../../core/deadline.js';
import { VERSION } from '../../core/version.js';
import { HOW_TO_ALLOW } from '../../guard/visibility.js';
import { counted } from '../reply.js';
import { Session, type SessionOptions } from '../session.js';
import { check, ok, skipped, type Check, type Finding } from './check.js';
import { checkPolicy, checkProfiles, checkStopLatch } from './settings.js';
import { Trial } from './trial.js';

const LIMIT_MS = 150_000;

interface Diagnosis {
  readonly version: string;
  readonly node: string;
  readonly system: string;
  /** No check failed. */
  readonly ok: boolean;
  readonly checks: readonly Check[];
}

/** Each part is tried for real. One that rests on a part that does not work is skipped, so a fault is told once. */
export async function diagnose(options: SessionOptions): Promise<Diagnosis> {
  const deadline = deadlineSignal(LIMIT_MS);
  const { signal } = deadline;
  const [session, trial] = [new Session({ ...options, allowInput: false }, 'one call'), new Trial(options, signal)];
  const checks: Check[] = [];
  const run = async (name: string, needs: string[], attempt: () => Finding | Promise<Finding>): Promise<void> => {
    const lacking = needs.find((need) => checks.find((each) => each.name === need)?.verdict !== 'ok');
    checks.push(await check(name, lacking === undefined ? attempt : () => skipped(`It needs ${lacking}.`)));
  };
  try {
    await run('policy', [], checkPolicy);
    await run('profiles', [], () => checkProfiles(session));
    await run('stop', [], checkStopLatch);
    await run('desktop', [], () => checkDesktop(session, signal));
    await run('windows', ['policy', 'desktop'], () => checkWindows(session, signal));
    await run('trial', ['policy', 'profiles', 'desktop'], () => trial.open());
    await run('capture', ['trial'], () => trial.capture());
    await run('screenshot', ['capture'], () => trial.screenshot());
    await run('ocr', ['capture'], () => trial.ocr());
    await run('controls', ['trial'], () => trial.controls());
    await run('input', ['capture'], () => trial.input());
  } finally {
    deadline.dispose();
    await Promise.all([session.close(), trial.close()]);
  }
  return {
    version: VERSION,
    node: process.versions.node,
    system: `${process.platform} ${release()} ${process.arch}`,
    ok: checks.every(({ verdict }) => verdict !== 'failed'),
    checks,
  };
}

async function checkDesktop(session: Session, signal: AbortSignal): Promise<Finding> {
  const [{ kind }, monitors] = [await session.desktop(), await session.monitors(signal)];
  const sizes = monitors.map(({ box, scale }) => `${box.width}x${box.height} at ${Math.round(scale * 100)}%`);
  return ok(`${kind}, with ${counted(monitors.length, 'monitor')}: ${sizes.join(', ')}.`);
}

async function checkWindows(session: Session, signal: AbortSignal): Promise<Finding> {
  const { visible, hidden } = await session.survey(signal);
  const detail = `${counted(visible.length, 'window')} may be read, and ${hidden} may not.`;
  if (visible.length > 0) return ok(detail);
  return { verdict: 'limited', detail, advice: `Open a remote desktop. ${HOW_TO_ALLOW}` };
}

export function diagnosisText({ version, node, system, checks }: Diagnosis): string {
  const lines = checks.flatMap(({ name, verdict, detail, advice }) => [
    `${verdict.padEnd(9)}${name.padEnd(12)}${detail}`,
    ...(advice === undefined ? [] : [`${' '.repeat(21)}${advice}`]),
  ]);
  return [`Panewright ${version}, Node ${node}, ${system}`, ...lines].join('\n');
}
