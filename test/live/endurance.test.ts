import { afterAll, expect, test } from 'vitest';
import { Lab } from '../lab/lab.js';
import { childrenOf, isRunning, usageOf } from '../lab/usage.js';
import { Workload } from '../lab/workload.js';

const lab = new Lab();
afterAll(() => lab.stop());

test('mixed, concurrent and cancelled calls leave no handle, thread or process behind', async () => {
  const workload = await Workload.start(lab);
  const { server, outcomes } = workload;
  const holdings = async () => {
    // Its turn comes after every cancelled call has ended.
    await server.ask('screenshot');
    const { handles, threads, processes } = usageOf(server.pid);
    return { handles, threads, processes };
  };
  await workload.round();
  const warm = await holdings();
  for (let round = 0; round < 3; round++) await workload.round();

  // The image library starts and ends a few threads by itself.
  const atMost = (most: number) => expect.toSatisfy((count: number) => count <= most);
  await expect
    .poll(holdings, { timeout: 30_000 })
    .toEqual({ handles: atMost(warm.handles), threads: atMost(warm.threads + 3), processes: 2 });
  expect([...outcomes.keys()]).not.toContain('internal');
  expect(outcomes.get('cancelled')).toBeGreaterThan(0);
  expect(outcomes.get('ok')).toBeGreaterThan(0.7 * workload.calls);

  const family = [server.pid, ...childrenOf(server.pid)];
  await server.close();
  await expect.poll(() => family.filter(isRunning), { timeout: 30_000 }).toEqual([]);
});
