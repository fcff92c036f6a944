/** Words of every printable ASCII character in a fixed, scrambled order, so that Shift comes and goes at random. */
export function mixedText(length: number): string {
  let state = 1;
  const next = (): number => (state = (state * 48271) % 0x7fffffff);
  return Array.from({ length }, (_, at) =>
    at % 9 === 8 && at < length - 1 ? ' ' : String.fromCharCode(33 + (next() % 94)),
  ).join('');
}
