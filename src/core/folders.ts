import { resolve } from 'node:path';
import envPaths from 'env-paths';

function homeOr(usual: 'config' | 'log'): string {
  const { PANEWRIGHT_HOME } = process.env;
  return PANEWRIGHT_HOME ? PANEWRIGHT_HOME : envPaths('panewright', { suffix: '' })[usual];
}

/** A path among what the owner writes: the policy, profiles and actions. */
export const configPath = (...parts: string[]): string => resolve(homeOr('config'), ...parts);

/** A path among what Panewright's processes write and share: the audit log, the stop latch and leases. */
export const statePath = (...parts: string[]): string => resolve(homeOr('log'), ...parts);
