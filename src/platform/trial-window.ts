/** A window for `doctor` to try things on. It shows these words, and answers a click and a key with more. */
export const TRIAL = {
  title: 'Panewright doctor',
  heading: 'Reading test 4821',
  button: 'Try the pointer',
  clicked: 'Click received',
  pressed: 'Key received',
  width: 420,
  height: 220,
} as const;

/** Gives the window's id. The window lasts as long as the process. */
export type TrialCalls = { open(): number | Promise<number> };
