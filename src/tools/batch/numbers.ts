export const DECIMAL_MARKS = ['.', ','] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** Thousands in threes, or as in India in twos before the last three. */
function formOf(decimal: string, group: string): RegExp {
  const whole = `\\d+|[1-9]\\d{0,2}(?:[${group} '’]\\d{3})+|[1-9]\\d?(?:[${group}]\\d\\d)+[${group}]\\d{3}`;
  return new RegExp(`^(?:(-)|\\+?)(${whole})(?:[${decimal}](\\d+))?(?:E([-+]?\\d\\d?))?$`, 'i');
}
const FORMS = { '.': formOf('.', ','), ',': formOf(',', '.') };

/** As a `number` argument is spelt: `1.234,50` gives `1234.50`. Nothing if it is no number with that decimal mark. */
export function plainNumber(text: string, mark: DecimalMark): string | undefined {
  // Accountants put a negative number in brackets, or its sign last.
  const signed = text
    .normalize('NFKC')
    .replace('−', '-')
    .replace(/^\((.+)\)$|^(.+)-$/, '-$1$2');
  const parts = FORMS[mark].exec(signed);
  if (!parts) return undefined;
  const [, sign = '', grouped, fraction = '', exponent = '0'] = parts;
  const [whole, shift] = [grouped.replace(/\D/g, ''), Number(exponent)];
  // The digits that 1.23E+11 leaves out are lost, and need not be zeros.
  if (shift > fraction.length) return undefined;
  const zeros = Math.max(0, 1 - whole.length - shift);
  const point = zeros + whole.length + shift;
  const digits = '0'.repeat(zeros) + whole + fraction;
  return sign + digits.slice(0, point) + (point < digits.length ? `.${digits.slice(point)}` : '');
}

/** The marks that some text can only be read with, as `12,5` needs the comma. `1,234` needs neither. */
export function marksNeededBy(texts: readonly string[]): DecimalMark[] {
  const fits = (text: string): DecimalMark[] => DECIMAL_MARKS.filter((mark) => plainNumber(text, mark) !== undefined);
  return [...new Set(texts.map(fits).flatMap((marks) => (marks.length === 1 ? marks : [])))];
}
