/** Quotes, dashes and ellipses in their plainest form: a few pixels cannot tell the others from it. */
export function plainPunctuation(text: string): string {
  return text
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐-―−]/g, '-')
    .replaceAll('…', '...');
}

export function withoutAccents(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '');
}
