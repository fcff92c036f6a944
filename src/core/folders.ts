import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { world } from './world.js';

function homeOr(usual: 'config' | 'log'): string {
  const { PANEWRIGHT_HOME } = process.env;
  return PANEWRIGHT_HOME ? PANEWRIGHT_HOME : envPaths('panewright', { suffix: '' })[usual];
}

/** A path among what the owner writes: the policy, profiles and actions. */
export const configPath = (...parts: string[]): string => resolve(homeOr('config'), ...parts);

/** A path among what Panewright's processes write and share: the audit log, the stop latch and leases. A replay has its own. */
export const statePath = (...parts: string[]): string => resolve(world().stateFolder ?? homeOr('log'), ...parts);
