export const DECIMAL_MARKS = ['.', ','] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** Thousands in threes, or as in India in twos before the last three. */
const formOf = (decimal: string, group: string): RegExp =>
  new RegExp(
    `^([-+]?)(\\d+|[1-9]\\d{0,2}(?:[${group}\\s'’]\\d{3})+|[1-9]\\d?(?:[${group}]\\d\\d)+[${group}]\\d{3})(?:[${decimal}](\\d+))?$`,
  );
const FORMS = { '.': formOf('.', ','), ',': formOf(',', '.') };

/** As a `number` argument is spelt: `1.234,50` gives `1234.50`. Nothing if it is no number with that decimal mark. */
export function plainNumber(text: string, mark: DecimalMark): string | undefined {
  const parts = FORMS[mark].exec(text.replace(/^−/, '-'));
  if (!parts) return undefined;
  const [, sign, whole] = parts;
  const fraction = parts.at(3);
  return (sign === '-' ? sign : '') + whole.replace(/\D/g, '') + (fraction === undefined ? '' : `.${fraction}`);
}

/** The marks that some text can only be read with, as `12,5` needs the comma. `1,234` needs neither. */
export function marksNeededBy(texts: readonly string[]): DecimalMark[] {
  const fits = (text: string): DecimalMark[] => DECIMAL_MARKS.filter((mark) => plainNumber(text, mark) !== undefined);
  return [...new Set(texts.map(fits).flatMap((marks) => (marks.length === 1 ? marks : [])))];
}
