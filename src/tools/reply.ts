import { wrapUntrusted } from '../core/untrusted.js';

/** A result in words. Only `screenText` may hold anything that came from a screen or a window's title. */
export interface Reply {
  readonly summary: string;
  readonly screenText?: readonly string[];
  readonly notes?: readonly string[];
  readonly png?: Uint8Array;
}

export function replyText({ summary, screenText = [], notes = [] }: Reply): string {
  return [summary, ...(screenText.length > 0 ? [wrapUntrusted(screenText)] : []), ...notes].join('\n');
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
