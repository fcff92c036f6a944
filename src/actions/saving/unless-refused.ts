import { PanewrightError } from '../../core/errors.js';

/** For what is only being tried, such as a target that may be missing, ambiguous or malformed. */
export function unlessRefused<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof PanewrightError) return undefined;
    throw error;
  }
}
