// A preload that lets a test end every thread of a process from outside, with SIGUSR2.
const threads = new Set();
process.on('worker', (thread) => threads.add(thread));
process.on('SIGUSR2', () => threads.forEach((thread) => thread.terminate()));
