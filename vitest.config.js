import { defineConfig } from 'vitest/config';

const setupFiles = ['test/own-home.ts'];

/** Suites that drive real programs take turns, and get the time that a cold machine needs. */
const live = (name, include) => ({
  test: {
    name,
    include,
    setupFiles,
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 15_000 } },
  },
});

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          setupFiles,
          include: ['test/**/*.test.ts'],
          exclude: ['test/{live,win32}/**'],
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      live('lab', ['test/live/*.test.ts']),
      live('win32', ['test/win32/*.test.ts']),
    ],
  },
});
