/**
 * Puts values in place of each `{{name}}`. Parsers call it on the pieces of what they have already parsed, so that a
 * value never becomes syntax; `escape` keeps it plain inside a piece that has a syntax of its own.
 */
export type Fill = (template: string, escape?: (value: string) => string) => string;

const PLACEHOLDER = /\{\{ *([A-Za-z_]\w*) *\}\}/g;

export const asIs: Fill = (template) => template;

/** Leaves a name that has no value as it stands. */
export function fillWith(valueOf: (name: string) => string | undefined): Fill {
  return (template, escape = (value) => value) =>
    template.replace(PLACEHOLDER, (whole, name: string) => {
      const value = valueOf(name);
      return value === undefined ? whole : escape(value);
    });
}
