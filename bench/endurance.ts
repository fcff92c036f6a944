/** Mixed calls through MCP, 5,000 or as many as the argument says, and what the server holds meanwhile and afterwards. */
import { setTimeout as sleep } from 'node:timers/promises';
import { Lab } from '../test/lab/lab.js';
import { megabytesOf, usageOf } from '../test/lab/usage.js';
import { Workload } from '../test/lab/workload.js';
import { median } from './timing.js';

const CALLS = Number(process.argv.at(2) ?? 5000);
const STRETCHES = 10;
const SAMPLE_EVERY_MS = 250;
/** Past the minute after which the second reader unloads. */
const SETTLE_MS = 65_000;
const IDLE_MS = 30_000;

function report(when: string, pid: number, samples = [megabytesOf(pid)]): void {
  const { handles, threads, processes } = usageOf(pid);
  const memory = `${median(samples).toFixed(0)} MB (at most ${Math.max(...samples).toFixed(0)})`;
  console.log(`${when}: ${memory}, ${handles} handles, ${threads} threads, ${processes} processes`);
}

const lab = new Lab();
try {
  const workload = await Workload.start(lab);
  const { pid } = workload.server;
  const samples: number[] = [];
  const sampler = setInterval(() => samples.push(megabytesOf(pid)), SAMPLE_EVERY_MS).unref();
  const start = performance.now();
  for (let stretch = 1; workload.calls < CALLS; stretch++) {
    do await workload.round();
    while (workload.calls < (CALLS * stretch) / STRETCHES);
    report(`${workload.calls} calls, ${((performance.now() - start) / 1000).toFixed(0)} s`, pid, samples.splice(0));
  }
  clearInterval(sampler);
  console.log([...workload.outcomes].map(([code, count]) => `${code} ${count}`).join(', '));

  await workload.server.ask('read', { check: true });
  report('with the second reader', pid);
  await sleep(SETTLE_MS);
  const { cpuMs } = usageOf(pid);
  await sleep(IDLE_MS);
  report('idle', pid);
  console.log(`idle: ${((100 * (usageOf(pid).cpuMs - cpuMs)) / IDLE_MS).toFixed(2)}% of a core`);
} finally {
  await lab.stop();
}
