export const TERMINAL_STEPS = {};

/** Fields that hold text to be entered. */
export const TERMINAL_TEXT_FIELDS: readonly string[] = [];

/** By verb, the variables that a step sets. */
export const TERMINAL_VARIABLES: Readonly<Record<string, readonly string[] | undefined>> = {};
