import { serve } from '../../dist/platform/killable.js';

await serve(async () => {
  if (process.env.BROKEN_MODULE) throw new Error(process.env.BROKEN_MODULE);
  return {
    pid: () => process.pid,
    reverse: (bytes) => bytes.reverse(),
    block: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
    crash: () => process.exit(7),
  };
});
