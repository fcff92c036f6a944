// No test reads the policy of whoever runs it, or stops their input.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const home = (process.env.PANEWRIGHT_HOME = mkdtempSync(join(tmpdir(), 'panewright-home-')));
afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
