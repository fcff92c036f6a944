import { createHash } from 'node:crypto';

const percent = (text: string): string => Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');

/** Printable ASCII with no quote, which stays as it is between single quotes in any shell. */
export const encode = (text: string): string => text.replace(/[^ -$&(-~]+/g, percent);

/** With no punctuation, which some fonts join into ligatures. */
export const encodeWarily = (text: string): string => text.replace(/[^ a-zA-Z0-9]+/g, percent);

export function decode(encoded: string): Buffer {
  const bytes = encoded.replace(/%([0-9A-F]{2})/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1');
}

export const sha256 = (content: string): string => createHash('sha256').update(content).digest('hex');

/** Whether `sum` begins the hash of `text` as a line, which is how the shells take it. */
export const hasSum = (text: string, sum: string): boolean => sha256(`${text}\n`).startsWith(sum);
