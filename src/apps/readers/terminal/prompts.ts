export const SHELL_NAMES = ['bash', 'powershell'] as const;
export type ShellName = (typeof SHELL_NAMES)[number];

/** Each ends at the first sign that could end it, so that a half-typed `echo $` is no prompt. */
const PROMPTS: readonly (readonly [RegExp, ShellName | 'cmd'])[] = [
  [/^(\(\S+\) |\[\S+\]: )?PS( [^>]*)?>/, 'powershell'],
  [/^(\(\S+\) )?(\[?[\w.-]+@[\w.-]+[: ][^$#]*|-?bash-[\d.]+)[$#]/, 'bash'],
  // Those of a prepared tab.
  [/^pwsh>/, 'powershell'],
  [/^bash>/, 'bash'],
  [/^[A-Z]:\\[^>]*>/, 'cmd'],
];
const THEMED = /^[$#%](?= |$)|^[^❯→»]*[❯→»]/;

export interface Prompt {
  readonly length: number;
  /** None for a themed prompt, which any shell may have. */
  readonly shell?: ShellName | 'cmd';
}

/** The prompt with which a row begins. */
export function promptOf(row: string): Prompt | undefined {
  for (const [pattern, shell] of [...PROMPTS, [THEMED, undefined] as const]) {
    const length = pattern.exec(row)?.[0].length;
    if (length) return { length, shell };
  }
  return undefined;
}
