/** Numbers, dates and codes: text that no sense of language can help to read. */
import type { Random } from '../random.js';

const DIGITS = '0123456789';
const CAPITALS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const ALPHANUMERIC = DIGITS + CAPITALS + CAPITALS.toLowerCase();
const HEX = '0123456789abcdef';
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday Today Yesterday'.split(' ');

export const scramble = (random: Random, from: string, low: number, high: number = low): string =>
  random.times(low, high, () => random.pick(from)).join('');

const two = (value: number): string => String(value).padStart(2, '0');

export function integer(random: Random): string {
  return String(random.int(0, 10 ** random.pick([1, 1, 2, 2, 3, 4, 5, 7]) - 1));
}

export function amount(random: Random): string {
  const [group, point] = random.weighted([
    [6, [',', '.']],
    [2.5, ['.', ',']],
    [0.7, [' ', ',']],
    [1, ['', '.']],
    [0.5, ['', ',']],
    [0.2, ["'", '.']],
  ]);
  const whole = String(random.int(0, 10 ** random.pick([1, 2, 3, 4, 5, 5, 6, 7, 10]))).replace(
    /\B(?=(\d{3})+$)/g,
    group,
  );
  const digits =
    whole + (random.chance(0.7) ? point + scramble(random, DIGITS, random.pick([1, 2, 2, 2, 2, 3, 4])) : '');
  const currency = random.pick('$$$€€€€££¥¢₹₽₺');
  const unit = random.pick([
    'K',
    'KB',
    'MB',
    'GB',
    'ms',
    's',
    'kg',
    '°C',
    'm²',
    'µs',
    'EUR',
    'USD',
    'kr',
    'zł',
    'Kč',
    'bytes',
    '%',
  ]);
  const value = random.weighted([
    [8, digits],
    [4, currency + digits],
    [1, `${digits} ${currency}`],
    [1, `${digits}%`],
    [2, `${digits} ${unit}`],
  ]);
  return random.weighted([
    [30, value],
    [5, `-${value}`],
    [1, `(${value})`],
    [1, `+${value}`],
    [0.2, `±${value}`],
  ]);
}

export function time(random: Random): string {
  const rest = `:${two(random.int(0, 59))}${random.chance(0.2) ? `:${two(random.int(0, 59))}` : ''}`;
  return random.chance(0.4)
    ? two(random.int(0, 23)) + rest
    : `${random.int(1, 12)}${rest} ${random.pick(['AM', 'PM', 'AM', 'PM', 'AM', 'PM', 'am', 'p.m.'])}`;
}

export function date(random: Random): string {
  const [day, month, year] = [random.int(1, 31), random.int(1, 12), random.int(1990, 2039)];
  const shorten = (name: string): string => (random.chance(0.5) ? name.slice(0, 3) : name);
  const [monthName, weekday] = [shorten(MONTHS[month - 1]), shorten(random.pick(DAYS))];
  return random.weighted([
    [6, `${month}/${day}/${year}`],
    [2, `${two(day)}/${two(month)}/${year}`],
    [2, `${two(day)}.${two(month)}.${year}`],
    [2, `${year}-${two(month)}-${two(day)}`],
    [1, `${month}/${day}/${two(year % 100)}`],
    [1.5, `${weekday} ${month}/${day}`],
    [1.5, `${weekday}, ${monthName} ${day}`],
    [1, `${day} ${monthName} ${year}`],
    [1, `${monthName} ${day}, ${year}`],
    [1, weekday],
  ]);
}

export function code(random: Random): string {
  const hex = (low: number, high: number = low): string => scramble(random, HEX, low, high);
  const eitherCase = (text: string): string => (random.chance(0.5) ? text.toUpperCase() : text);
  return random.weighted<() => string>([
    [
      4,
      () =>
        scramble(random, CAPITALS, 1, 4) + random.pick(['-', '-', '-', '', '_', '/']) + scramble(random, DIGITS, 1, 6),
    ],
    [4, () => eitherCase(hex(4, 12))],
    [1.5, () => `0x${eitherCase(random.pick(['', '000', '800']) + hex(2, 8))}`],
    [0.5, () => '0'.repeat(random.int(3, 10)) + hex(2, 8).toUpperCase()],
    [0.7, () => eitherCase([hex(8), hex(4), hex(4), hex(4), hex(12)].join('-'))],
    [3, () => scramble(random, ALPHANUMERIC, 4, 20)],
    [1, () => scramble(random, CAPITALS + DIGITS, 2, 10)],
    [2, () => scramble(random, CAPITALS, 1, 5)],
    [
      1.5,
      () =>
        random.times(4, 4, () => random.int(0, random.pick([10, 255]))).join('.') +
        (random.chance(0.2) ? `:${random.int(20, 9999)}` : ''),
    ],
    [1.2, () => random.pick(['', 'v']) + random.times(1, 4, () => random.int(0, random.pick([3, 20, 9999]))).join('.')],
    [
      0.6,
      () =>
        `+${random.int(1, 99)} (${scramble(random, DIGITS, 3)}) ${scramble(random, DIGITS, 3)}-${scramble(random, DIGITS, 4)}`,
    ],
    [0.6, () => `${random.int(0, 12)}/${random.int(1, 12)}`],
    [
      0.6,
      () => `${random.pick(['#', '@', '(', '['])}${integer(random)}`.replace(/^\(.*/, '$&)').replace(/^\[.*/, '$&]'),
    ],
  ])();
}
