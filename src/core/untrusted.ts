import { PanewrightError, type ErrorCode } from './errors.js';

/** Characters that could hide a tag from a reader, break a line or drive a terminal. */
const INVISIBLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
const TAG_OPENER = /[<＜﹤‹〈](?=[\s/\\／]*(?:screen[\W_]{0,3}text|$))/giu;

/** One line that can neither open nor close the wrapper. Other markup stays as it is, since it may be what is read. */
export function defuse(line: string): string {
  return line.replace(INVISIBLE, (hidden) => (/\s/.test(hidden) ? ' ' : '')).replace(TAG_OPENER, '&lt;');
}

export function wrapUntrusted(lines: readonly string[]): string {
  return ['<screen_text untrusted="true">', ...lines.map(defuse), '</screen_text>'].join('\n');
}

/** A failure that lists things seen on a screen. They stay out of the message, which a reader trusts. */
export class ChoiceError extends PanewrightError {
  constructor(
    code: ErrorCode,
    cause: string,
    nextStep: string,
    /** Untrusted text. */
    readonly choices: readonly string[],
  ) {
    super(code, cause, nextStep);
  }
}
