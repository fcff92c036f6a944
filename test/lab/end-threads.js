// A preload that lets a test end every thread of a process with SIGUSR2. It then makes the file THREADS_ENDED.
import { writeFileSync } from 'node:fs';

const threads = new Set();
process.on('worker', (thread) => threads.add(thread));
process.on('SIGUSR2', async () => {
  await Promise.all([...threads].map((thread) => thread.terminate()));
  writeFileSync(process.env.THREADS_ENDED, '');
});
