import { PanewrightError } from './errors.js';

/** The owner offers a secret by this prefix. No other variable of the environment can be named. */
export const SECRET_PREFIX = 'PANEWRIGHT_SECRET_';

export const variableOfSecret = (name: string): string => SECRET_PREFIX + name.toUpperCase();

export function readSecret(name: string): string {
  const secret = process.env[variableOfSecret(name)];
  if (secret) return secret;
  throw new PanewrightError(
    'bad_argument',
    `The secret ${name} is not set.`,
    `The owner can put it in the environment variable ${variableOfSecret(name)}, and start Panewright again.`,
  );
}
